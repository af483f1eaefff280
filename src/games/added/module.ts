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

/** What the player sees. */
export interface Scene {
  /** Rows of equal length, with a tile's glyph for each cell. Their size stays the same for a whole game. */
  board: readonly string[];
  /** Where the tile named `player` is drawn. */
  player: Cell;
  pieces?: readonly Piece[];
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

/**
 * A one-player grid game. `State` is plain data, as JSON holds it. Each function gets its own copy of the
 * state, and must give the same answer whenever it is given the same things.
 */
export interface GameModule<State = unknown, Settings = Record<string, unknown>> {
  /** Its name in routes and assignments: lower-case letters, digits and hyphens. */
  kind: string;
  title: string;
  description: string;
  /** Raise it when a change would spoil stored games. The default is 1. */
  rulesVersion?: number;
  /** Whether `step` draws from `random`. The default is false. */
  hasChance?: boolean;
  settings?: { [Name in keyof Settings]: SettingFor<Settings[Name]> };
  /** By name. One is named `player`, and the first with a `background` is the floor. */
  tiles: Record<string, Tile>;

  /** Refuses settings that do not go together, with a message under the name of each one at fault. */
  checkSettings?(settings: Settings): { [Name in keyof Settings]?: string } | null | undefined;
  /** The state at the start of a game. */
  deal(settings: Settings, random: Random): State;
  /** The state after a key, or null if the key is blocked. */
  step(state: State, key: Key, random: Random): State | null;
  status(state: State): 'playing' | 'won' | 'lost';
  scene(state: State): Scene;
  /** What is shown beside the board, and sent to programs as `details`. */
  figures?(state: State): Record<string, number | string | boolean>;
}
