// Runs many statements of one text as a single query, with an array for each value.
// Both PostgreSQL and its driver spend far more on a statement than on a row.
import type { QueryConfig } from 'pg';
import type { Statement } from '../database';
import { storable } from './connection';

/** The column in which a bulk read says which statement a row answers, counting from 1. */
export interface BulkRow {
  readonly bulk_place: number;
}

const prepared = new WeakMap<readonly string[], { name: string; text: string }>();
let preparedCount = 0;

/** The statements must have the same text. */
export function bulkQueryOf(statements: readonly Statement[]): QueryConfig {
  const [first] = statements;
  let query = prepared.get(first.parts);
  if (!query)
    prepared.set(first.parts, (query = { name: `gridref_bulk_${preparedCount++}`, text: bulkText(first) }));
  return {
    ...query,
    values: first.values.map((_, column) => statements.map(({ values }) => storable(values[column]))),
  };
}

function bulkText({ parts, values }: Statement): string {
  // The SELECT hides an array's length, or the planner would think it worth making a new plan for each.
  const arrays = values.map(
    (value, index) => `unnest((SELECT $${index + 1}::${typeof value === 'number' ? 'bigint' : 'text'}[]))`,
  );
  const columns = values.map((_, index) => `bulk_${index + 1}`);
  const rows = `ROWS FROM (${arrays.join()}) WITH ORDINALITY AS bulk (${columns.join()}, bulk_place)`;
  const text = parts.reduce((start, part, index) => `${start}bulk_${index}${part}`).trim();
  if (text.startsWith('INSERT'))
    return text.replace(/VALUES \((.*)\)$/s, (_, row) => `SELECT ${row} FROM ${rows}`);
  if (text.startsWith('UPDATE')) return text.replace('WHERE', () => `FROM ${rows} WHERE`);
  // OFFSET makes the planner look each row up in its index, as it does for one statement.
  return `SELECT bulk_place, found.* FROM ${rows}, LATERAL (${text} OFFSET 0) AS found`;
}

/** Sorts statements by their text, in the order in which each text first comes. */
export function groupByText(statements: readonly Statement[]): Statement[][] {
  const groups = new Map<readonly string[], Statement[]>();
  for (const statement of statements) {
    const group = groups.get(statement.parts);
    if (group) group.push(statement);
    else groups.set(statement.parts, [statement]);
  }
  return [...groups.values()];
}
