import { plural } from '../../../../engine/feedback';
import { gcd, sameCells } from '../transcript/boards';
import { type Fault, type GameReading, groupIndependentGames } from './game';
import { drawScreens, faultIn, placeOf, type Turn } from './turn';

export const WRONG_SIZE = 'The board is not of the size asked for.';
export const WRONG_ENERGY = 'The game does not start with the energy asked for.';

export function judgeFirstBoard(game: GameReading): Fault[] {
  const [first] = game.screens;
  const board = (): string => drawScreens(game.extent, { 'first board': first }, first.players[0]);
  return firstBoardMistakes(game).map(([mistake, detail]) => ({
    part: 'setup',
    mistake,
    evidence: () => `${game.title}: ${detail}.\n${board()}`,
  }));
}

function firstBoardMistakes({ extent, screens, run }: GameReading): [mistake: string, detail: string][] {
  const { players, targets, obstacles, energy } = screens[0];
  const mistakes: [string, string][] = [];
  const { rows = extent.rows, cols = extent.cols, ...asked } = run.settings ?? {};
  if (rows < extent.rows || rows > extent.most.rows || cols < extent.cols || cols > extent.most.cols) {
    const found = `${plural(extent.rows, 'row')} and ${plural(extent.cols, 'column')}`;
    mistakes.push([WRONG_SIZE, `it has ${found}`]);
  }
  const counts = [
    ['obstacle', obstacles.length, asked.obstacles ?? obstacles.length],
    ['target', targets.length, asked.targets ?? Math.max(targets.length, 1)],
    ['player', players.length, 1],
  ] as const;
  for (const [noun, found, wanted] of counts.filter(([, found, wanted]) => found !== wanted)) {
    const mistake = `The count of ${noun}s is wrong. Everything is placed on a cell that is still empty.`;
    mistakes.push([mistake, `the first board has ${plural(found, noun)}, not ${wanted}`]);
  }
  if (players.length === 1 && players[0] % extent.cols !== 0) {
    mistakes.push(['The player starts outside column 0.', `it starts at ${placeOf(players[0], extent)}`]);
  }
  if (energy !== undefined && energy !== (asked.energy ?? energy)) {
    mistakes.push([WRONG_ENERGY, `it starts with ${energy}`]);
  }
  return mistakes;
}

/** Reports only new obstacles. One that vanishes under a player or target, and returns, is marked under movement. */
export function judgeObstacles(turn: Turn): Fault | undefined {
  if (sameCells(turn.before.obstacles, turn.after.obstacles)) return undefined;
  const placed = new Set([...turn.game.screens[0].obstacles, ...turn.before.obstacles]);
  const cell = turn.after.obstacles.find((obstacle) => !placed.has(obstacle));
  if (cell === undefined) return undefined;
  const detail = (): string => `there is a new obstacle at ${placeOf(cell, turn.game.extent)}.`;
  const fault = faultIn(turn, 'setup', 'Obstacles move or appear. They are placed once.', detail, cell);
  return { ...fault, excusedBy: ['player-strays'] };
}

const FIXED_START = 'The start is fixed. The player starts on a random empty row of column 0.';

/** The fixed starting rows that are tested for, as functions of the board's height. */
const FIXED_ROWS: readonly ((rows: number) => number)[] = [
  ...[0, 1, 2, 3, 4, 5].map((row) => () => row),
  (rows) => rows - 1,
  (rows) => Math.floor(rows / 2),
  (rows) => Math.floor(rows / 2) - 1,
  (rows) => Math.floor((rows - 1) / 2),
];
/** The chance of calling a random start fixed is at most 1 in 100,000. */
const ODDS_NEEDED = FIXED_ROWS.length * 100_000;

/** Whether the start is the same in all games; undefined if they are too few to tell. */
export function hasFixedStart(games: readonly GameReading[]): boolean | undefined {
  const acrossSizes = isFixedIn(games.flatMap(askedStartOf), oddsAcrossSizes);
  if (acrossSizes !== undefined) return acrossSizes;
  const mostAlike =
    groupIndependentGames(games)
      .sort((a, b) => b.length - a.length)
      .at(0) ?? [];
  const starts = mostAlike.flatMap(shownStartOf);
  return isFixedIn(starts, (some) => some.reduce((odds, { free }) => odds * free, 1));
}

function isFixedIn(
  starts: readonly Start[],
  oddsAgainst: (starts: readonly Start[]) => number,
): boolean | undefined {
  const isAlways = (pick: (rows: number) => number): boolean => {
    const informative = starts.filter(({ rows, taken }) => pick(rows) < rows && !taken.has(pick(rows)));
    return (
      informative.every(({ rows, row }) => row.includes(pick(rows))) &&
      oddsAgainst(informative) >= ODDS_NEEDED
    );
  };
  if (FIXED_ROWS.some(isAlways)) return true;
  const mayBeFixed = (pick: (rows: number) => number): boolean =>
    starts.every(
      ({ rows, row, taken }) => pick(rows) >= rows || taken.has(pick(rows)) || row.includes(pick(rows)),
    );
  return FIXED_ROWS.some(mayBeFixed) ? undefined : false;
}

interface Start {
  readonly rows: number;
  /** The player's row: more than one if blank rows leave it open. */
  readonly row: readonly number[];
  /** The rows of column 0 that may hold something else. */
  readonly taken: ReadonlySet<number>;
  readonly free: number;
}

function askedStartOf(game: GameReading): Start[] {
  return startOf(game, game.run.settings?.rows ?? 0);
}

/** Only for games that gridref dealt itself, and so knows to have had the same settings. */
function shownStartOf(game: GameReading): Start[] {
  const { run, extent } = game;
  return run.dialogue ? startOf(game, run.settings?.rows ?? extent.most.rows) : [];
}

function startOf({ extent, screens: [first] }: GameReading, rows: number): Start[] {
  const unseen = rows - extent.rows;
  if (unseen < 0 || unseen > 1 || first.players.length !== 1) return [];
  const rowsOf = (cell: number): number[] =>
    [...new Set([0, unseen])].map((by) => Math.floor(cell / extent.cols) + by);
  const others = [...first.obstacles, ...first.targets].filter((cell) => cell % extent.cols === 0);
  const row = rowsOf(first.players[0]);
  return [{ rows, row, taken: new Set(others.flatMap(rowsOf)), free: (rows - others.length) / row.length }];
}

/**
 * Games begun in the same second may share one random number, and take it modulo their row counts.
 * So a game adds to the odds only by the factor that its row count adds to their common multiple.
 */
function oddsAcrossSizes(starts: readonly Start[]): number {
  let multiple = 1;
  let odds = 1;
  for (const { rows, free } of starts) {
    const factor = rows / gcd(multiple, rows);
    if (factor * free <= rows || multiple * factor > Number.MAX_SAFE_INTEGER) continue;
    multiple *= factor;
    odds *= (factor * free) / rows;
  }
  return odds;
}

export function fixedStartFault(games: readonly GameReading[]): Fault {
  const starts = games
    .flatMap((game) => (game.run.dialogue ? shownStartOf(game) : askedStartOf(game)))
    .slice(0, 12);
  const evidence = (): string =>
    `It started on ${starts.map(({ rows, row }) => `row ${row[0]} of ${rows}`).join(', ')}.`;
  return { part: 'setup', mistake: FIXED_START, evidence };
}
