import { z } from 'zod';
import { LIMITS } from '../../../engine/limits';
import type { ParTask } from '../../../engine/par-marking';
import type { ParsedTask } from '../../../engine/task-definition';
import { BOARD, MOVE_COUNT, NO_SEED, SIDE } from '../../../engine/task-fields';
import { ErrorCode, invalid, Refusal } from '../../../platform/errors';
import { fields, integerFrom, mustBe, SHARE } from '../../../platform/schema';
import { BoxedIn } from '../rules/position';
import type { Room } from '../rules/room';
import { formOf, readRoomSource, type RoomSource } from '../rules/room-source';

/** The sort of room to make afresh for each attempt. */
export interface GenerateDocument {
  /**
   * Its height, walls included.
   * @isInt
   */
  rows: number;
  /**
   * Its width, walls included.
   * @isInt
   */
  cols: number;
  /**
   * How many boxes it holds.
   * @isInt
   */
  boxes: number;
  /**
   * Its shortest solution has at least this many moves.
   * @isInt
   */
  minMoves: number;
  /**
   * Its shortest solution has at most this many moves.
   * @isInt
   */
  maxMoves: number;
}

export const SOLVE_FIELDS = {
  efficiency: SHARE.default(0),
  par: MOVE_COUNT.optional(),
  level: z.string(mustBe('a stored level, like starter/1')).optional(),
  xsb: z.string(mustBe('a board: write "xsb: |" and indent its rows below')).optional(),
  layout: z.string(mustBe('digits from 0 to 6')).optional(),
  rows: SIDE.optional(),
  cols: SIDE.optional(),
  board: BOARD.optional(),
  generate: fields(
    {
      rows: SIDE,
      cols: SIDE,
      boxes: integerFrom(1, LIMITS.side ** 2),
      minMoves: MOVE_COUNT,
      maxMoves: MOVE_COUNT,
    },
    new Map([NO_SEED]),
  ).optional(),
};

export interface GeneratedTask extends ParTask {
  readonly generate: GenerateDocument;
}

/** A task with a room that is spelt out or named. */
export interface SourceTask extends ParTask {
  readonly source: RoomSource;
  readonly par?: number;
}

/** It holds its own copy of the room, so it outlives the collection that the room came from. */
export interface FixedTask extends ParTask {
  readonly room: Room;
  /** Null if none was given and the solver found none. */
  readonly par: number | null;
}

export type WrittenSolveTask = SourceTask | GeneratedTask;
export type SolveTask = FixedTask | GeneratedTask;

const ROOM_FORMS = ['level', 'xsb', 'layout', 'board', 'generate'] as const;

export function readSolveTask(written: ParsedTask<typeof SOLVE_FIELDS>): WrittenSolveTask {
  const { id, type, points, void: isVoid, efficiency, par, generate, ...source } = written;
  const task = { id, type, points, void: isVoid, efficiency };

  const forms = ROOM_FORMS.filter((form) => written[form] !== undefined);
  const rule = 'give exactly one of level, xsb, layout (with rows and cols), board and generate';
  if (forms.length === 0) throw new Refusal(ErrorCode.InvalidInput, `has no room; ${rule}`);
  if (forms.length > 1) throw invalid(forms[1], `does not go with ${forms[0]}; ${rule}`);

  if (generate === undefined) {
    checkRoom(source);
    return par === undefined ? { ...task, source } : { ...task, source, par };
  }
  if (par !== undefined) throw invalid('par', 'does not go with generate, as each room has its own par');
  checkGenerate(generate, source);
  return { ...task, generate };
}

function checkRoom(source: RoomSource): void {
  const room = readRoomSource(source);
  if (typeof room !== 'string') BoxedIn.fromRoom(room, formOf(source));
}

function checkGenerate({ minMoves, maxMoves }: GenerateDocument, beside: RoomSource): void {
  const stray = Object.keys(beside).at(0);
  if (stray !== undefined) throw invalid(stray, 'belongs inside generate');
  if (maxMoves < minMoves) throw invalid('generate.maxMoves', `must be at least minMoves, ${minMoves}`);
}
