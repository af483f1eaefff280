import { ErrorCode, Refusal } from '../errors';
import { digest } from '../ids';

export const KEY_LIFETIME_MS = 24 * 60 * 60 * 1000;

/** An idempotency key within its scope, and the request that came with it. */
export interface IdempotencyKey {
  readonly id: string;
  readonly fingerprint: string;
}

/** Proof that a request succeeded. Its note holds just enough to work the answer out again. */
export interface IdempotencyRecord<Result = unknown> extends IdempotencyKey {
  readonly note: Result;
  readonly createdAt: number;
}

export interface IdempotencyStore {
  /** A idempotencyKey's scope includes its URL, so the route that asks knows what kind of note it left. */
  find<Result>(id: string): Promise<IdempotencyRecord<Result> | undefined>;
  add(receipt: IdempotencyRecord): Promise<void>;
  /** Deletes up to `count` receipts from before `time`, and says whether there were any. */
  expire(time: number, count: number): Promise<boolean>;
}

export function scopedKey(scope: readonly (string | null)[], key: string, request: unknown): IdempotencyKey {
  const DIGEST_LENGTH = 22;
  return {
    id: digest(JSON.stringify([...scope, key])).slice(0, DIGEST_LENGTH),
    fingerprint: digest(JSON.stringify(request, sortFields)).slice(0, DIGEST_LENGTH),
  };
}

/** The order of a body's fields does not make it a different request. */
function sortFields(_name: string, value: unknown): unknown {
  if (typeof value !== 'object' || value === null || Array.isArray(value)) return value;
  return Object.fromEntries(Object.entries(value).sort(([a], [b]) => (a < b ? -1 : 1)));
}

/** The note that an earlier request with this idempotencyKey left, if there was one. */
export async function findEarlierResult<Result>(
  store: IdempotencyStore,
  idempotencyKey: IdempotencyKey | undefined,
): Promise<Result | undefined> {
  const receipt = idempotencyKey && (await store.find<Result>(idempotencyKey.id));
  if (receipt && receipt.fingerprint !== idempotencyKey.fingerprint) {
    const detail =
      'This Idempotency-Key was used here with a different body. Use a new key for each new request.';
    throw new Refusal(ErrorCode.IdempotencyKeyReused, detail);
  }
  return receipt?.note;
}

export function idempotencyRecord<Result>(
  idempotencyKey: IdempotencyKey | undefined,
  note: Result,
): IdempotencyRecord<Result> | undefined {
  return idempotencyKey && { ...idempotencyKey, note, createdAt: Date.now() };
}
