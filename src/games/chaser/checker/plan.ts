import { DIRECTIONS } from '../../../engine/keys';
import { openRng } from '../../../engine/random';
import { CHASER_DEFAULTS } from '../rules/deal';
import { EDGES, OBSTACLES, type Situation } from './judge/situations';
import type { ChaserRunSettings, SettingName } from './run';

type Settings = Required<ChaserRunSettings>;

/** A survey is a long game that shows how targets move. */
export type Goal = Situation | 'survey';

export interface PlannedGame {
  /** Only those that the program takes. */
  readonly settings: ChaserRunSettings;
  /** What to steer into, in turn. */
  readonly goals: readonly Goal[];
  /** For a game without goals, and for a program that must get its keys ahead. In lower case, ending with `q`. */
  readonly keys: string;
}

type FullGame = PlannedGame & { readonly settings: Settings };

/** Keys for a game whose starting energy is unknown. */
const KEYS_TO_OUTLAST = 300;

/** Straight runs of up to `longest` steps in changing directions, which meet edges, obstacles and targets. */
function randomKeys(count: number, longest: number, seed: number): string {
  const rng = openRng({ seed });
  let keys = '';
  for (let way = 3; keys.length < count; way = (way + 1 + rng.below(3)) % DIRECTIONS.length) {
    keys += DIRECTIONS[way].repeat(1 + rng.below(longest));
  }
  return keys.slice(0, count);
}

function game(
  rows: number,
  cols: number,
  obstacles: number,
  targets: number,
  energy: number,
  keys: string,
  ...goals: Goal[]
): FullGame {
  return { settings: { rows, cols, obstacles, targets, energy }, keys, goals };
}

const AROUND_THE_EDGE = `a${'w'.repeat(7)}${'d'.repeat(7)}${'s'.repeat(7)}${'a'.repeat(7)}`;

/**
 * The most telling games come first, as a program that hangs gets only those. Column 0 can be full, which
 * would hang a right program, in fewer than one check in ten million.
 */
const GAMES: readonly FullGame[] = [
  // A loss, on a board open enough to show whether the keys work.
  game(12, 11, 5, 3, 14, `ddsawdaa${randomKeys(42, 4, 1)}`),
  // Rates and directions, from targets far enough apart to be told from each other.
  game(20, 20, 10, 16, 250, randomKeys(220, 12, 2), 'survey'),
  // Each edge, then a win.
  game(6, 5, 4, 1, 99, AROUND_THE_EDGE + randomKeys(70, 4, 3), ...EDGES, 'win'),
  // Obstacles; and more keys after q, which a program that misses it will play.
  game(13, 8, 19, 5, 60, `${randomKeys(45, 4, 4)}qdsawdw`),
  game(7, 6, 4, 2, 95, AROUND_THE_EDGE + randomKeys(60, 5, 5), ...OBSTACLES, ...EDGES, 'win'),
  game(5, 6, 3, 1, 98, randomKeys(95, 4, 6), 'win'),
  game(5, 5, 2, 1, 97, randomKeys(95, 4, 7), 'win'),
  game(6, 5, 1, 1, 96, randomKeys(95, 4, 8)),
  game(8, 5, 5, 2, 40, randomKeys(35, 4, 9)),
  // Crowds, for arrests and merges.
  game(14, 6, 7, 18, 30, randomKeys(40, 5, 10)),
  game(9, 9, 6, 4, 10, `${'a'.repeat(10)}dsdw`, 'blocked loss'),
  game(11, 7, 9, 6, 12, `d${'w'.repeat(11)}${randomKeys(20, 4, 11)}`, 'loss'),
  game(14, 6, 7, 16, 120, randomKeys(60, 3, 12), 'last arrest'),
  // Prime row counts and an open column 0 tell most about the start.
  ...[17, 19, 23, 29].map((rows) => game(rows, 7, rows - 13, 3, 20, 'd')),
  // Losses, and an arrest on the last unit of energy.
  ...[15, 16, 17, 18, 19, 20, 21, 22, 23].map((rows) =>
    game(rows, 5, rows - 11, 20, 2, 'adsdwd', 'last arrest'),
  ),
];

/** The games for a program that takes the settings `taken`. */
export function planGames(taken: ReadonlySet<SettingName>): PlannedGame[] {
  return GAMES.map(({ settings, keys, goals }, index) => {
    const outlasts = !taken.has('energy') && !keys.includes('q') && index < GAMES.length / 3;
    const more = outlasts ? randomKeys(KEYS_TO_OUTLAST - keys.length, 6, GAMES.length + index) : '';
    return { settings: adapt(settings, taken), goals, keys: `${keys}${more}q` };
  });
}

/** Short games on tall boards, to see the start again once the clock has moved on. */
export function planStartGames(taken: ReadonlySet<SettingName>, round: number): PlannedGame[] {
  return [30, 31].map((rows) => ({
    settings: adapt(game(rows, 10, 4 + round, rows - 25, 20, '').settings, taken),
    goals: [],
    keys: 'q',
  }));
}

/** The brief's own game, which a program with bounds on its settings is the likeliest to accept. */
export function planDefaultGame(taken: ReadonlySet<SettingName>): PlannedGame {
  return { ...planGames(taken)[0], settings: adapt(CHASER_DEFAULTS, taken) };
}

/** A further game for goals that the others missed, on settings that the program is known to accept. */
export function planGoalGame(settings: ChaserRunSettings, goals: readonly Goal[]): PlannedGame {
  return { settings, goals, keys: `${GAMES[1].keys}q` };
}

/** What the program does not take is presumed to be the brief's default, and the rest must leave room for it. */
function adapt(settings: Settings, taken: ReadonlySet<SettingName>): ChaserRunSettings {
  const fitted = { ...settings };
  const takesSize = taken.has('rows') && taken.has('cols');
  if (!takesSize || !taken.has('obstacles') || !taken.has('targets')) {
    if (fitted.rows < CHASER_DEFAULTS.rows) fitted.rows += 6;
    fitted.cols = Math.max(fitted.cols, CHASER_DEFAULTS.cols);
  }
  if (!takesSize) {
    fitted.obstacles = Math.min(fitted.obstacles, CHASER_DEFAULTS.obstacles);
    fitted.targets = Math.min(fitted.targets, CHASER_DEFAULTS.targets);
  }
  return Object.fromEntries([...taken].map((name) => [name, fitted[name]]));
}
