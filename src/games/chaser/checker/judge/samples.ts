import { OFF_GRID, type Point, pointOf, shift } from '../../../../engine/grid';
import { dealtApart } from './deals';
import type { GameReading } from './game';
import { AROUND } from './matching';
import type { Replay } from './replay';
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
 * Games may share a random stream, so rates come only from games that were dealt apart, or else from one alone.
 * They are chosen by how they start, since a choice by what the targets then did would bend the odds.
 */
export function surveysOf(replays: readonly Replay[]): Replay[] {
  const surveys = replays.filter(({ game }) => game.run.isSurvey);
  const apart = dealtApart(surveys.map(({ game }) => game)).at(0);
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
