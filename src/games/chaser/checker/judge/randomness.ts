import { OFF_GRID, type Point, pointOf, shift } from '../../../../engine/grid';
import { type Fault, type GameReading, groupIndependentGames } from './game';
import type { Replay } from './replay';
import { AROUND } from './targets';
import type { Turn } from './turn';

/** What one target did in one turn, when no other was near enough to get in its way or be taken for it. */
export interface Sample {
  /** The directions in which it could move. */
  readonly open: readonly Point[];
  /** Undefined if it stayed. */
  readonly step: Point | undefined;
  readonly wasPlayerBlocked: boolean;
}

const SPAN = [-2, -1, 0, 1, 2];
const WITHIN_TWO = SPAN.flatMap((row) => SPAN.map((col) => ({ row, col }))).filter(
  ({ row, col }) => row || col,
);

/**
 * Games may share a random stream, so rates come only from games with different first boards, or else from one alone.
 * They are chosen by how they start, since a choice by what the targets then did would bias the samples.
 */
export function surveysOf(replays: readonly Replay[]): Replay[] {
  const surveys = replays.filter(({ game }) => game.run.isSurvey);
  const apart = groupIndependentGames(surveys.map(({ game }) => game)).at(0);
  return apart ? surveys.filter(({ game }) => apart.includes(game)) : [longestOf(replays)];
}

function longestOf(replays: readonly Replay[]): Replay {
  const potentialSamples = ({ game: { keys, screens, run } }: Replay): number =>
    Math.min(keys.length, screens[0].energy ?? run.settings?.energy ?? Infinity) * screens[0].targets.length;
  return replays.reduce((best, next) => (potentialSamples(next) > potentialSamples(best) ? next : best));
}

export function samplesOf({ game, turns }: Replay): Sample[] {
  const isSurelyInside = insideTest(game);
  // Targets need not move in the last turn, and a turn that cost nothing is marked under energy.
  const isFull = ({ before, after }: Turn, at: number): boolean =>
    after.energy === undefined ? at < turns.length - 1 : after.energy > 0 && after.energy !== before.energy;
  return turns.filter(isFull).flatMap((turn) => samplesIn(turn, isSurelyInside));
}

/** Where the edges cannot be seen, only cells well within the first board's pieces have known neighbours. */
function insideTest({ extent, screens: [first] }: GameReading): (cell: number) => boolean {
  if (extent.isExact) return () => true;
  const points = [...first.players, ...first.targets, ...first.obstacles].map((cell) =>
    pointOf(cell, extent.cols),
  );
  const [isRowInside, isColInside] = (['row', 'col'] as const).map((axis) => {
    const places = points.map((point) => point[axis]).sort((a, b) => a - b);
    return (point: Point): boolean => point[axis] > places[0] && point[axis] < places[places.length - 1];
  });
  return (cell) => isRowInside(pointOf(cell, extent.cols)) && isColInside(pointOf(cell, extent.cols));
}

function samplesIn(turn: Turn, isSurelyInside: (cell: number) => boolean): Sample[] {
  const { game, before, after, landed, isBlocked } = turn;
  const at = (cell: number, offset: Point): number => shift(game.extent, cell, offset);
  const survivors = new Set(before.targets.filter((cell) => cell !== landed));
  const closed = new Set([...before.obstacles, landed, OFF_GRID]);
  const now = new Set(after.targets);
  return [...survivors]
    .filter((cell) => isSurelyInside(cell) && !WITHIN_TWO.some((offset) => survivors.has(at(cell, offset))))
    .flatMap((cell) => {
      const open = AROUND.filter((offset) => !closed.has(at(cell, offset)));
      const step = open.find((offset) => now.has(at(cell, offset)));
      const isAccountedFor = now.has(cell) === (step === undefined);
      return open.length > 0 && isAccountedFor ? [{ open, step, wasPlayerBlocked: isBlocked }] : [];
    });
}

/**
 * The threshold of the 17 likelihood-ratio tests. Each multiplies, sample by sample, how much likelier the outcome
 * is under a mistake than under the rules. Under the rules that product has a mean of at most 1, however the game
 * unfolds, so by Markov's inequality it reaches these odds at most once in as many games.
 */
const ODDS_NEEDED = 500_000;

/** With fewer samples than this, even a gross mistake may go unseen. */
export const ENOUGH_SAMPLES = 400;

/** One yes-or-no outcome, and its probability under the rules. */
interface Trial {
  readonly happened: boolean;
  readonly probability: number;
}

