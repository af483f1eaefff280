/** The settings that a program was started with. Only those given are judged. */
export interface ChaserRunSettings {
  /**
   * Rows of the board.
   * @isInt
   * @minimum 1
   */
  rows?: number;
  /**
   * Columns of the board.
   * @isInt
   * @minimum 1
   */
  cols?: number;
  /**
   * Obstacles on the board.
   * @isInt
   * @minimum 0
   */
  obstacles?: number;
  /**
   * Targets at the start.
   * @isInt
   * @minimum 1
   */
  targets?: number;
  /**
   * Energy at the start.
   * @isInt
   * @minimum 1
   */
  energy?: number;
}

/** One game of a console CHASER program. */
export interface ChaserRun {
  /** What the program printed on standard output. */
  transcript: string;
  /** The keys that it was fed: `w`, `a`, `s`, `d` and `q` in either case. White space and commas are ignored. */
  keys: string;
  /** Without these, neither counts nor a fixed start are judged. */
  settings?: ChaserRunSettings;
}

/** What is known of a run in which each key waited until the program asked for it. */
export interface Dialogue {
  /** For each count of keys from 0, whether the program then waited at its usual prompt, with no word of an end. */
  readonly asksAfter: readonly boolean[];
  /** It showed a board, and then took no further move. */
  readonly endsAfterBoard: boolean;
  /** It crashed or hung on a key, with neither a board nor a word of the end. */
  readonly failsOnKey: boolean;
  /** The lines after the last key that the program had not printed before. */
  readonly closingLines: readonly string[];
}

/** A run that gridref played itself, so that more is known than the transcript. */
export interface LocalRun extends ChaserRun {
  /** What became of the program if it did not exit by itself, as in "crashed (SIGSEGV)". */
  readonly failure?: string;
  readonly dialogue?: Dialogue;
  /** It was played to see how targets move. */
  readonly isSurvey?: boolean;
}

export const SETTING_NAMES = ['rows', 'cols', 'obstacles', 'targets', 'energy'] as const;
export type SettingName = (typeof SETTING_NAMES)[number];
