import { spawnSync } from 'node:child_process';
import { chown, mkdtemp, realpath } from 'node:fs/promises';
import { tmpdir } from 'node:os';
import path from 'node:path';
import { isWithin } from '../paths';
import type { Confinement } from './confinement';
import { diskUsage } from './disk-usage';
import { onShutdown } from './shutdown';

interface ScratchFolder {
  readonly path: string;
  /** Measured only for a sandbox, which limits what is added. */
  readonly bytesAtStart: number;
}

const lent = new Map<string, ScratchFolder>();

/** The scratch folder that holds `place`, if one does. */
export function scratchFolderOf(place: string): ScratchFolder | undefined {
  return [...lent.values()].find((folder) => isWithin(folder.path, place));
}

/**
 * Lends `work` a new folder that only the confined user may enter, and removes it afterwards.
 * `fill` runs before that user may enter, so no program of theirs can put a link in its way.
 */
export async function withScratchFolder<T>(
  { user, sandbox }: Confinement,
  work: (folder: string) => Promise<T>,
  fill?: (folder: string) => Promise<void>,
): Promise<T> {
  const folder = await mkdtemp(path.join(await realpath(tmpdir()), 'gridref-'));
  const cancelCleanUp = onShutdown(() => remove(folder));
  try {
    await fill?.(folder);
    lent.set(folder, { path: folder, bytesAtStart: sandbox ? (await diskUsage(folder)).bytes : 0 });
    if (user) await chown(folder, user.uid, user.gid);
    return await work(folder);
  } finally {
    lent.delete(folder);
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
