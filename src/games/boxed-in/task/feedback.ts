import { boardLines, marksLine, plural } from '../../../engine/feedback';
import type { PlayedGame } from '../../../engine/game-definition';
import type { Point } from '../../../engine/grid';
import { solvedLines } from '../../../engine/par-marking';
import { Status } from '../../../engine/position';
import type { GameResult, WithPar } from '../../../engine/task-definition';
import type { BoxedIn } from '../rules/position';
import { firstStuckTurn } from '../solver/stuck';
import type { SolveTask } from './fields';

export interface RoomResult extends GameResult {
  readonly targetsLeft: number;
  /** The first turn from which the room could not be won. */
  readonly stuck?: { readonly turn: number; readonly boxes: readonly Point[] };
}

const MAX_STUCK_BOXES = 8;

export function judgeRoom({ start, position, line }: PlayedGame<BoxedIn>, common: GameResult): RoomResult {
  const { targetsLeft } = position;
  const stuck = targetsLeft > 0 ? firstStuckTurn(start.room(), line) : null;
  return {
    ...common,
    targetsLeft,
    stuck: stuck ? { turn: stuck.turn, boxes: stuck.boxes.slice(0, MAX_STUCK_BOXES) } : undefined,
  };
}

export function solveFeedback(
  task: SolveTask,
  [game]: readonly WithPar<RoomResult>[],
  score: number,
): string {
  const lines =
    game.status === Status.Won
      ? solvedLines(task, game, score)
      : [...whyUnsolved(game), marksLine(task, 'only a solved room earns any, so ', score)];
  return [...lines, ...boardLines('Final board', game)].join('\n');
}

function whyUnsolved({ turn, targetsLeft, stuck, par }: WithPar<RoomResult>): string[] {
  const parNote = par === null ? '' : ` Par is ${par}.`;
  if (turn === 0) return [`Not solved: no move was made.${parNote}`];
  const lines = [
    `Not solved: after ${plural(turn, 'move')}, ${plural(targetsLeft, 'target')} had no box.${parNote}`,
  ];
  if (stuck) {
    const places = stuck.boxes.map(({ row, col }) => `row ${row}, column ${col}`).join('; ');
    const boxes = stuck.boxes.length === 1 ? 'a box' : 'boxes';
    lines.push(
      `On turn ${stuck.turn}, ${boxes} got stuck (${places}). From then on only an undo could help.`,
    );
  }
  return lines;
}
