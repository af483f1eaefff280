import { z } from 'zod';
import { LIMITS } from '../../../engine/limits';
import type { ParTask } from '../../../engine/par-marking';
import type { DealSet, ParsedTask } from '../../../engine/task-definition';
import { BOARD, MOVE_COUNT, NO_SEED, SECONDS_PER_GAME, SIDE } from '../../../engine/task-fields';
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

export const MAX_LEVELS_PER_TASK = 5_000;

const RANGE_FORM = 'a collection or a range of its levels, like starter or starter/1-5';
const LEVEL_RANGE = z.string(mustBe(RANGE_FORM));

export const SOLVE_FIELDS = {
  efficiency: SHARE.default(0),
  par: MOVE_COUNT.optional(),
  partial: SHARE.default(0),
  maxKeys: MOVE_COUNT.optional(),
  secondsPerGame: SECONDS_PER_GAME,
  levels: LEVEL_RANGE.optional(),
  pick: integerFrom(1, MAX_LEVELS_PER_TASK).optional(),
  practiceLevels: LEVEL_RANGE.optional(),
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

export interface SolveMarking extends ParTask {
  readonly partial: number;
  readonly maxKeys?: number;
}

export interface GeneratedTask extends SolveMarking {
  readonly generate: GenerateDocument;
}

/** A task with a room that is spelt out or named. */
export interface SourceTask extends SolveMarking {
  readonly source: RoomSource;
  readonly par?: number;
}

/** It holds its own copy of the room, so it outlives the collection that the room came from. */
export interface FixedTask extends SolveMarking {
  readonly room: Room;
  /** Null if none was given and the solver found none. */
  readonly par: number | null;
  /** The stored level that the room was copied from. */
  readonly fromLevel?: string;
  /** Whether the room came from a collection that students could not read. */
  readonly isHidden?: boolean;
}

/** A task with one game for each of several stored levels. */
export interface WrittenLevelsTask extends SolveMarking {
  readonly levels: string;
  readonly pick?: number;
  readonly practiceLevels?: string;
}

/** Its own copies of the rooms are in its set of deals. */
export interface LevelsTask extends WrittenLevelsTask {
  readonly dealSet: DealSet;
  readonly levelCount: number;
  readonly practiceCount?: number;
  readonly hasPars: boolean;
  /** Whether `levels` came from a collection that students could not read. */
  readonly isHidden: boolean;
}

/** A whole collection has neither end. */
interface LevelRange {
  readonly collection: string;
  readonly first?: number;
  readonly last?: number;
}

export type WrittenSolveTask = SourceTask | GeneratedTask | WrittenLevelsTask;
export type SolveTask = FixedTask | GeneratedTask | LevelsTask;

const ROOM_FORMS = ['level', 'levels', 'xsb', 'layout', 'board', 'generate'] as const;

export function readSolveTask(written: ParsedTask<typeof SOLVE_FIELDS>): WrittenSolveTask {
  const { id, type, points, void: isVoid, efficiency, partial, maxKeys, secondsPerGame, ...rooms } = written;
  const { par, generate, levels, pick, practiceLevels, ...source } = rooms;
  const task = {
    id,
    type,
    points,
    void: isVoid,
    efficiency,
    partial,
    maxKeys,
    ...(secondsPerGame && { secondsPerGame }),
  };

  const forms = ROOM_FORMS.filter((form) => written[form] !== undefined);
  const rule = 'give exactly one of level, levels, xsb, layout (with rows and cols), board and generate';
  if (forms.length === 0) throw new Refusal(ErrorCode.InvalidInput, `has no room; ${rule}`);
  if (forms.length > 1) throw invalid(forms[1], `does not go with ${forms[0]}; ${rule}`);

  if (par !== undefined && (generate ?? levels) !== undefined) {
    throw invalid('par', `does not go with ${forms[0]}, as each room has its own par`);
  }
  if (levels !== undefined) {
    const stray = Object.keys(source).at(0);
    if (stray !== undefined) throw invalid(stray, 'goes only with layout');
    parseLevelRange('levels', levels);
    if (practiceLevels !== undefined) parseLevelRange('practiceLevels', practiceLevels);
    return { ...task, levels, pick, practiceLevels };
  }
  if (pick !== undefined) throw invalid('pick', 'goes only with levels');
  if (practiceLevels !== undefined) throw invalid('practiceLevels', 'goes only with levels');
  if (generate === undefined) {
    checkRoom(source);
    return par === undefined ? { ...task, source } : { ...task, source, par };
  }
  checkGenerate(generate, source);
  if (maxKeys !== undefined && maxKeys < generate.maxMoves) {
    throw invalid(
      'maxKeys',
      `must be at least generate.maxMoves, ${generate.maxMoves}, or some rooms cannot be won`,
    );
  }
  return { ...task, generate };
}

export function parseLevelRange(field: string, text: string): LevelRange {
  const parts = /^([\w.-]+)(?:\s*\/\s*(\d{1,9})(?:\s*[-–]\s*(\d{1,9}))?)?$/.exec(text.trim());
  if (!parts) throw invalid(field, `must be ${RANGE_FORM}`);
  const [, collection, from, to = from] = parts;
  if (!from) return { collection };
  const [first, last] = [Number(from), Number(to)];
  if (first < 1 || last < first) {
    throw invalid(field, 'must run upwards from level 1 or later, as in starter/1-5');
  }
  return { collection, first, last };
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
