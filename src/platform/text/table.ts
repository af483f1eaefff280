import { CsvError, type Options, parse } from 'csv-parse/sync';
import { ErrorCode, invalid, Refusal } from '../errors';
import { formatCount } from '../limits';

export interface Row {
  readonly line: number;
  /** As written, padding and all. */
  readonly cells: readonly string[];
}

export interface Table {
  readonly header: Row;
  readonly rows: readonly Row[];
}

/** One of the first lines, as it reads with one of the delimiters. */
export interface Candidate extends Row {
  /** Its place among the lines that are not empty. */
  readonly index: number;
  readonly delimiter: string;
}

export interface TableKind {
  /** What errors call the file, such as "roster". */
  readonly name: string;
  /** Picks the header, or refuses the file. */
  readonly findHeader: (candidates: Iterable<Candidate>, firstLine: string) => Candidate;
}

interface Line {
  readonly number: number;
  readonly offset: number;
  readonly text: string;
}

const MAX = { rows: 50_000, lines: 500_000, lineLength: 100_000, titleLines: 50 } as const;
const DELIMITERS = [',', ';', '\t', '|'];
const EMPTY_ROW = /^(?:[\s,;|]|"")*$/;

/** Quotes inside a cell are text, as in `="007"` or a nickname. */
const CSV: Options = {
  record_delimiter: '\n',
  relax_quotes: true,
  relax_column_count: true,
  skip_empty_lines: true,
  ltrim: true,
};

/** Finds the header, under any title, and the rows below it. The header shows which delimiter is in use. */
export function readTable(text: string, { name, findHeader }: TableKind): Table {
  const lines = filledLines(text, name);
  if (lines.length === 0) throw invalid(name, 'is empty');
  const { index, delimiter } = findHeader(candidatesIn(lines.slice(0, MAX.titleLines + 1)), lines[0].text);
  const [header, ...rows] = readRows(text, lines.slice(index), delimiter, name);
  return { header, rows };
}

/** A spreadsheet may save a million empty rows, so they go before the parser sees them. */
function filledLines(text: string, name: string): Line[] {
  const lines: Line[] = [];
  for (let offset = 0, number = 1; offset < text.length; number++) {
    const lineEnd = text.indexOf('\n', offset);
    const line = text.slice(offset, lineEnd < 0 ? text.length : lineEnd);
    if (line.length > MAX.lineLength) {
      throw invalid(name, `line ${number} is longer than ${formatCount(MAX.lineLength)} characters`);
    }
    if (line !== '' && !EMPTY_ROW.test(line)) lines.push({ number, offset, text: line });
    if (lines.length > MAX.lines) throw tooManyRows(name);
    offset += line.length + 1;
  }
  return lines;
}

function* candidatesIn(lines: readonly Line[]): Generator<Candidate> {
  const declared = /^"?sep=(.)/i.exec(lines[0].text)?.[1];
  let rest = joinLines(lines).slice(0, MAX.lineLength);
  for (const [index, { number, text }] of lines.entries()) {
    for (const delimiter of declared ? [declared, ...DELIMITERS] : DELIMITERS) {
      yield { index, delimiter, line: number, cells: firstRecord(rest, delimiter) };
    }
    rest = rest.slice(text.length + 1);
  }
}

function joinLines(lines: readonly Line[]): string {
  return lines.map(({ text }) => text).join('\n');
}

function firstRecord(text: string, delimiter: string): string[] {
  try {
    return parse(text, { ...CSV, delimiter, to: 1 }).at(0) ?? [];
  } catch (error) {
    if (error instanceof CsvError) return [];
    throw error;
  }
}

function readRows(text: string, lines: readonly Line[], delimiter: string, name: string): Row[] {
  const rows: Row[] = [];
  let linesRead = 0;
  const addRow = (cells: string[], lastLine: number): null => {
    if (hasRunawayQuote(cells, lines.slice(linesRead, lastLine))) throw unclosedQuote(lines[linesRead], name);
    const [first, last] = [lines[linesRead], lines[lastLine - 1]];
    // Empty lines inside a quoted cell belong to it.
    const whole =
      last.number - first.number < lastLine - linesRead
        ? cells
        : firstRecord(text.slice(first.offset, last.offset + last.text.length), delimiter);
    if (rows.push({ line: first.number, cells: whole }) > MAX.rows + 1) throw tooManyRows(name);
    linesRead = lastLine;
    return null;
  };
  try {
    parse(joinLines(lines), {
      ...CSV,
      delimiter,
      on_record: (cells, context) => addRow(cells, context.lines),
    });
  } catch (error) {
    throw error instanceof CsvError ? unclosedQuote(lines[linesRead], name) : error;
  }
  return rows;
}

/**
 * Whether a quote that was left open ran on to the opening quote of a later row. The parser then keeps both
 * quotes in the cell, which otherwise starts with one only if it was written doubled.
 */
function hasRunawayQuote(cells: readonly string[], lines: readonly Line[]): boolean {
  const isSuspect = (cell: string): boolean => /^"[^"\n]*\n[^"]*"\s*\S/.test(cell);
  return lines.length > 1 && cells.some(isSuspect) && !lines.some(({ text }) => text.includes('"""'));
}

function unclosedQuote({ number }: Line, name: string): Refusal {
  return invalid(name, `a quote (") in the row on line ${number} is never closed`);
}

function tooManyRows(name: string): Refusal {
  return new Refusal(ErrorCode.TooLarge, `A ${name} may have at most ${formatCount(MAX.rows)} rows.`);
}
