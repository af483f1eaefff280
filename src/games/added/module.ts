// The package's public types. Modules are written against them, so a change here may only add.
// This file imports nothing, as it is the only declaration file that is packed.

/** `w` is up, `a` left, `s` down and `d` right. */
export type Key = 'w' | 'a' | 's' | 'd';

/** Draws a whole number from 0 to `n` − 1. It is the only chance that a module may use. */
export type Random = (n: number) => number;

/** A cell of the board, counted from 0 at the top left. */
export interface Cell {
  row: number;
  col: number;
}

/** How one sort of thing looks. It needs a `background`, an `svg` or both. */
export interface Tile {
  /** The ASCII character that stands for it on the board. */
  glyph: string;
  /** A colour that fills the whole cell. A tile without one is drawn over what is beneath it. */
  background?: string;
  /** SVG shapes, drawn on a square of 40 × 40. */
  svg?: string;
}

/** Something that stands on a cell of the board. */
export interface Piece extends Cell {
  /** Its name in `tiles`. */
  tile: string;
}

/** A short text that is drawn on a cell. */
export interface Label extends Cell {
  /** Up to 6 characters. */
  text: string | number;
}

/** What the player sees. */
export interface Scene {
  /** Rows of equal length, with a tile's glyph for each cell. Their size stays the same for a whole game. */
  board: readonly string[];
  /** Where the tile named `player` is drawn, in a game that has one. */
  player?: Cell;
  pieces?: readonly Piece[];
  labels?: readonly Label[];
}

export interface NumberSetting {
  /** If this, `min` and `max` are all whole numbers, the setting must be one too. */
  default: number;
  min: number;
  max: number;
  description?: string;
}

export interface SwitchSetting {
  default: boolean;
  description?: string;
}

export interface TextSetting {
  default: string;
  choices?: readonly string[];
  description?: string;
}

/** A list of texts, such as the rows of a board. */
export interface ListSetting {
  default: readonly string[];
  description?: string;
}

export type Setting = NumberSetting | SwitchSetting | TextSetting | ListSetting;

type SettingFor<Value> = Value extends number
  ? NumberSetting
  : Value extends boolean
    ? SwitchSetting
    : Value extends string
      ? TextSetting
      : Value extends readonly string[]
        ? ListSetting
        : Setting;

export type Seat = 1 | 2;

/** A position that random play has reached, and how. */
export interface SampledGame<State> {
  start: State;
  moves: string[];
  state: State;
}

/** One run of a student's program. */
export interface Case {
  args?: string[];
  stdin?: string;
  /** What it must print. With neither this nor a `judge`, it must print what the `solution` does. */
  stdout?: string;
}

/** One part of `gridref check`. It earns all of its points or none. */
export interface Check<State, Settings> {
  points: number;
  /** A file with a main program, relative to the module. Left out, the student's own main runs. */
  driver?: string;
  /** What to deal with. Left out, the defaults. */
  settings?: Partial<Settings>[];
  /** How many cases. The default is 500. */
  count?: number;
  /** Gives null for a position that is of no use. */
  case(game: SampledGame<State>, random: Random): Case | null;
  /** Says what is wrong with the program's output, or gives null. */
  judge?(stdout: string, game: SampledGame<State>): string | null;
}

/**
 * A turn-based grid game. `State` is plain data, as JSON holds it. Each function gets its own copy of the
 * state, and must give the same answer whenever it is given the same things.
 */
export interface GameModule<
  State = unknown,
  Settings = Record<string, unknown>,
  Action extends string = Key,
> {
  /** Its name in routes and assignments: lower-case letters, digits and hyphens. */
  kind: string;
  title: string;
  description: string;
  /** Raise it when a change would spoil stored games. The default is 1. */
  rulesVersion?: number;
  /** Whether `step` draws from `random`. The default is false. */
  hasChance?: boolean;
  /** Whether the scene leaves out something that a player must not know. The default is false. */
  hidesState?: boolean;
  /** False keeps gridref from searching the game, so that it has no hints or par, and every deal is used. */
  search?: boolean;
  /** The default is 1. With 2, the module needs `toMove`, and the server takes the other seat. */
  players?: 1 | 2;
  /** Each chooses an action for whoever is to move. Every game for two also has `random`. */
  opponents?: Record<string, (state: State, random: Random) => Action>;
  settings?: { [Name in keyof Settings]: SettingFor<Settings[Name]> };
  /** By name. The first with a `background` is the floor, and the scene's `player` is drawn as the one of that name. */
  tiles: Record<string, Tile>;

  /** Refuses settings that do not go together, with a message under the name of each one at fault. */
  checkSettings?(settings: Settings): { [Name in keyof Settings]?: string } | null | undefined;
  /** The state at the start of a game. */
  deal(settings: Settings, random: Random): State;
  /** The legal moves: up to 1,000, each 1 to 32 printable ASCII characters with no comma. Left out, the four keys. */
  actions?(state: State): readonly Action[];
  /** The state after a move, or null if the move is blocked. */
  step(state: State, action: Action, random: Random): State | null;
  toMove?(state: State): Seat;
  /** It speaks for player 1. */
  status(state: State): 'playing' | 'won' | 'lost' | 'draw';
  /** More is better for player 1. */
  score?(state: State): number;
  /** Only a game for two is given the `seat`. */
  scene(state: State, seat?: Seat): Scene;
  /** What is shown beside the board, and sent to programs as `details`. */
  figures?(state: State, seat?: Seat): Record<string, number | string | boolean>;

  /** The teacher's own answer to the checks: a file or folder, relative to the module. */
  solution?: string;
  /** A folder of the files that students are given and need not hand in, relative to the module. */
  support?: string;
  /** The parts of `gridref check`, by id. */
  checks?: Record<string, Check<State, Settings>>;
}
