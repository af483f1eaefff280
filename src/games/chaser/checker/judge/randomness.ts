import type { Point } from '../../../../engine/grid';
import type { Fault } from './game';
import { AROUND } from './matching';
import type { Sample } from './samples';

/**
 * Each test multiplies, sample by sample, how much likelier the outcome is under a mistake than under
 * the rules. Under the rules that product has a mean of at most 1, however the game unfolds, so by
 * Markov's inequality it reaches these odds at most once in as many games. There are 17 tests.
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
