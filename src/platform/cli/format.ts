import { formatCount } from '../limits';
import { print, table, type TableCell } from './terminal';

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
