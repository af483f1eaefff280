import { CsvError, type Options, parse } from 'csv-parse/sync';
import { ErrorCode, invalid, Refusal } from '../../../platform/errors';
import { formatCount } from '../../../platform/limits';
import { excerpt } from '../../../platform/text/excerpt';
import { type Heading, headingOf, ID_HEADINGS, NAME_HEADINGS } from './headings';

export interface Row {
  readonly line: number;
  /** As written, padding and all. */
  readonly cells: readonly string[];
}

export interface Table {
  readonly header: Row;
  readonly rows: readonly Row[];
}

interface Line {
  readonly number: number;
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
export function readTable(text: string): Table {
  const lines = filledLines(text);
  if (lines.length === 0) throw invalid('roster', 'is empty');
  const { index, delimiter } = findHeader(lines.slice(0, MAX.titleLines + 1));
  const [header, ...rows] = readRows(lines.slice(index), delimiter);
  return { header, rows };
}

/** A spreadsheet may save a million empty rows, so they go before the parser sees them. */
function filledLines(text: string): Line[] {
  const lines: Line[] = [];
  for (let offset = 0, number = 1; offset < text.length; number++) {
    const lineEnd = text.indexOf('\n', offset);
    const line = text.slice(offset, lineEnd < 0 ? text.length : lineEnd);
    if (line.length > MAX.lineLength) {
      throw invalid('roster', `line ${number} is longer than ${formatCount(MAX.lineLength)} characters`);
    }
    if (line !== '' && !EMPTY_ROW.test(line)) lines.push({ number, text: line });
    if (lines.length > MAX.lines) throw tooManyRows();
    offset += line.length + 1;
  }
  return lines;
}

function findHeader(lines: readonly Line[]): { index: number; delimiter: string } {
  const declared = /^"?sep=(.)/i.exec(lines[0].text)?.[1];
  let nearMiss: string | undefined;
  let rest = joinLines(lines).slice(0, MAX.lineLength);
  for (const [index, { number, text }] of lines.entries()) {
    for (const delimiter of declared ? [declared, ...DELIMITERS] : DELIMITERS) {
      const headings = firstRecord(rest, delimiter).map(headingOf);
      const has = (wanted: readonly Heading[]): boolean => wanted.some((one) => headings.includes(one));
      if (has(NAME_HEADINGS) && has(ID_HEADINGS)) return { index, delimiter };
      if (has(NAME_HEADINGS)) {
        nearMiss ??= `the header on line ${number} has no Email or Student number column`;
      }
      if (has(ID_HEADINGS)) nearMiss ??= `the header on line ${number} has no Name column`;
    }
    rest = rest.slice(text.length + 1);
  }
  const noHeader = `has no header (it starts ${excerpt(lines[0].text)})`;
  throw invalid('roster', `${nearMiss ?? noHeader}; head the columns Name, and Email or Student number`);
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

function readRows(lines: readonly Line[], delimiter: string): Row[] {
  const rows: Row[] = [];
  let linesRead = 0;
  const addRow = (cells: string[], lastLine: number): null => {
    if (hasRunawayQuote(cells, lines.slice(linesRead, lastLine))) throw unclosedQuote(lines[linesRead]);
    if (rows.push({ line: lines[linesRead].number, cells }) > MAX.rows + 1) throw tooManyRows();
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
    throw error instanceof CsvError ? unclosedQuote(lines[linesRead]) : error;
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

function unclosedQuote({ number }: Line): Refusal {
  return invalid('roster', `a quote (") in the row on line ${number} is never closed`);
}

function tooManyRows(): Refusal {
  return new Refusal(ErrorCode.TooLarge, `A roster may have at most ${formatCount(MAX.rows)} rows.`);
}
