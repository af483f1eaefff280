import { lstatSync, type Stats } from 'node:fs';
import { readdir } from 'node:fs/promises';
import { setImmediate } from 'node:timers/promises';
import { codeOf } from '../errors';

export interface DiskUsage {
  /** Infinite if some of the folder is closed, or too deep to measure. */
  readonly bytes: number;
  /** The lengths of its files. */
  readonly sizes: ReadonlySet<number>;
}

/** An empty file takes up room too. */
const SMALLEST_BYTES = 4_096;
/** Files are looked at in this thread, as to hand each to another costs far more. */
const FILES_PER_TURN = 200;
const SLASH = Buffer.from('/');

/** Measures a folder that a program may be changing, and stops once it has found more than `enough`. */
export async function diskUsage(root: string, enough = Infinity): Promise<DiskUsage> {
  const sizes = new Set<number>();
  let bytes = 0;
  let files = 0;
  const failed = (error: unknown): undefined => {
    if (['EACCES', 'ENAMETOOLONG'].includes(codeOf(error))) bytes = Infinity;
  };
  const statsOf = (file: Buffer): Stats | undefined => {
    try {
      return lstatSync(file);
    } catch (error) {
      failed(error);
      return undefined;
    }
  };
  // Names stay as bytes, since they need not be UTF-8.
  const folders = [Buffer.from(root)];
  for (const folder of folders) {
    for (const name of (await readdir(folder, 'buffer').catch(failed)) ?? []) {
      if (bytes > enough) return { bytes, sizes };
      const entry = Buffer.concat([folder, SLASH, name]);
      if (++files % FILES_PER_TURN === 0) await setImmediate();
      const stats = statsOf(entry);
      if (!stats) continue;
      bytes += Math.max(stats.blocks * 512, SMALLEST_BYTES);
      if (stats.isDirectory()) folders.push(entry);
      else sizes.add(stats.size);
    }
  }
  return { bytes, sizes };
}
