import path from 'node:path';
import { text } from 'node:stream/consumers';
import { SaxesParser } from 'saxes';
import { isFile } from '../archive/entry';
import { openZip, writeZip } from '../archive/zip';
import { ErrorCode, messageOf, Refusal } from '../errors';
import { formatCount } from '../limits';
import { excerpt } from './excerpt';
import type { Worksheet } from './table';

/** The XML files of a workbook, by their paths. */
type Parts = ReadonlyMap<string, string>;
type Attributes = Partial<Record<string, string>>;

/** Both count from 1. */
interface Address {
  readonly row: number;
  readonly column: number;
}

/** What the library leaves out. */
interface Survey {
  /** The corners of each range of merged cells. */
  readonly merges: Address[][];
  readonly errors: Address[];
  /** Numbers that are shown with leading zeros, and their widths. */
  readonly padded: [Address, number][];
}

const MAX = { megabytes: 64, parts: 1_000, cells: 5_000_000, sheetRows: 2 ** 20 } as const;
const WORKBOOK = 'xl/workbook.xml';
const ADVICE = 'Open it in your spreadsheet program, and save it as .xlsx or CSV.';

/** Reads the first sheet that is not hidden, with each cell as text. */
export async function readWorksheet(bytes: Buffer): Promise<Worksheet> {
  if (bytes.toString('latin1', 0, 2) !== 'PK') {
    throw unreadable('is an old Office document (.xls), or a workbook with a password');
  }
  try {
    const parts = await readParts(bytes);
    const { number, name, xml } = firstVisibleSheet(parts);
    const { merges, errors, padded } = surveySheet(xml, zeroPaddings(parts));
    const { readSheet } = await import('read-excel-file/node');
    // The library trusts a zip's sizes, so it gets one that is made of the parts that were checked.
    const values = await readSheet(await writeZip(parts), number, { trim: false });
    const grid = values.map((row) => row.map(cellText));
    for (const cell of errors) edit(grid, cell, () => '#N/A');
    for (const [cell, digits] of padded) {
      edit(grid, cell, (id) => id.replace(/^\d+$/, id.padStart(digits, '0')));
    }
    for (const [first, last] of merges) fillDown(grid, first, last);
    const rows = grid.map((cells, index) => ({ line: index + 1, cells }));
    return { sheet: name, rows: rows.filter(({ cells }) => cells.some((cell) => cell.trim() !== '')) };
  } catch (error) {
    throw error instanceof Refusal
      ? error
      : unreadable(`is a damaged workbook (${excerpt(messageOf(error))})`);
  }
}

function unreadable(reason: string): Refusal {
  return new Refusal(ErrorCode.InvalidInput, `The file ${reason}. ${ADVICE}`);
}

function tooLarge(reason: string): Refusal {
  return new Refusal(ErrorCode.TooLarge, `The workbook ${reason}. Copy what is needed into a new one.`);
}

async function readParts(bytes: Buffer): Promise<Parts> {
  const files = (await openZip(bytes)).entries
    .filter(isFile)
    .filter((file) => /\.(xml|rels)$/.test(file.path));
  if (!files.some((file) => file.path === WORKBOOK)) {
    throw unreadable('is no .xlsx workbook, but a zip archive or another kind of document (.ods, .numbers)');
  }
  if (files.length > MAX.parts) throw tooLarge(`has more than ${formatCount(MAX.parts)} parts`);
  if (files.reduce((sum, { size }) => sum + size, 0) > MAX.megabytes * 2 ** 20) {
    throw tooLarge(`unpacks to more than ${MAX.megabytes} MB`);
  }
  const parts = new Map<string, string>();
  for (const file of files) parts.set(file.path, await text(await file.open()));
  return parts;
}

/** Visits each opening tag, by its name without a prefix. */
function forEachTag(xml: string, visit: (tag: string, attributes: Attributes) => void): void {
  const parser = new SaxesParser({ position: false, xmlns: false } as const);
  parser.on('opentag', ({ name, attributes }) => visit(name.slice(name.indexOf(':') + 1), attributes));
  parser.write(xml).close();
}

function tagsIn(xml: string | undefined, wanted: string): Attributes[] {
  const found: Attributes[] = [];
  forEachTag(xml ?? '', (tag, attributes) => tag === wanted && found.push(attributes));
  return found;
}

