import { spawnSync } from 'node:child_process';
import { chown, mkdtemp, realpath } from 'node:fs/promises';
import { tmpdir } from 'node:os';
import path from 'node:path';
import { onShutdown } from './shutdown';
import type { RunAs } from './users';

/**
 * Lends `work` a new folder that only `owner` may enter, and removes it afterwards.
 * `fill` runs before the owner may enter, so no program of theirs can put a link in its way.
 */
export async function withScratchFolder<T>(
  owner: RunAs | undefined,
  work: (folder: string) => Promise<T>,
  fill?: (folder: string) => Promise<void>,
): Promise<T> {
  const folder = await mkdtemp(path.join(await realpath(tmpdir()), 'gridref-'));
  const cancelCleanUp = onShutdown(() => remove(folder));
  try {
    await fill?.(folder);
    if (owner) await chown(folder, owner.uid, owner.gid);
    return await work(folder);
  } finally {
    cancelCleanUp();
    remove(folder);
  }
}

/** Unlike Node's own, `rm` copes with any depth, and with a folder that turns into a link under it. */
function remove(folder: string): void {
  const isRemoved = (): boolean => spawnSync('/bin/rm', ['-rf', folder], { stdio: 'ignore' }).status === 0;
  if (isRemoved() || process.getuid?.() === 0) return;
  // A program may have taken the write permission off its own folders.
  spawnSync('/bin/chmod', ['-R', 'u+rwx', folder], { stdio: 'ignore' });
  isRemoved();
}