/** A target tries to move half of the time, and picks among 8 cells, or 9 with its own. */
const PROBABILITY_PER_OPEN_CELL = { most: 1 / 16, least: 1 / 18 };
/** The mistakes tested for, as multiples of the probability under the rules. */
const TOO_OFTEN = [1.3, 1.8];
const TOO_RARELY = [0.75, 0.45, 0.05];
const HARDLY_EVER = [0.3, 0.01];

const NAMES = ['up-left', 'up', 'up-right', 'left', 'right', 'down-left', 'down', 'down-right'];
const WAYS: readonly (readonly [name: string, isIn: (step: Point) => boolean])[] = [
  ['diagonally', ({ row, col }) => row !== 0 && col !== 0],
  ['straight', ({ row, col }) => row === 0 || col === 0],
  ['upwards', ({ row }) => row < 0],
  ['downwards', ({ row }) => row > 0],
  ['leftwards', ({ col }) => col < 0],
  ['rightwards', ({ col }) => col > 0],
  ...AROUND.map((way, index) => [NAMES[index], (step: Point) => step === way] as const),
];

export function judgeRandomness(samples: readonly Sample[], title: string): Fault[] {
  return [judgeRate(samples, title), judgeDirections(samples, title)].filter((fault) => fault !== undefined);
}

function isUnlikely(trials: readonly Trial[], multiples: readonly number[]): boolean {
  const logOdds = (multiple: number): number =>
    trials.reduce(
      (sum, { happened, probability }) =>
        sum + Math.log(happened ? multiple : (1 - multiple * probability) / (1 - probability)),
      0,
    );
  const odds = multiples.reduce((sum, multiple) => sum + Math.exp(logOdds(multiple)), 0);
  return odds / multiples.length >= ODDS_NEEDED;
}

function moveTrials(samples: readonly Sample[], probabilityPerCell: number): Trial[] {
  return samples.map(({ open, step }) => ({
    happened: step !== undefined,
    probability: open.length * probabilityPerCell,
  }));
}

function counts(trials: readonly Trial[]): { seen: number; due: number } {
  const due = Math.round(trials.reduce((sum, { probability }) => sum + probability, 0));
  return { seen: trials.filter(({ happened }) => happened).length, due };
}

function judgeRate(samples: readonly Sample[], title: string): Fault | undefined {
  const { most, least } = PROBABILITY_PER_OPEN_CELL;
  const afterBlocks = samples.filter(({ wasPlayerBlocked }) => wasPlayerBlocked);
  const tests = [
    ['too often', samples, most, TOO_OFTEN],
    ['too rarely', samples, least, TOO_RARELY],
    ['too rarely when the player is blocked', afterBlocks, least, TOO_RARELY],
  ] as const;
  const failed = tests.find(([, tried, probability, multiples]) =>
    isUnlikely(moveTrials(tried, probability), multiples),
  );
  if (!failed) return undefined;
  const [how, tried] = failed;
  const [low, high] = [least, most].map((probability) => counts(moveTrials(tried, probability)));
  return {
    part: 'target-movement',
    mistake: `Targets move at the wrong rate: ${how}. Each has its own 50% chance to try, every turn.`,
    evidence: () =>
      `${title}: in ${tried.length} chances, targets with no other nearby moved ${low.seen} times. The rules give about ${low.due} to ${high.due}.`,
  };
}

/** In both readings of the rules, a target that moves is as likely to go to any open cell as to another. */
function directionTrials(samples: readonly Sample[], isIn: (step: Point) => boolean): Trial[] {
  return samples
    .flatMap(({ open, step }) =>
      step ? [{ happened: isIn(step), probability: open.filter(isIn).length / open.length }] : [],
    )
    .filter(({ probability }) => probability > 0 && probability < 1);
}

function judgeDirections(samples: readonly Sample[], title: string): Fault | undefined {
  const tooRare = WAYS.map(([name, isIn]) => ({ name, trials: directionTrials(samples, isIn) })).filter(
    ({ trials }) => isUnlikely(trials, HARDLY_EVER),
  );
  if (tooRare.length === 0) return undefined;
  const isStraightOnly = tooRare[0].name === 'diagonally' && counts(tooRare[0].trials).seen === 0;
  const lines = (isStraightOnly ? tooRare.slice(0, 1) : tooRare).map(({ name, trials }) => {
    const { seen, due } = counts(trials);
    return `  ${name}: ${seen} of ${trials.length} moves, where the rules give about ${due}`;
  });
  const mistake = isStraightOnly
    ? 'Targets make no diagonal moves.'
    : 'Targets move in only some directions.';
  return {
    part: 'target-movement',
    mistake: `${mistake} A target picks among all eight cells around it.`,
    evidence: () => `${title}:\n${lines.join('\n')}`,
  };
}
