// Runs many statements of one text as a single query, with an array for each value.
// Both PostgreSQL and its driver spend far more on a statement than on a row.
import { setImmediate as endOfTurn, setTimeout as sleep } from 'node:timers/promises';
import type { Pool, QueryConfig } from 'pg';
import type { SqlValue, Statement } from '../database';
import { preparer, storable } from './connection';

/** Statements gather while the query before them is under way, for up to this long. */
export const GATHER_MS = 25;

/** Reads of one text that will go as one query, and each one's row by its place among them, counting from 1. */
interface Gathering {
  readonly statements: Statement[];
  readonly rows: Promise<ReadonlyMap<number, object>>;
}

export class BulkReads {
  private readonly gathering = new Map<readonly string[], Gathering>();
  private last: Promise<unknown> = Promise.resolve();

  constructor(private readonly pool: Pool) {}

  async read<Row>(statement: Statement): Promise<Row[]> {
    const { statements, rows } = this.gathering.get(statement.parts) ?? this.gather(statement.parts);
    const place = statements.push(statement);
    const row = (await rows).get(place);
    // eslint-disable-next-line @typescript-eslint/consistent-type-assertions -- the query's author names its rows
    return row ? [row as Row] : [];
  }

  private gather(parts: readonly string[]): Gathering {
    const statements: Statement[] = [];
    const send = async (): Promise<Map<number, object>> => {
      await Promise.race([this.last, sleep(GATHER_MS)]);
      await endOfTurn();
      // Nobody joins a read that has been sent, as it may miss a change that they know of.
      this.gathering.delete(parts);
      const { rows } = await this.pool.query<{ bulk_place: number }>(bulkQueryOf(statements));
      return new Map(rows.map((row) => [row.bulk_place, row]));
    };
    const gathering = { statements, rows: send() };
    this.gathering.set(parts, gathering);
    this.last = gathering.rows.catch(() => undefined);
    return gathering;
  }
}

const prepareBulk = preparer('gridref_bulk', bulkText);

/** The statements must have the same text. */
export function bulkQueryOf(statements: readonly Statement[]): QueryConfig {
  const [first] = statements;
  return {
    ...prepareBulk(first),
    values: first.values.map((_, column) => arrayOf(statements.map(({ values }) => values[column]))),
  };
}

/** PostgreSQL quotes an array as JSON does, apart from control characters. The driver's own quoting is much slower. */
function arrayOf(values: readonly SqlValue[]): string | SqlValue[] {
  const json = JSON.stringify(values);
  return /\\[^"\\]/.test(json) ? values.map(storable) : `{${json.slice(1, -1)}}`;
}

function bulkText({ parts, values }: Statement): string {
  // The SELECT hides an array's length, or the planner would think it worth making a new plan for each.
  const arrays = values.map(
    (value, index) => `unnest((SELECT $${index + 1}::${typeof value === 'number' ? 'bigint' : 'text'}[]))`,
  );
  const columns = values.map((_, index) => `bulk_${index + 1}`);
  const rows = `ROWS FROM (${arrays.join()}) WITH ORDINALITY AS bulk (${columns.join()}, bulk_place)`;
  const text = parts.reduce((start, part, index) => `${start}bulk_${index}${part}`).trim();
  if (text.startsWith('INSERT')) {
    return text.replace(/VALUES \((.*)\)$/s, (_, row) => `SELECT ${row} FROM ${rows}`);
  }
  if (text.startsWith('UPDATE')) return text.replace('WHERE', () => `FROM ${rows} WHERE`);
  // OFFSET makes the planner look each row up in its index, as it does for one statement.
  return `SELECT bulk_place, found.* FROM ${rows}, LATERAL (${text} OFFSET 0) AS found`;
}
