import { type Refusal, unavailable } from '../errors';

export type SqlValue = string | number | null;

/** SQL that both databases understand, with its values kept apart from its text. */
export interface Statement {
  /** The text between the values. Drivers use its identity to prepare each statement once. */
  readonly parts: readonly string[];
  readonly values: readonly SqlValue[];
  /** If it finds no row, the whole commit fails as a Conflict. */
  readonly isGuard: boolean;
  readonly isBulk?: boolean;
}

export function sql(parts: TemplateStringsArray, ...values: SqlValue[]): Statement {
  return { parts, values, isGuard: false };
}

/** A write, or a read within a commit, that must find its row as the caller last saw it. */
export function guard(parts: TemplateStringsArray, ...values: SqlValue[]): Statement {
  return { parts, values, isGuard: true };
}

/**
 * Lets PostgreSQL run a statement as one query with other requests' of the same text. It must be a plain SELECT,
 * UPDATE or INSERT of at most one row, and each value must always be text or always a whole number.
 * A commit is run in bulk only if all of its statements may be.
 */
export function inBulk({ parts, values, isGuard }: Statement): Statement {
  return { parts, values, isGuard, isBulk: true };
}

const partsWithLists = new WeakMap<TemplateStringsArray, Map<string, string[]>>();

/**
 * As `sql`, where a value may be a short list, for `IN (${list})`. A list is padded with nulls to a power of two,
 * so that only a few statements are ever prepared.
 */
export function sqlWithList(
  template: TemplateStringsArray,
  ...values: (SqlValue | readonly string[])[]
): Statement {
  const groups = values.map((value) => {
    if (value === null || typeof value !== 'object') return [value];
    const length = 2 ** Math.ceil(Math.log2(Math.max(1, value.length)));
    return Array.from({ length }, (_, index) => value.at(index) ?? null);
  });
  const known = partsWithLists.get(template) ?? new Map<string, string[]>();
  const shape = groups.map(({ length }) => length).join();
  const parts =
    known.get(shape) ??
    template.flatMap((part, index) => [part, ...(groups.at(index) ?? []).slice(1).map(() => ', ')]);
  partsWithLists.set(template, known.set(shape, parts));
  return { parts, values: groups.flat(), isGuard: false };
}

/**
 * Any number of ids as one value, for `IN (SELECT key FROM json_each(${idSet(ids)}))`. Each database limits the values
 * in a statement, and they agree on how to read a JSON object's keys, but not an array.
 */
export function idSet(ids: readonly string[]): string {
  return JSON.stringify(Object.fromEntries(ids.map((id) => [id, 0])));
}

/** What a driver provides. A database that cannot answer gives an `unavailable` Refusal. */
export interface Database {
  /** Whether other replicas may be changing the same games all the time. */
  readonly isShared: boolean;
  read<Row>(statement: Statement): Promise<Row[]>;
  /** All or nothing, and on disk when it resolves. A failed guard or a broken constraint is a Conflict. */
  commit(statements: readonly Statement[]): Promise<void>;
  /** Tells every replica's listeners that a game has changed, or that `ACCESS` has. */
  announce(gameId: string): void;
  listen(listener: ChangeListener): void;
  /** Throws unless the database can be used. */
  ping(): Promise<void>;
  /** Waits for the commits under way. */
  close(): Promise<void>;
}

export async function readOne<Row>(db: Database, statement: Statement): Promise<Row | undefined> {
  return (await db.read<Row>(statement)).at(0);
}

/** The column `count` of a query's only row. */
export async function readCount(db: Database, statement: Statement): Promise<number> {
  return (await readOne<{ count: number }>(db, statement))?.count ?? 0;
}

/** More changes than this waiting for the database means overload, which is better refused than queued. */
export const MAX_WAITING_COMMITS = 10_000;

export function overloaded(): Refusal {
  return unavailable('Too many changes are waiting for the database. Try again soon.');
}

export interface ChangeListener {
  changed(gameId: string): void;
  /** Notifications may have been lost, so any game may have changed. */
  missed(): void;
}

/** Reads a column that only this store writes, so its shape is the one that was written. */
// eslint-disable-next-line @typescript-eslint/no-unnecessary-type-parameters -- the caller names the column's type
export function fromJson<T>(text: string): T {
  // eslint-disable-next-line @typescript-eslint/consistent-type-assertions -- JSON carries no types
  return JSON.parse(text) as T;
}
