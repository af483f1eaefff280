import type { Room } from '../rules/room';
import type { Fault } from './board';

export const MAX_LEVELS_PER_FILE = 50_000;

/** A usable level: it has exactly one person and is within the limits. Unknown text is ''. */
export interface Level {
  /** Its place in the file, from 1, rejected levels counted. */
  index: number;
  title: string;
  /** Its own author, or else the collection's. */
  author: string;
  room: Room;
  /** The saved move lists that replay to a win, in plain `lurd`, each cut at the winning move. */
  solutions: string[];
}

/** A board of the file that could not be loaded. */
export interface RejectedLevel {
  /**
   * Its place in the file, from 1.
   * @isInt
   */
  index: number;
  /**
   * The line at fault, or else the level's first line, from 1.
   * @isInt
   */
  line: number;
  /** What is wrong with it. */
  reason: string;
}

/** Plain data, which can pass between threads. */
export interface LevelCollection {
  title: string;
  author: string;
  description: string;
  levels: Level[];
  rejected: RejectedLevel[];
}

export interface DecodedCollection extends LevelCollection {
  /** The encoding in which its file was read. */
  encoding: string;
}

/** A level as a file gives it, before it is checked. */
export interface LevelDraft {
  readonly line: number;
  readonly board: Room | Fault;
  readonly title: string;
  readonly author: string;
  /** Each saved game or solution, as written. */
  readonly moveLists: readonly string[];
}

/** What the reader of each format gives. */
export interface CollectionDraft {
  readonly title: string;
  readonly author: string;
  readonly description: string;
  readonly count: number;
  /** Each board is built when its turn comes, so that progress can be told. */
  level(position: number): LevelDraft;
}

const LABEL_LENGTH = 200;
const DESCRIPTION_LENGTH = 10_000;

/** What would break a line, or cannot stand in XML. */
const UNPRINTABLE = /[\p{Cc}\p{Surrogate}\u2028\u2029\uFEFF\uFFFE\uFFFF]+/gu;

/** A title or an author: one bounded line, which every format can hold as it is. */
export function cleanLabel(text: string): string {
  return text.trim().slice(0, LABEL_LENGTH).replace(UNPRINTABLE, ' ').trim();
}

export function cleanDescription(text: string): string {
  const lines = text.trim().slice(0, DESCRIPTION_LENGTH).split('\n');
  return lines
    .map((line) => line.replace(UNPRINTABLE, ' ').trim())
    .join('\n')
    .replace(/\n{3,}/g, '\n\n')
    .trim();
}
