import type { AssignmentStore, AttemptStore } from '../course/attempts/records';
import type { PeopleStore } from '../course/people/records';
import type { LevelStore } from '../games/boxed-in/levels/records';
import type { IdempotencyStore } from '../platform/idempotency/keys';
import type { GameStore } from '../play/records';

/**
 * Everything that the service keeps. Each write is atomic, and on disk when its promise resolves.
 * One that another writer got ahead of throws a Conflict; a database that is away throws an `unavailable` Refusal.
 */
export interface Store {
  readonly games: GameStore;
  readonly receipts: IdempotencyStore;
  readonly levels: LevelStore;
  readonly people: PeopleStore;
  readonly assignments: AssignmentStore;
  readonly attempts: AttemptStore;
  ping(): Promise<void>;
  close(): Promise<void>;
}
