import { formatCount } from '../limits';

/** Keeps users' text from moving the cursor or changing the terminal's state. */
export function printable(text: string): string {
  return text.replace(/[^\P{Cc}\n\t]/gu, '\uFFFD');
}

export function print(line: string): void {
  process.stdout.write(`${printable(line)}\n`);
}

/** Remarks go to standard error, so that standard output can be piped on. */
export function printError(line: string): void {
  process.stderr.write(`${printable(line)}\n`);
}

export type TableCell = string | number;

/** Aligned columns, with numbers to the right. */
export function table(header: readonly string[], rows: readonly (readonly TableCell[])[]): string {
  const textOf = (cell: TableCell): string => printable(String(cell)).replace(/\s/g, ' ');
  const widths = header.map((title, col) =>
    rows.reduce((widest, row) => Math.max(widest, textOf(row[col]).length), title.length),
  );
  const isNumeric = header.map((_, col) => rows.some((row) => typeof row[col] === 'number'));
  const align = (cell: TableCell, col: number): string =>
    isNumeric[col] ? textOf(cell).padStart(widths[col]) : textOf(cell).padEnd(widths[col]);
  return [header, ...rows].map((row) => `${row.map(align).join('  ').trimEnd()}\n`).join('');
}

const REDRAW_MS = 100;
const LOG_LINE_MS = 2_000;

/** Progress on standard error: one line redrawn at a terminal, and now and then a new line in a log. */
export class Progress {
  private shownAt = performance.now();

  constructor(private readonly label: string) {}

  update(done: number, total: number): void {
    const { isTTY } = process.stderr;
    if (performance.now() - this.shownAt < (isTTY ? REDRAW_MS : LOG_LINE_MS)) return;
    this.shownAt = performance.now();
    const line = `${printable(this.label)}: ${done} of ${total}`;
    process.stderr.write(isTTY ? `\r\x1b[K${line}` : `${line}\n`);
  }

  clear(): void {
    if (process.stderr.isTTY) process.stderr.write('\r\x1b[K');
  }
}

export function counted(count: number, noun: string): string {
  return `${formatCount(count)} ${noun}${count === 1 ? '' : 's'}`;
}

/** In this machine's zone, and in a form that the commands take back: `2027-03-01 09:00:00 +13:00`. */
export function localTime(time: number | string): string {
  const date = new Date(time);
  const minutesAhead = -date.getTimezoneOffset();
  const clock = new Date(date.getTime() + 60_000 * minutesAhead).toISOString();
  const offset = new Date(60_000 * Math.abs(minutesAhead)).toISOString().slice(11, 16);
  return `${clock.slice(0, 10)} ${clock.slice(11, 19)} ${minutesAhead < 0 ? '-' : '+'}${offset}`;
}

export function indented(text: string): string {
  return text.replace(/^(?=.)/gm, '  ');
}

export function printTable(header: readonly string[], rows: readonly (readonly TableCell[])[]): void {
  print(table(header, rows).trimEnd());
}

/** Labelled values, one a line. */
export function printFields(facts: readonly (readonly [label: string, value: string])[]): void {
  const width = Math.max(...facts.map(([label]) => label.length));
  for (const [label, value] of facts) print(`${label.padEnd(width)}  ${value}`);
}
