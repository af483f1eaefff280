import type { Point } from '../../engine/grid';
import type { Outcome } from '../../engine/position';

/**
 * A room with exactly one person, given as exactly one of `layout` (with `rows` and `cols`), `board`, `xsb` and `level`.
 * @example {"board": ["#######", "#     #", "#X O *#", "#     #", "#######"]}
 */
export interface RoomRequest {
  /**
   * The course's digits, row by row: 0 floor, 1 wall, 2 target, 3 box, 4 box on target, 5 person, 6 person on target.
   * White space is ignored, missing cells are walls and extra ones are dropped.
   */
  layout?: string;
  /**
   * The height of `layout`.
   * @isInt
   * @minimum 1
   * @maximum 256
   */
  rows?: number;
  /**
   * The width of `layout`.
   * @isInt
   * @minimum 1
   * @maximum 256
   */
  cols?: number;
  /**
   * Rows in the course's glyphs: `#` wall, `*` target, `O` box, `@` box on target, `X` person.
   * Short rows are padded with floor.
   * @maxItems 256
   */
  board?: string[];
  /**
   * One board as text in the standard glyphs: `#` wall, `.` target, `$` box, `*` box on target, `@` person,
   * `+` person on target, and a space, `-` or `_` for floor. Rows end in a newline or `|`. Run lengths are allowed.
   */
  xsb?: string;
  /** A stored level, as in `starter/1`. */
  level?: string;
}

/**
 * A room, and keys to press in it.
 * @example {"layout": "111111100001100001100501100001111111", "rows": 6, "cols": 6, "moves": "waasaa"}
 */
export interface EvaluateRequest {
  /** Digits from 0 to 6, as InitialiseRoom takes them. With moves, it must hold exactly one person. */
  layout: string;
  /**
   * ROWS.
   * @isInt
   * @minimum 1
   * @maximum 256
   */
  rows: number;
  /**
   * COLS.
   * @isInt
   * @minimum 1
   * @maximum 256
   */
  cols: number;
  /** Up to 100,000 of `w`, `a`, `s`, `d` and `z`. */
  moves?: string;
}

/** What each of the course's functions gives after the moves. */
export interface EvaluateResponse {
  /** The room's digits, row by row. */
  layout: string;
  /** What PrintRoom prints, without trailing spaces. */
  text: string;
  /** What LocatePerson finds, or null if there is nobody. */
  person: Point | null;
  /** The log that MakeMove and UndoMove keep, as in `w0a1`. */
  allMoves: string;
  /** What CheckGameOver says. */
  gameOver: boolean;
  /** What each key did. */
  outcomes: Outcome[];
}

/** The part of a game that only Boxed In has. */
export interface BoxedInDetails {
  /** The room in the course's digits, row by row. */
  layout: string;
  /**
   * How many of the logged moves pushed a box.
   * @isInt
   */
  pushes: number;
  /**
   * Targets that hold no box.
   * @isInt
   */
  targetsLeft: number;
}
