import { readFileSync } from 'node:fs';
import path from 'node:path';

export function readProgram(name: string) {
  return readFileSync(path.join(__dirname, 'programs', name), 'utf8');
}

export const PLAIN = readProgram('plain.c');

/** `source` with each piece of text swapped for the next. A piece that is not there fails the test. */
export function edited(source: string, ...swaps: [string, string][]) {
  return swaps.reduce((text, [from, to]) => {
    if (!text.includes(from)) throw new Error(`The program has no "${from}".`);
    return text.replace(from, () => to);
  }, source);
}

/** `source` with `code` as the first thing that the function does. */
export function startingWith(source: string, name: string, code: string) {
  const header = new RegExp(`^\\w+ ${name}\\(.*\\{`, 'm').exec(source)?.[0] ?? name + ' {';
  return edited(source, [header, `${header} ${code}`]);
}
