import { Option } from 'commander';
import { wholeNumber } from '../../../platform/cli/options';
import { DEFAULT_SEED } from '../checker/cases';

/** With the same seed, `check` and `export` use the same cases. */
export function seedOption(): Option {
  return new Option('--seed <number>', 'varies the cases')
    .argParser(wholeNumber(0, Number.MAX_SAFE_INTEGER))
    .default(DEFAULT_SEED);
}
