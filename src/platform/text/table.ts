import { CsvError, type Options, parse } from 'csv-parse/sync';
import { ErrorCode, invalid, Refusal } from '../errors';
import { formatCount } from '../limits';
import { type Decoded, decodeFile, requireEncoding, withoutFence } from './decode';
import { excerpt } from './excerpt';

export interface Row {
  /** The line of the file on which it starts, or its number in a sheet. */
  readonly line: number;
  /** As written, padding and all. */
  readonly cells: readonly string[];
}

export interface Table {
  readonly header: Row;
  readonly rows: readonly Row[];
}

/** The rows of a workbook's sheet, apart from the empty ones. */
export interface Worksheet {
  readonly sheet: string;
  readonly rows: readonly Row[];
}

export type TableFile = Decoded | Worksheet;

/** How a file was read: text has an encoding, and a workbook has a sheet. */
export interface TableSource {
  readonly encoding?: string;
  readonly sheet?: string;
}

/** One of the first rows, as it reads with one of the delimiters. */
export interface Candidate extends Row {
  /** Its place among the rows that are not empty. */
  readonly index: number;
  readonly delimiter: string;
}

export interface TableKind {
  /** What errors call the file, such as "roster". */
  readonly name: string;
  /** Picks the header, or refuses the file. */
  readonly findHeader: (candidates: Iterable<Candidate>, firstLine: string) => Candidate;
}

const MAX = { rows: 50_000, lines: 2_000_000, lineLength: 100_000, titleLines: 50 } as const;
const DELIMITERS = [',', ';', '\t', '|'];
/** A zip archive, as .xlsx and .ods are, or an old Office document. */
const WORKBOOK_SIGNATURES = ['504b0304', 'd0cf11e0'];
const EMPTY_ROW = /^(?:[\s,;|]|"")*$/;

/** Quotes inside a cell are text, as in `="007"` or a nickname. */
const CSV: Options = {
  record_delimiter: '\n',
  relax_quotes: true,
  relax_column_count: true,
  skip_empty_lines: true,
  ltrim: true,
};

/** Opens a CSV file or an .xlsx workbook. */
export async function openTableFile(bytes: Uint8Array, encoding?: string): Promise<TableFile> {
  const buffer = Buffer.from(bytes.buffer, bytes.byteOffset, bytes.byteLength);
  if (!WORKBOOK_SIGNATURES.includes(buffer.toString('hex', 0, 4))) return decodeFile(buffer, encoding);
  if (encoding !== undefined) requireEncoding(encoding);
  return (await import('./xlsx.js')).readWorksheet(buffer);
}

export function sourceOf(file: TableFile): TableSource {
  return 'text' in file ? { encoding: file.encoding } : { sheet: file.sheet };
}

/** For a command's output. */
export function describeSource(file: string, { encoding, sheet = '' }: TableSource): string {
  return encoding === undefined
    ? `Read the sheet ${excerpt(sheet)} of ${file}.`
    : `Read ${file} as ${encoding}. If its names look wrong, use --encoding.`;
}

/** Finds the header, under any title, and the rows below it. */
export function readTable(file: TableFile, kind: TableKind): Table {
  const [header, ...rows] = 'text' in file ? csvRows(withoutFence(file.text), kind) : sheetRows(file, kind);
  if (rows.length > MAX.rows) throw tooManyRows(kind.name);
  return { header, rows };
}

function sheetRows({ sheet, rows }: Worksheet, { name, findHeader }: TableKind): readonly Row[] {
  if (rows.length === 0) throw invalid(name, `its first sheet, ${excerpt(sheet)}, is empty`);
  const candidates = rows
    .slice(0, MAX.titleLines + 1)
    .map((row, index) => ({ ...row, index, delimiter: '' }));
  try {
    return rows.slice(findHeader(candidates, rows[0].cells.join(' ').trim()).index);
  } catch (error) {
    if (!(error instanceof Refusal)) throw error;
    const advice = `Only the first sheet, ${excerpt(sheet)}, is read, so move the right one to the front.`;
    throw new Refusal(error.code, `${error.message}. ${advice}`, error.errors);
  }
}

/** The header shows which delimiter is in use. */
function csvRows(text: string, { name, findHeader }: TableKind): Row[] {
  const saved = text.split('\n', MAX.lines + 1);
  if (saved.length > MAX.lines) throw tooManyRows(name);
  const long = saved.findIndex((line) => line.length > MAX.lineLength);
  if (long >= 0) {
    throw invalid(name, `line ${long + 1} is longer than ${formatCount(MAX.lineLength)} characters`);
  }
  // A spreadsheet may save a million rows of commas, which the parser passes over far faster as blank lines.
  const lines = saved.map((line) => (EMPTY_ROW.test(line) ? '' : line));
  const firstLine = lines.find(Boolean);
  if (firstLine === undefined) throw invalid(name, 'is empty');
  const header = findHeader(candidatesIn(lines, /^"?sep=(.)/i.exec(firstLine)?.[1]), firstLine);
  return readRows(lines.slice(header.line - 1), header, name);
}

function* candidatesIn(lines: readonly string[], declared?: string): Generator<Candidate> {
  let index = 0;
  for (const [place, text] of lines.entries()) {
    if (text === '') continue;
    // A heading may run over several lines.
    const start = lines
      .slice(place, place + MAX.titleLines)
      .join('\n')
      .slice(0, MAX.lineLength);
    for (const delimiter of declared ? [declared, ...DELIMITERS] : DELIMITERS) {
      yield { index, delimiter, line: place + 1, cells: firstRecord(start, delimiter) };
    }
    if (++index > MAX.titleLines) return;
  }
}

function firstRecord(text: string, delimiter: string): string[] {
  try {
    return parse(text, { ...CSV, delimiter, to: 1 }).at(0) ?? [];
  } catch (error) {
    if (error instanceof CsvError) return [];
    throw error;
  }
}

/** Reads from the header on, and stops at the first row too many. */
function readRows(lines: readonly string[], { line: headerLine, delimiter }: Candidate, name: string): Row[] {
  const rows: Row[] = [];
  let linesRead = 0;
  const nextLine = (): number => {
    while (lines[linesRead] === '') linesRead++;
    return headerLine + linesRead;
  };
  const unclosedQuote = (): Refusal =>
    invalid(name, `a quote (") in the row on line ${nextLine()} is never closed`);
  const addRow = (cells: string[], lastLine: number): string[] => {
    const line = nextLine();
    if (hasRunawayQuote(cells, lines.slice(linesRead, lastLine))) throw unclosedQuote();
    rows.push({ line, cells });
    linesRead = lastLine;
    return cells;
  };
  try {
    parse(lines.join('\n'), {
      ...CSV,
      delimiter,
      to: MAX.rows + 2,
      on_record: (cells, context) => addRow(cells, context.lines),
    });
  } catch (error) {
    throw error instanceof CsvError ? unclosedQuote() : error;
  }
  return rows;
}

/**
 * Whether a quote that was left open ran on to the opening quote of a later row. The parser then keeps both
 * quotes in the cell, which otherwise starts with one only if it was written doubled.
 */
function hasRunawayQuote(cells: readonly string[], lines: readonly string[]): boolean {
  const isSuspect = (cell: string): boolean => /^"[^"\n]*\n[^"]*"\s*\S/.test(cell);
  return lines.length > 1 && cells.some(isSuspect) && !lines.some((line) => line.includes('"""'));
}

function tooManyRows(name: string): Refusal {
  return new Refusal(ErrorCode.TooLarge, `A ${name} may have at most ${formatCount(MAX.rows)} rows.`);
}
