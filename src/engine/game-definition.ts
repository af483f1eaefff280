import type { Command } from 'commander';
import type { Database } from '../platform/db/database';
import type { Workers } from '../platform/workers/workers';
import type { PlayedDrill } from './drill';
import type { Hint } from './hint';
import type { Key } from './keys';
import type { Notation } from './notation';
import type { GameKind, Position } from './position';
import type { GameView } from './scene';
import type { Task, TaskDefinition } from './task-definition';

/** What a game may use outside its rules, such as for a table of levels. */
export interface GameContext {
  readonly db: Database;
  readonly workers: Workers;
}

/** A game as far as it has been played. */
export interface PlayedGame<P extends Position = Position> {
  readonly start: P;
  readonly position: P;
  readonly turn: number;
  /** The logged moves from `start` to `position`. */
  readonly line: string;
  /** Only when a drill is judged. */
  readonly drill?: PlayedDrill;
}

/** Commands are loaded on demand, so that none waits for the libraries of the others. */
export type CommandLoader = () => Promise<Command>;

type OpenCourse = <T>(
  flags: { readonly db?: string },
  work: (context: GameContext) => Promise<T>,
) => Promise<T>;

/** How a game's command gets at the database that `--db` names. Only `addToCourse` creates a missing one. */
export interface CourseAccess {
  readonly inCourse: OpenCourse;
  readonly addToCourse: OpenCourse;
}

export interface GameCommands {
  /** `gridref play KIND`. */
  readonly play: CommandLoader;
  /** `gridref check KIND`. */
  readonly check?: CommandLoader;
  /** `gridref export tests KIND`. */
  readonly exportTests?: CommandLoader;
  /** Subcommands of `gridref export` of their own. */
  readonly otherExports?: () => Promise<Command[]>;
  /** Commands of their own, by name. */
  readonly others?: Readonly<Record<string, (course: CourseAccess) => Promise<Command>>>;
}

/** A snapshot is all that a position shows. It is saved with the position, which can then be shown without its rules. */
export interface Snapshots<P> {
  /** The same position with a new snapshot. This runs the rules. */
  take(position: P): P;
  has(position: P): boolean;
  /** Whether it has one that the module, as it is now, took. */
  isCurrent(position: P): boolean;
}

/** A choice that is made when a game is started. */
export interface GameSetting {
  /** What it is when it is left out. It also gives the type: a number, a boolean, a text or a list of texts. */
  default: unknown;
  /** The least that a number may be. If this, `max` and `default` are whole numbers, the setting must be one too. */
  min?: number;
  /** The most that a number may be. */
  max?: number;
  /** Only for a text that must be one of these. */
  choices?: readonly string[];
  /** What it means. */
  description?: string;
}

/** A game's settings, by name. */
export interface GameSettings {
  [name: string]: GameSetting;
}

/** All that the rest of gridref knows of a game. Its methods are given only its own positions. */
export interface GameDefinition<P extends Position = Position> extends GameView<P> {
  readonly kind: GameKind;
  readonly title: string;
  readonly description: string;
  readonly settings?: GameSettings;
  /** Whether its moves are actions of its own, and not the four keys. */
  readonly hasOwnActions?: boolean;
  /** Stored with each game. One that was dealt under another version is refused. */
  readonly rulesVersion: number;
  /** Whether an undo would show what chance or an opponent will do, or what is hidden. A graded game then has none. */
  readonly undoReveals: boolean;
  /** Only in a game for two: the names of those that the server can seat against the player. */
  readonly opponents?: readonly string[];
  /** Set if it has no hints. It ends the sentence "It has no hints, as …". */
  readonly whyNoHints?: string;
  /** Whether a hint is a search that solves the game outright, and so is closed whenever the solver is. */
  readonly hintsBySearch: boolean;
  readonly tasks: readonly TaskDefinition[];
  /** Text files for students to download from `/starters/`, by name. Each is made once, when first asked for. */
  readonly starters?: Readonly<Record<string, () => Promise<string>>>;

  /** Only in a game whose rules are a module's code. A server runs that only where it can be stopped. */
  readonly snapshots?: Snapshots<P>;

  /** Reads what a position's `saveDeal` wrote. */
  load(deal: string): P;
  parseMoves(text: string, notation: Notation): Key[];
  /** It writes each move by itself, so a long line of keys may be given in parts. */
  formatLine(line: string, notation: Notation): string;
  /** Writes a position in a `format` of its own for `/board`, or gives undefined. */
  formatBoard?(position: P, format: string): string | undefined;
  /** The fields that it adds to a Game in the API. */
  details(position: P): object;
  /** Runs in a worker. Without `hintsBySearch`, `line` is empty. */
  hint(game: PlayedGame<P>, timeLimitMs: number): Hint;

  /** Stores what the game needs in a database that has just been opened. */
  install?(context: GameContext): Promise<void>;
  /** Imports the files of `gridref grade --levels`, which `tasks` may name. */
  importLevelFiles?(context: GameContext, tasks: readonly Task[], levels: LevelFiles): Promise<void>;
}

/** What `gridref grade` was given as `--levels` and `--encoding`. */
export interface LevelFiles {
  readonly files: readonly string[];
  readonly encoding?: string;
}
