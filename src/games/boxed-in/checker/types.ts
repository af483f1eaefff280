import type { Point } from '../../../engine/grid';

/** A function that students write in the Boxed In course. */
export enum CourseFunction {
  MakeBox = 'MakeBox',
  PrintRoom = 'PrintRoom',
  InitialiseRoom = 'InitialiseRoom',
  LocatePerson = 'LocatePerson',
  MakeMove = 'MakeMove',
  CheckGameOver = 'CheckGameOver',
  UndoMove = 'UndoMove',
}

/** What a function is given. MakeBox takes `width` and `height`; the others take `layout`, `rows` and `cols`. */
export interface FunctionInput {
  /**
   * MakeBox: the box's width.
   * @isInt
   */
  width?: number;
  /**
   * MakeBox: the box's height.
   * @isInt
   */
  height?: number;
  /** The room, one digit from 0 to 6 a cell, row by row. For InitialiseRoom it may be too short or too long. */
  layout?: string;
  /**
   * The room's rows.
   * @isInt
   */
  rows?: number;
  /**
   * The room's columns.
   * @isInt
   */
  cols?: number;
  /** MakeMove: the keys, one call each: `w`, `a`, `s`, `d`, or `z` to undo. */
  moves?: string;
  /** MakeMove and UndoMove: the log of the moves that led to this room, such as `w0a1`. Empty if left out. */
  allMoves?: string;
}

/** What a function gave. Only the fields of that function are read. */
export interface FunctionOutput {
  /** MakeBox: the string. PrintRoom: what was printed. Trailing spaces and CRLF make no difference. */
  text?: string;
  /** InitialiseRoom, MakeMove and UndoMove: the room afterwards, one digit a cell. */
  layout?: string;
  /** LocatePerson: where the person is, or null if there is none. */
  person?: Point | null;
  /** MakeMove and UndoMove: the log afterwards. */
  allMoves?: string;
  /** CheckGameOver: whether the game is over. */
  gameOver?: boolean;
}

/** One call to try. */
export interface FunctionCase {
  /** The function to call. */
  function: CourseFunction;
  /** What to give it. */
  input: FunctionInput;
}

/** A case, with what a student's function made of it. */
export interface FunctionAnswer extends FunctionCase {
  /** What the function gave. */
  output: FunctionOutput;
}
