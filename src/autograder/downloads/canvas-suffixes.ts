import { text } from 'node:stream/consumers';
import { type Entry, isFile } from '../../platform/archive/entry';

const SUFFIX = /(?<=.)-[1-9]\d?(?=(\.[^.]*)?$)/;
const MAX_BYTES_SEARCHED = 1024 * 1024;

/**
 * Canvas turns a second upload of `game.h` into `game-1.h`, and this turns it back. As `task-1.c` may be the real
 * name, a file keeps it if the command or a file of the hand-in uses it, or if it is one of a numbered series whose
 * plain name nothing uses. `entries` has the newest first.
 */
export async function withoutCanvasSuffixes(entries: readonly Entry[], command: string): Promise<Entry[]> {
  const plainName = ({ path }: Entry): string => path.replace(SUFFIX, '');
  if (entries.every((entry) => plainName(entry) === entry.path)) return [...entries];

  const texts = [command];
  for (const file of entries.filter(isFile)) {
    if (file.size <= MAX_BYTES_SEARCHED) texts.push(await text(await file.open()));
  }
  const isUsed = (name: string): boolean => texts.some((one) => one.includes(name));
  const taken = new Set(entries.map(({ path }) => path));
  return entries.map((entry) => {
    const plain = plainName(entry);
    const isSeries = entries.some((other) => other !== entry && plainName(other) === plain);
    if (taken.has(plain) || isUsed(entry.path) || (isSeries && !isUsed(plain))) return entry;
    taken.add(plain);
    return { ...entry, path: plain };
  });
}
