import type { Scene } from '../../../engine/scene';
import type { EncodingQuery, Paged, PageQuery } from '../../../platform/http/wire';
import { makeXsb } from '../rules/xsb';
import type { Level as StoredLevel, RejectedLevel } from './collection';
import type { CollectionRecord } from './store';
import type { CollectionFormat } from './write';

/** A set of Boxed In levels. */
export interface Collection {
  /** Its name in URLs and in a level's id. */
  id: string;
  /** From its file, or else its id. */
  title: string;
  /** From its file; empty if unknown. */
  author: string;
  /** The notes at the top of its file. */
  description: string;
  /**
   * Its usable levels.
   * @isInt
   */
  levelCount: number;
  /** Whether students can see it. */
  published: boolean;
}

/** A collection that has just been imported. */
export interface ImportedCollection extends Collection {
  /** The boards of the file that could not be used. */
  rejected: RejectedLevel[];
  /** The encoding that was used. If titles look wrong, import it again with another as `encoding`. */
  encoding?: string;
  /** Only if it is not published: a reminder, and how to publish it. */
  notice?: string;
}

/** A page of collections, oldest first. */
export interface CollectionList extends Paged {
  /** The collections. */
  items: Collection[];
}

/** One room of a collection. */
export interface Level {
  /** Starts a game as `{"level": id}`. */
  id: string;
  /**
   * Its place in its file, from 1, rejected levels counted.
   * @isInt
   */
  index: number;
  /** Empty if it has none. */
  title: string;
  /** Empty if unknown. */
  author: string;
  /**
   * Its height.
   * @isInt
   */
  rows: number;
  /**
   * Its width.
   * @isInt
   */
  cols: number;
  /** Plain rows in the standard glyphs, joined by newlines. */
  xsb: string;
  /** The course's digits, row by row. */
  layout: string;
  /** Only for staff: the solutions saved in its file that replay to a win, in `lurd`. */
  solutions?: string[];
  /** Only with `scene=true`: how to draw it. */
  scene?: Scene;
}

/** A page of levels, in the order of their file. */
export interface LevelList extends Paged {
  /** The levels. */
  items: Level[];
}

export interface LevelsQuery extends PageQuery {
  /** Adds `scene` to each level, for drawing it. The default is false. */
  scene?: boolean;
}

export interface ImportQuery extends EncodingQuery {
  /** Its name in URLs: up to 64 letters, digits, `.`, `_` and `-`. The default is a unique one. */
  id?: string;
  /** Whether students can see it. The default is false. */
  published?: boolean;
}

export interface ExportQuery {
  /** The default is `sok`. */
  format?: CollectionFormat;
}

/**
 * Shows or hides a collection.
 * @example {"published": true}
 */
export interface CollectionChange {
  /** Whether students can see it. */
  published: boolean;
}

export function presentCollection({
  id,
  title,
  author,
  description,
  levelCount,
  published,
}: CollectionRecord): Collection {
  return { id, title, author, description, levelCount, published };
}

export function presentLevel(collectionId: string, level: StoredLevel, withSolutions: boolean): Level {
  const { index, title, author, room } = level;
  const solutions = withSolutions ? level.solutions : undefined;
  return { id: `${collectionId}/${index}`, index, title, author, ...room, xsb: makeXsb(room), solutions };
}
