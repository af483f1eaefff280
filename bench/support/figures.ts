import { cpus } from 'node:os';
import { table, type TableCell } from '../../dist/platform/cli/terminal';

export function quantile(values: readonly number[], share: number): number {
  const sorted = [...values].sort((a, b) => a - b);
  return sorted[Math.min(sorted.length - 1, Math.floor(share * sorted.length))];
}

export function mean(values: readonly number[]): number {
  return values.reduce((sum, each) => sum + each, 0) / values.length;
}

export function median(values: readonly number[]): number {
  return quantile(values, 0.5);
}

/** Milliseconds. */
export async function timed(work: () => Promise<unknown>): Promise<number> {
  const startedAt = performance.now();
  await work();
  return performance.now() - startedAt;
}

export function print(header: readonly string[], rows: readonly (readonly TableCell[])[]): void {
  const round = (cell: TableCell): TableCell => {
    if (typeof cell === 'string') return cell;
    return cell >= 100 ? Math.round(cell) : Number(cell.toPrecision(3));
  };
  console.log(
    table(
      header,
      rows.map((row) => row.map(round)),
    ),
  );
}

export function printMachine(): void {
  console.log(`${cpus().length} × ${cpus()[0].model}, Node ${process.version}\n`);
}
