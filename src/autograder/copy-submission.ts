import { chmod, copyFile, lchown, lstat, mkdir, readdir, realpath, symlink } from 'node:fs/promises';
import path from 'node:path';
import { formatCount } from '../platform/limits';
import type { Confinement } from '../platform/process/confinement';

const MAX_FILES = 100_000;
const MAX_MEGABYTES = 1_024;

/**
 * Copies a submission's files into an empty folder, and gives them to the confined user. Returns what it left out:
 * links that lead out of the submission or nowhere, and devices, pipes and sockets. What a sandbox hides goes unnamed.
 */
export async function copySubmission(
  submission: string,
  copy: string,
  { user: owner, sandbox }: Confinement,
): Promise<string[]> {
  if ((await lstat(submission)).isSymbolicLink()) throw new Error('it is a link, and links are not followed');
  const root = await realpath(submission);
  const leftOut: string[] = [];
  const folders = ['.'];
  let files = 0;
  let bytes = 0;
  for (const folder of folders) {
    for (const name of await readdir(path.join(root, folder))) {
      const entry = path.join(folder, name);
      const [from, to] = [path.join(root, entry), path.join(copy, entry)];
      if (from === copy || sandbox?.hidden.includes(from)) continue;
      const stats = await lstat(from);
      requireWithinLimits(++files, (bytes += stats.size));
      const target = stats.isSymbolicLink() ? await targetWithin(root, from) : undefined;
      if (stats.isDirectory()) {
        await mkdir(to);
        folders.push(entry);
      } else if (stats.isFile()) {
        await copyFile(from, to);
        await chmod(to, (stats.mode & 0o777) | 0o600);
      } else if (target !== undefined) {
        await symlink(target, to);
      } else {
        leftOut.push(entry);
        continue;
      }
      if (owner) await lchown(to, owner.uid, owner.gid);
    }
  }
  return leftOut;
}

function requireWithinLimits(files: number, bytes: number): void {
  if (files > MAX_FILES) throw new Error(`it holds more than ${formatCount(MAX_FILES)} files`);
  if (bytes > MAX_MEGABYTES * 2 ** 20) throw new Error(`it is larger than ${formatCount(MAX_MEGABYTES)} MB`);
}

/** Where a link finally leads, relative to the link, if that is inside `root`. */
async function targetWithin(root: string, link: string): Promise<string | undefined> {
  const target = await realpath(link).catch(() => '');
  if (!(target + path.sep).startsWith(root + path.sep)) return undefined;
  return path.relative(path.dirname(link), target) || '.';
}
