import { type Database, readOne, sql, type Statement } from '../db/database';
import { fromJson } from '../db/json';
import type { IdempotencyRecord, IdempotencyStore } from './keys';

export function insertIdempotencyRecord(receipt: IdempotencyRecord | undefined): Statement[] {
  if (!receipt) return [];
  const { id, fingerprint, note, createdAt } = receipt;
  return [
    sql`INSERT INTO receipts (id, fingerprint, note, created_at)
        VALUES (${id}, ${fingerprint}, ${JSON.stringify(note)}, ${createdAt})`,
  ];
}

export class SqlReceiptStore implements IdempotencyStore {
  constructor(private readonly db: Database) {}

  async find<Note>(id: string): Promise<IdempotencyRecord<Note> | undefined> {
    const row = await readOne<{ fingerprint: string; note: string; created_at: number }>(
      this.db,
      sql`SELECT fingerprint, note, created_at FROM receipts WHERE id = ${id}`,
    );
    return (
      row && { id, fingerprint: row.fingerprint, note: fromJson<Note>(row.note), createdAt: row.created_at }
    );
  }

  add(receipt: IdempotencyRecord): Promise<void> {
    return this.db.commit(insertIdempotencyRecord(receipt));
  }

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
