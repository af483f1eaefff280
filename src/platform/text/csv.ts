import { stringify } from 'csv-stringify/sync';

/** Text that a spreadsheet would run as a formula gets a leading apostrophe. Numbers stay numbers. */
export function writeCsv(rows: (string | number | null)[][], needsApostrophe = isFormula): string {
  return stringify(rows, {
    cast: { string: (text) => (needsApostrophe(text) ? `'${text}` : text) },
    // Where the list separator is a semicolon or a tab, an unquoted one would start a new cell.
    quoted_match: /[;\t\r]/,
  });
}

/** Whether a spreadsheet might run it. */
export function isFormula(text: string): boolean {
  return /^(?:[\t\r]|\s*[=+\-@＝＋－＠])/.test(text);
}

export function writeSheet(rows: (string | number | null)[][], needsApostrophe = isFormula): string {
  return joinSheet([writeCsv(rows, needsApostrophe)]);
}

/** Excel reads a file as UTF-8 only after a byte-order mark, which Canvas and Moodle both pass over. */
export function joinSheet(pieces: readonly string[]): string {
  const isAscii = pieces.every((csv) => Buffer.byteLength(csv) === csv.length);
  return [isAscii ? '' : '\ufeff', ...pieces].join('');
}
