import type { Level } from './collection';

export interface CollectionRecord {
  /** Its levels are filed under this, so that they can be stored before the collection shows. */
  readonly uploadId: string;
  readonly id: string;
  readonly title: string;
  readonly author: string;
  readonly description: string;
  readonly levelCount: number;
  readonly published: boolean;
  readonly createdAt: number;
}

export interface LevelStore {
  find(id: string): Promise<CollectionRecord | undefined>;
  list(onlyPublished: boolean, after: number, count: number): Promise<(CollectionRecord & { seq: number })[]>;
  /** The levels whose index is above `after`. */
  levels(uploadId: string, after: number, count: number): Promise<Level[]>;

  /** An upload stays out of sight until it is finished. */
  beginUpload(collection: CollectionRecord): Promise<void>;
  addLevels(uploadId: string, levels: readonly Level[]): Promise<void>;
  finishUpload(collection: CollectionRecord): Promise<void>;
  /** Removes what uploads begun before `time` left behind when they were cut off. */
  discardUnfinished(time: number): Promise<void>;

  setPublished(uploadId: string, published: boolean): Promise<void>;
  delete(uploadId: string): Promise<void>;
}
