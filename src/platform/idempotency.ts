import { LRUCache } from 'lru-cache';
import { type Caller, Role } from './caller';
import { type Database, fromJson, inBulk, readOne, sql, type Statement } from './db/database';
import { ErrorCode, Refusal } from './errors';
import { digest } from './ids';
import { formerIdsOf } from './merged';

export const KEY_LIFETIME_MS = 24 * 60 * 60 * 1000;

/** An idempotency key within its scope, and the request that came with it. */
export interface IdempotencyKey {
  readonly id: string;
  readonly fingerprint: string;
  /** Only for a student: their id, and the id that this key has for anyone who was merged into them. */
  readonly student?: { readonly id: string; readonly keyIdFor: (formerId: string) => string };
  /** Called when an earlier request with the key is found, so that the answer can say that it is a repeat. */
  readonly onReplay?: () => void;
}

/** Proof that a request succeeded. Its result holds just enough to work the answer out again. */
export interface IdempotencyRecord<Result = unknown> extends IdempotencyKey {
  readonly result: Result;
  readonly createdAt: number;
}

const DIGEST_LENGTH = 22;
/** Most requests are one of a few short moves. */
const knownFingerprints = new LRUCache<string, string>({
  max: 1_000,
  maxEntrySize: 100,
  sizeCalculation: (_fingerprint, json) => json.length,
});

/** Scopes a key to its caller and `resource`. A student's keys follow their work through a merge. */
export function callerKey(caller: Caller, resource: string, key: string, request: unknown): IdempotencyKey {
  const idFor = (callerId: string | null): string =>
    digest(JSON.stringify([callerId, resource, key])).slice(0, DIGEST_LENGTH);
  return {
    id: idFor(caller?.id ?? null),
    fingerprint: fingerprintOf(request),
    student: caller?.role === Role.Student ? { id: caller.id, keyIdFor: idFor } : undefined,
  };
}

function fingerprintOf(request: unknown): string {
  const json = JSON.stringify(request);
  let fingerprint = knownFingerprints.get(json);
  if (fingerprint === undefined) {
    fingerprint = digest(JSON.stringify(request, sortFields)).slice(0, DIGEST_LENGTH);
    knownFingerprints.set(json, fingerprint);
  }
  return fingerprint;
}

/** The order of a body's fields does not make it a different request. */
function sortFields(_name: string, value: unknown): unknown {
  if (typeof value !== 'object' || value === null || Array.isArray(value)) return value;
  return Object.fromEntries(Object.entries(value).sort(([a], [b]) => (a < b ? -1 : 1)));
}

/** The result that an earlier request with this key left, if there was one. */
export async function findEarlierResult<Result>(
  store: IdempotencyStore,
  key: IdempotencyKey | undefined,
): Promise<Result | undefined> {
  if (!key) return undefined;
  const record = (await store.find<Result>(key.id)) ?? (await store.findFromBeforeMerge<Result>(key));
  if (record && record.fingerprint !== key.fingerprint) {
    const detail =
      'This Idempotency-Key was used here with a different body. Use a new key for each new request.';
    throw new Refusal(ErrorCode.IdempotencyKeyReused, detail);
  }
  if (record) key.onReplay?.();
  return record?.result;
}

export function idempotencyRecord<Result>(
  key: IdempotencyKey | undefined,
  result: Result,
): IdempotencyRecord<Result> | undefined {
  return key && { id: key.id, fingerprint: key.fingerprint, result, createdAt: Date.now() };
}

export function insertIdempotencyRecord(record: IdempotencyRecord | undefined): Statement[] {
  if (!record) return [];
  const { id, fingerprint, result, createdAt } = record;
  return [
    inBulk(sql`INSERT INTO receipts (id, fingerprint, note, created_at)
               VALUES (${id}, ${fingerprint}, ${JSON.stringify(result)}, ${createdAt})`),
  ];
}

export class IdempotencyStore {
  constructor(private readonly db: Database) {}

  /** A key's scope includes its URL, so the route that asks knows what kind of result it left. */
  async find<Result>(id: string): Promise<IdempotencyRecord<Result> | undefined> {
    const row = await readOne<{ fingerprint: string; note: string; created_at: number }>(
      this.db,
      sql`SELECT fingerprint, note, created_at FROM receipts WHERE id = ${id}`,
    );
    return (
      row && {
        id,
        fingerprint: row.fingerprint,
        result: fromJson<Result>(row.note),
        createdAt: row.created_at,
      }
    );
  }

  /** The record that a student left with this key before they were merged into the caller. */
  async findFromBeforeMerge<Result>({
    student,
  }: IdempotencyKey): Promise<IdempotencyRecord<Result> | undefined> {
    if (!student) return undefined;
    let record: IdempotencyRecord<Result> | undefined;
    for (const formerId of await formerIdsOf(this.db, student.id)) {
      record ??= await this.find<Result>(student.keyIdFor(formerId));
    }
    return record;
  }

  add(record: IdempotencyRecord): Promise<void> {
    return this.db.commit(insertIdempotencyRecord(record));
  }

  /** Deletes up to `count` records from before `time`, and says whether there were any. */
  async expire(time: number, count: number): Promise<boolean> {
    if (!(await readOne(this.db, sql`SELECT id FROM receipts WHERE created_at < ${time} LIMIT 1`))) {
      return false;
    }
    await this.db.commit([
      sql`DELETE FROM receipts WHERE id IN (SELECT id FROM receipts WHERE created_at < ${time} LIMIT ${count})`,
    ]);
    return true;
  }
}
