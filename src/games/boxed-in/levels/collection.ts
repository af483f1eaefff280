import type { Room } from '../rules/room';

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
