import { Command, Option } from 'commander';
import { LIMITS } from '../../../engine/limits';
import { Status } from '../../../engine/position';
import { wholeNumber } from '../../../platform/cli/options';
import { newSeed } from '../../../platform/ids';
import { type GameConsole, playAtConsole, QUIT } from '../../../play/commands/console';
import { CHASER_DEFAULTS, type ChaserSettings, dealChaser, MAX_ENERGY, MAX_TARGETS } from '../rules/deal';
import type { Chaser } from '../rules/position';
import { TargetMovement } from '../rules/turn';

const side = wholeNumber(1, LIMITS.side);

interface ChaserFlags extends ChaserSettings {
  readonly seed?: number;
}

export function playChaserCommand(): Command {
  const { rows, cols, obstacles, targets, energy, targetMovement } = CHASER_DEFAULTS;
  const movement = new Option('--target-movement <rule>', 'how a target picks a cell');
  return new Command('chaser')
    .description('Arrest every target (T) before your energy runs out.')
    .option('--rows <n>', "the board's height", side, rows)
    .option('--cols <n>', "the board's width", side, cols)
    .option('--obstacles <n>', 'how many obstacles', wholeNumber(0, LIMITS.side ** 2), obstacles)
    .option('--targets <n>', 'how many targets', wholeNumber(1, MAX_TARGETS), targets)
    .option('--energy <n>', 'the energy at the start', wholeNumber(2, MAX_ENERGY), energy)
    .addOption(movement.choices(Object.values(TargetMovement)).default(targetMovement))
    .option('--seed <n>', 'the deal (default: a random one)', wholeNumber(0, Number.MAX_SAFE_INTEGER))
    .action(({ seed = newSeed(), ...settings }: ChaserFlags) =>
      playAtConsole(dealChaser(settings, { seed }), chaserConsole(seed)),
    );
}

function chaserConsole(seed: number): GameConsole<Chaser> {
  return {
    heading: `CHASER, seed ${seed}`,
    // The board's own text ends with the energy.
    statusLine: () => '',
    ending({ position: { status } }) {
      if (status === Status.Won) return 'You win! Every target is arrested.';
      return status === Status.Lost ? 'You lose: you are out of energy.' : QUIT;
    },
  };
}
