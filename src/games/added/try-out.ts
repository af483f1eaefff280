import { runInNewContext } from 'node:vm';
import { DIRECTIONS } from '../../engine/keys';
import { Status } from '../../engine/position';
import { openRng } from '../../engine/random';
import { ErrorCode, messageOf, Refusal } from '../../platform/errors';
import { AddedPosition } from './position';
import { ModuleFault, type Rules } from './rules';
import type { Settings } from './settings';

const DEALS = 5;
const MOVES = 20;
const TIME_LIMIT_SECONDS = 10;
const PURITY = 'Use only the arguments: no clock, and no variable that lives on between calls.';

/** Plays a few short games on the default settings, twice over, so that a fault shows at start-up. */
export function tryOut(rules: Rules): void {
  const settings = defaultSettings(rules);
  const work = (): void => {
    for (let seed = 0; seed < DEALS; seed++) tryGame(rules, settings, seed);
  };
  const { random } = Math;
  Math.random = () => {
    throw new Error('it calls Math.random, which undo cannot repeat; use the random that it is given');
  };
  try {
    // Only a script can be stopped in the middle of an endless loop.
    runInNewContext('work()', { work }, { timeout: 1000 * TIME_LIMIT_SECONDS });
  } catch (error) {
    if (error instanceof Refusal || !messageOf(error).includes('timed out')) throw error;
    throw faulty(`A few short games took over ${TIME_LIMIT_SECONDS} s. Look for a loop that never ends.`);
  } finally {
    Math.random = random;
  }
}

function faulty(detail: string): Refusal {
  return new Refusal(ErrorCode.InvalidInput, detail);
}

function defaultSettings(rules: Rules): Settings {
  try {
    return rules.readSettings({});
  } catch (error) {
    throw faulty(
      error instanceof ModuleFault ? error.fault : `checkSettings refuses the defaults. ${messageOf(error)}`,
    );
  }
}

function tryGame(rules: Rules, settings: Settings, seed: number): void {
  const rng = openRng({ seed });
  let keys = '';
  try {
    let position = twice('deal', () => AddedPosition.deal(rules, settings, { seed }));
    for (let move = 0; move < MOVES && position.status === Status.Playing; move++) {
      const [from, line] = [position, keys];
      const next = DIRECTIONS.map((key) => {
        keys = line + key;
        return twice('step', () => from.step(key).position);
      });
      const choice = rng.below(DIRECTIONS.length);
      [position, keys] = [next[choice], line + DIRECTIONS[choice]];
    }
  } catch (error) {
    if (!(error instanceof Refusal)) throw error;
    const cause = error instanceof ModuleFault ? error.fault : error.message;
    throw faulty(`${cause}\nIt happened with seed ${seed}${keys && `, on the keys ${keys}`}.`);
  }
}

function twice(member: string, work: () => AddedPosition): AddedPosition {
  const [first, second] = [work(), work()];
  const answers: [string, (position: AddedPosition) => unknown][] = [
    [member, ({ identity }) => identity],
    ['status', ({ status }) => status],
    ['scene', ({ layout }) => layout],
    ['figures', ({ details }) => details],
  ];
  for (const [name, answer] of answers) {
    if (JSON.stringify(answer(first)) !== JSON.stringify(answer(second))) {
      throw faulty(`${name}: it gave two different answers to the same call. ${PURITY}`);
    }
  }
  return first;
}
