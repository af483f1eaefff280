import { stringify } from 'csv-stringify/sync';

/** Text that a spreadsheet would run as a formula gets a leading apostrophe. Numbers stay numbers. */
export function writeCsv(rows: (string | number | null)[][]): string {
  return stringify(rows, {
    cast: { string: (text) => (/^(?:[\t\r]|\s*[=+\-@＝＋－＠])/.test(text) ? `'${text}` : text) },
    // Where the list separator is a semicolon or a tab, an unquoted one would start a new cell.
    quoted_match: /[;\t\r]/,
  });
}
