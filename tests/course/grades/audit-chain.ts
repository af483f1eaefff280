import type { TestServer } from '../../support/server';
import { sql } from '../../../src/platform/db/database';

/** Checks that each entry about an assignment, extension or override starts from where the one before it ended. */
export async function expectChainedAudit(server: TestServer) {
  const rows = await server.services.db.read(
    sql`SELECT * FROM audit WHERE subject LIKE 'assignments/%' ORDER BY seq`,
  );
  const latest = new Map();
  for (const { subject, before_change, after_change } of rows) {
    expect([subject, JSON.parse(before_change)]).toEqual([subject, latest.get(subject) ?? null]);
    latest.set(subject, JSON.parse(after_change));
  }
  return latest;
}