/** The library does not say which sheets are hidden. */
function firstVisibleSheet(parts: Parts): { number: number; name: string; xml: string } {
  const sheets = tagsIn(parts.get(WORKBOOK), 'sheet');
  const index = sheets.findIndex(({ state = 'visible' }) => state === 'visible');
  if (index < 0) throw new Error('it has no sheet');
  const id = Object.entries(sheets[index]).find(([key]) => key.endsWith(':id'))?.[1];
  const links = tagsIn(parts.get('xl/_rels/workbook.xml.rels'), 'Relationship');
  const target = path.posix.resolve('/xl', links.findLast(({ Id }) => Id === id)?.Target ?? '');
  return { number: index + 1, name: sheets[index].name ?? '', xml: parts.get(target.slice(1)) ?? '' };
}

/** For each style, the width to which a format such as `0000000` pads a student number, or else 0. */
function zeroPaddings(parts: Parts): number[] {
  const formats = new Map<string | undefined, string>();
  let widths: number[] = [];
  forEachTag(parts.get('xl/styles.xml') ?? '<none/>', (tag, { numFmtId, formatCode = '' }) => {
    if (tag === 'numFmt') formats.set(numFmtId, formatCode);
    if (tag === 'cellXfs') widths = [];
    if (tag === 'xf') widths.push(/^0{2,30}$/.exec(formats.get(numFmtId) ?? '')?.[0].length ?? 0);
  });
  return widths;
}

/** It also bounds the sheet's size, as the library fills in every cell up to the furthest value. */
function surveySheet(xml: string, paddings: readonly number[]): Survey {
  const { merges, errors, padded }: Survey = { merges: [], errors: [], padded: [] };
  let [cell, rows, columns, lastRow] = ['A1', 0, 0, 0];
  let address = addressOf(cell);
  forEachTag(xml, (tag, { r, ref = '', t: type = 'n', s: style = '0' }) => {
    if (tag === 'mergeCell') merges.push(ref.split(':').map(addressOf));
    if (tag === 'row') lastRow = r === undefined ? lastRow + 1 : Number(r);
    if (tag === 'c') {
      cell = r ?? cell;
      address = addressOf(cell);
      lastRow = Math.max(lastRow, address.row);
      if (type === 'e') errors.push(address);
      if (type === 'n' && paddings[Number(style)] > 0) padded.push([address, paddings[Number(style)]]);
    }
    if (tag === 'v' || tag === 'is') [rows, columns] = [lastRow, Math.max(columns, address.column)];
    if (lastRow > MAX.sheetRows || rows * columns > MAX.cells) {
      throw tooLarge(`has more than ${formatCount(MAX.cells)} cells, counting the empty ones up to ${cell}`);
    }
  });
  if (merges.reduce((sum, [first, last = first]) => sum + Math.max(0, last.row - first.row), 0) > MAX.cells) {
    throw tooLarge(`has more than ${formatCount(MAX.cells)} merged cells`);
  }
  return { merges, errors, padded };
}

function addressOf(name: string): Address {
  const match = /^([A-Z]{1,3})(\d{1,7})$/.exec(name);
  if (!match) throw new Error(`no cell is named ${name}`);
  const column = [...match[1]].reduce((sum, letter) => sum * 26 + parseInt(letter, 36) - 9, 0);
  return { row: Number(match[2]), column };
}

function edit(grid: string[][], { row, column }: Address, change: (cell: string) => string): void {
  const cell = grid.at(row - 1)?.at(column - 1);
  if (cell !== undefined) grid[row - 1][column - 1] = change(cell);
}

/** A cell that is merged down several rows, such as a group's name, counts for each of them. */
function fillDown(grid: string[][], { row, column }: Address, last?: Address): void {
  const value = grid.at(row - 1)?.at(column - 1);
  if (value) for (const cells of grid.slice(row, last?.row ?? row)) cells[column - 1] = value;
}

function cellText(value: unknown): string {
  if (typeof value === 'string') return value.replace(/\r\n?/g, '\n');
  if (typeof value === 'boolean') return value ? 'TRUE' : 'FALSE';
  if (typeof value === 'number') return numberText(value);
  if (!(value instanceof Date) || Number.isNaN(value.getTime())) return '';
  // A date is kept as a fraction of days, which may fall a moment short of its second.
  const time = new Date(Math.round(value.getTime() / 1000) * 1000).toISOString();
  return time.replace(/(T00:00:00)?\.000Z$/, '').replace('T', ' ');
}

/** A spreadsheet keeps 15 digits. A longer number has lost some, so it is written in a form that no id has. */
function numberText(value: number): string {
  return Math.abs(value) >= 1e15
    ? value.toExponential().toUpperCase()
    : String(Number(value.toPrecision(15)));
}
