import { plural } from '../../../../engine/feedback';
import { OFF_GRID, type Point, shift, type Size } from '../../../../engine/grid';
import { sameCells } from '../transcript/boards';
import type { Fault } from './game';
import { faultIn, placeOf, type Turn } from './turn';

const MOVE_FIRST = 'Targets move before the player. The player moves, and arrests, first.';
const MERGE = 'Targets merge or vanish. A target moves only into a cell that is empty at that moment.';
const APPEAR =
  'Targets appear: one was copied, or two had shared a cell. A target moves only into an empty cell.';
const JUMP =
  'A target jumps. It moves at most one cell a turn; a scan of the grid must not meet a target again after moving it.';

export function judgeTargets(turn: Turn): Fault | undefined {
  const fault = findCollision(turn) ?? (turn.surplus === 0 ? findJump(turn) : findMiscount(turn));
  return fault && turn.surplus !== 0 ? { ...fault, symptom: 'targets-miscounted' } : fault;
}

function faultAt(turn: Turn, mistake: string, cell: number, detail: string): Fault {
  const sentence = (): string => `the target at ${placeOf(cell, turn.game.extent)} ${detail}.`;
  return faultIn(turn, 'target-movement', mistake, sentence, cell);
}

function findCollision(turn: Turn): Fault | undefined {
  const { before, after, due } = turn;
  if (after.players.length === 0 && after.targets.includes(due)) {
    return faultAt(
      turn,
      "A target enters the player's cell. It moves only into an empty one.",
      due,
      'hides the player',
    );
  }
  if (sameCells(before.obstacles, after.obstacles)) return undefined;
  const obstacles = new Set(before.obstacles);
  const cell = after.targets.find((target) => obstacles.has(target));
  if (cell === undefined) return undefined;
  return faultAt(
    turn,
    'A target enters an obstacle. It moves only into an empty cell.',
    cell,
    'is on an obstacle',
  );
}

function findJump(turn: Turn): Fault | undefined {
  const { game, before, after, landed } = turn;
  const survivors = before.targets.filter((cell) => cell !== landed);
  if (sameCells(survivors, after.targets)) return undefined;
  const cell = findUnmatched(game.extent, survivors, new Set(after.targets));
  if (cell === undefined) return undefined;
  const mistake = turn.isArrest && fitsTargetsFirst(turn, true) ? MOVE_FIRST : JUMP;
  return faultAt(turn, mistake, cell, 'cannot have reached a cell of its own in one step');
}

function findMiscount(turn: Turn): Fault {
  const { game, before, after, landed, isArrest, surplus } = turn;
  if (isArrest && surplus === 1 && fitsTargetsFirst(turn, false)) {
    return faultAt(turn, MOVE_FIRST, landed, 'got away, though the player moved onto it');
  }
  const paidNothing = before.energy !== undefined && after.energy === before.energy - 1;
  const near = before.targets.find((cell) => distance(game.extent, cell, landed) === 1);
  if (!isArrest && surplus === -1 && !paidNothing && near !== undefined && fitsTargetsFirst(turn, true)) {
    return faultAt(turn, MOVE_FIRST, near, "is gone, as if it had stepped into the player's way");
  }
  const [from, to] = surplus < 0 ? [before.targets, after.targets] : [after.targets, before.targets];
  const focus = findUnmatched(game.extent, from, new Set(to)) ?? landed;
  const detail = (): string =>
    `${plural(after.targets.length - surplus, 'target')} should be left, not ${after.targets.length}; look near ${placeOf(focus, game.extent)}.`;
  return faultIn(turn, 'target-movement', surplus < 0 ? MERGE : APPEAR, detail, focus);
}

function fitsTargetsFirst({ game, before, after, landed }: Turn, withArrest: boolean): boolean {
  const places = new Set(withArrest ? [...after.targets, landed] : after.targets);
  return findUnmatched(game.extent, before.targets, places) === undefined;
}

export const AROUND: readonly Point[] = [-1, 0, 1]
  .flatMap((row) => [-1, 0, 1].map((col) => ({ row, col })))
  .filter(({ row, col }) => row !== 0 || col !== 0);

/** Cells to search in one turn. Only a huge crowd needs more; the rest of it is then taken on trust. */
const SEARCH = { atLeast: 300, perTarget: 1 };

function cellsAround(size: Size, cell: number): number[] {
  return AROUND.map((offset) => shift(size, cell, offset)).filter((next) => next !== OFF_GRID);
}

/** Chebyshev distance: the fewest moves of a target. */
export function distance({ cols }: Size, a: number, b: number): number {
  return Math.max(Math.abs(Math.floor(a / cols) - Math.floor(b / cols)), Math.abs((a % cols) - (b % cols)));
}

/**
 * A cell of `from` whose target cannot be given a cell of its own in `to`, at most one move away.
 *
 * Any such pairing can be played in some order: the front of a chain moves first, and targets that
 * seem to go round in a ring could as well have stayed. So no order need be searched for.
 */
export function findUnmatched(
  size: Size,
  from: readonly number[],
  to: ReadonlySet<number>,
): number | undefined {
  const cameFrom = new Map<number, number>();
  for (const cell of from) if (to.has(cell)) cameFrom.set(cell, cell);
  let budget = SEARCH.atLeast + SEARCH.perTarget * from.length;
  for (const start of from.filter((cell) => !to.has(cell))) {
    const searched = augment(size, start, to, cameFrom);
    if (searched === undefined) return start;
    if ((budget -= searched) < 0) break;
  }
  return undefined;
}

/** Finds an augmenting path from `start`, as in bipartite matching. Gives how many cells it searched, if there is one. */
function augment(
  size: Size,
  start: number,
  to: ReadonlySet<number>,
  cameFrom: Map<number, number>,
): number | undefined {
  // For each cell reached, the cell whose target would move there, or OFF_GRID for the one at `start`.
  const via = new Map<number, number>([[OFF_GRID, OFF_GRID]]);
  const targetAt = (cell: number): number | undefined => (cell === OFF_GRID ? start : cameFrom.get(cell));
  for (const cell of via.keys()) {
    const target = targetAt(cell);
    if (target === undefined) {
      for (let free = cell; free !== OFF_GRID; free = via.get(free) ?? OFF_GRID) {
        cameFrom.set(free, targetAt(via.get(free) ?? OFF_GRID) ?? start);
      }
      return via.size;
    }
    for (const next of [target, ...cellsAround(size, target)]) {
      if (to.has(next) && !via.has(next)) via.set(next, cell);
    }
  }
  return undefined;
}
