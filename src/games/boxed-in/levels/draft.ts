import type { Room } from '../rules/room';
import type { Fault } from './board';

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
