import type { SqlValue, Statement } from './database';

/** Far below either database's limit on the values in a statement. */
const BATCH_ROWS = 100;

/** Each template's text for one row and for a full batch. No other size is used, so only two are ever prepared. */
const knownParts = new WeakMap<TemplateStringsArray, { single: string[]; batch: string[] }>();

/**
 * The statements that write any number of rows, for `VALUES ${rows}`. A statement for each row would be several times
 * as slow on PostgreSQL.
 */
export function sqlForRows(template: TemplateStringsArray, rows: readonly SqlValue[][]): Statement[] {
  if (rows.length === 0) return [];
  let parts = knownParts.get(template);
  if (!parts) {
    const [single, batch] = [1, BATCH_ROWS].map((count) => partsFor(template, count, rows[0].length));
    knownParts.set(template, (parts = { single, batch }));
  }
  const statements: Statement[] = [];
  let next = 0;
  for (; next + BATCH_ROWS <= rows.length; next += BATCH_ROWS) {
    statements.push({
      parts: parts.batch,
      // Several times as fast as `flat`.
      values: new Array<SqlValue>().concat(...rows.slice(next, next + BATCH_ROWS)),
      isGuard: false,
    });
  }
  for (const values of rows.slice(next)) statements.push({ parts: parts.single, values, isGuard: false });
  return statements;
}

function partsFor([before, after]: TemplateStringsArray, rows: number, columns: number): string[] {
  const row = `(${Array<string>(columns).fill('?').join(', ')})`;
  return `${before}${Array<string>(rows).fill(row).join(', ')}${after}`.split('?');
}
