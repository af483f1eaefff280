import { writeLine } from '../../engine/line';
import { Status } from '../../engine/position';
import { openRng } from '../../engine/random';
import { ErrorCode, messageOf, Refusal } from '../../platform/errors';
import { guarded } from './guard';
import { readSeating, type Seating } from './opponent';
import { AddedPosition } from './position';
import { ModuleFault, type Rules } from './rules';
import type { Settings } from './settings';

const DEALS = 5;
const MOVES = 20;
/** From each position. */
const MOVES_TRIED = 4;
const TIME_LIMIT_SECONDS = 10;
const PURITY = 'Use only the arguments: no clock, and no variable that lives on between calls.';

/** Plays a few short games on the default settings, twice over, so that a fault shows at start-up. */
export function tryOut(rules: Rules): void {
  const settings = defaultSettings(rules);
  const work = (): void => {
    for (let seed = 0; seed < DEALS; seed++) {
      const seating = readSeating(rules, { seat: 2 - (seed % 2) });
      tryGame(rules, { settings, seed, seating, moves: MOVES });
    }
    // An opponent may take its time to think, so each only opens a game.
    for (const opponent of rules.opponents ?? []) {
      tryGame(rules, { settings, seed: 0, seating: { seat: 2, opponent }, moves: 0 });
    }
  };
  guarded(work, TIME_LIMIT_SECONDS, () =>
    faulty(`A few short games took over ${TIME_LIMIT_SECONDS} s. Look for a loop that never ends.`),
  );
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

interface Trial {
  readonly settings: Settings;
  readonly seed: number;
  readonly seating?: Seating;
  readonly moves: number;
}

function tryGame(rules: Rules, { settings, seed, seating, moves }: Trial): void {
  const rng = openRng({ seed });
  let keys = '';
  try {
    let position = twice('deal', () => AddedPosition.deal(rules, settings, { seed }, seating));
    for (let move = 0; move < moves && position.status === Status.Playing; move++) {
      const [from, line, tried] = [position, keys, [...position.movesToTry()]];
      while (tried.length > MOVES_TRIED) tried.splice(rng.below(tried.length), 1);
      if (tried.length === 0) return;
      const next = tried.map((key) => {
        keys = line + key;
        return twice('step', () => from.step(key).position);
      });
      const choice = rng.below(tried.length);
      [position, keys] = [next[choice], line + tried[choice]];
    }
  } catch (error) {
    if (!(error instanceof Refusal)) throw error;
    const cause = error instanceof ModuleFault ? error.fault : error.message;
    const seat = seating ? ` in seat ${seating.seat} against ${seating.opponent}` : '';
    const played = keys && `, on the ${rules.hasOwnActions ? 'moves' : 'keys'} ${writeLine(keys)}`;
    throw faulty(`${cause}\nIt happened with seed ${seed}${seat}${played}.`);
  }
}

function twice(member: string, work: () => AddedPosition): AddedPosition {
  const [first, second] = [work(), work()];
  const answers: [string, (position: AddedPosition) => unknown][] = [
    [member, ({ identity }) => identity],
    ['status', ({ status }) => status],
    ['scene', ({ layout }) => layout],
    ['figures', ({ details }) => details],
    ['score', ({ score }) => score],
    ['actions', (position) => position.movesToTry()],
  ];
  for (const [name, answer] of answers) {
    if (JSON.stringify(answer(first)) !== JSON.stringify(answer(second))) {
      throw faulty(`${name}: it gave two different answers to the same call. ${PURITY}`);
    }
  }
  return first;
}
