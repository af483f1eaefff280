import { lstat, readdir } from 'node:fs/promises';

export interface DiskUsage {
  /** Infinite if some of the folder is closed, or too deep to measure. */
  readonly bytes: number;
  /** The lengths of its files. */
  readonly sizes: ReadonlySet<number>;
}

/** An empty file takes up room too. */
const SMALLEST_BYTES = 4_096;
const SLASH = Buffer.from('/');

/** Measures a folder that a program may be changing, and stops once it has found more than `enough`. */
export async function diskUsage(root: string, enough = Infinity): Promise<DiskUsage> {
  const sizes = new Set<number>();
  let bytes = 0;
  const failed = ({ code }: NodeJS.ErrnoException): undefined => {
    if (code === 'EACCES' || code === 'ENAMETOOLONG') bytes = Infinity;
  };
  // Names stay as bytes, since they need not be UTF-8.
  const folders = [Buffer.from(root)];
  for (const folder of folders) {
    for (const name of (await readdir(folder, 'buffer').catch(failed)) ?? []) {
      if (bytes > enough) return { bytes, sizes };
      const entry = Buffer.concat([folder, SLASH, name]);
      const stats = await lstat(entry).catch(failed);
      if (!stats) continue;
      bytes += Math.max(stats.blocks * 512, SMALLEST_BYTES);
      if (stats.isDirectory()) folders.push(entry);
      else sizes.add(stats.size);
    }
  }
  return { bytes, sizes };
}
