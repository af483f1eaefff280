import { closeSync, fsyncSync, openSync } from 'node:fs';
import path from 'node:path';

/** Returns once the file and its name would outlast a power cut. */
export function syncFile(file: string): void {
  sync(file, 'r+');
  // A new name is on disk only once its folder is. Windows cannot sync a folder.
  if (process.platform !== 'win32') sync(path.dirname(file), 'r');
}

function sync(file: string, flags: string): void {
  const descriptor = openSync(file, flags);
  try {
    fsyncSync(descriptor);
  } finally {
    closeSync(descriptor);
  }
}
