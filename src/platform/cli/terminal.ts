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
