import { createHash, type Hash } from 'node:crypto';
import { lchown, mkdir, open, symlink } from 'node:fs/promises';
import path from 'node:path';
import { type Entry, type FileEntry, isFile, leavesFolder } from '../platform/archive/entry';
import { walkFolder } from '../platform/archive/folder';
import { plainCause } from '../platform/cli/files';
import { codeOf, invalid } from '../platform/errors';
import { formatCount } from '../platform/limits';
import { isWithin } from '../platform/paths';
import type { Confinement } from '../platform/process/confinement';
import { scratchFolderOf, withScratchFolder } from '../platform/process/scratch';
import type { MarkingContext } from './reports/result';

export interface Copy {
  /** Changes with any name, permission or content. */
  readonly digest: string;
  /** Sentences that name what was left out. */
  readonly omissions: readonly string[];
}

const MAX_FILES = 100_000;
const MAX_MEGABYTES = 1_024;
const MAX_NAMED = 10;
/** How the disk refuses a name that is taken, too long or impossible. */
const BAD_NAME = /^(EEXIST|ENOTDIR|ENAMETOOLONG|EILSEQ|EINVAL|ERR_INVALID_ARG_VALUE)$/;

/** Copies a folder's files into an empty one, apart from those that a sandbox hides. */
export async function copySubmission(folder: string, copy: string, confinement: Confinement): Promise<Copy> {
  const hidden = [copy, ...(confinement.sandbox?.hidden ?? [])];
  return writeFiles(await listFiles(folder, hidden), copy, confinement);
}

/** All that a folder holds, if that is within the limits. `passOver` holds real paths. */
export async function listFiles(folder: string | Buffer, passOver: readonly string[] = []): Promise<Entry[]> {
  const entries: Entry[] = [];
  let bytes = 0;
  for await (const entry of walkFolder(folder, passOver)) {
    requireWithinLimits(entries.push(entry), (bytes += isFile(entry) ? entry.size : 0));
  }
  return entries;
}

export function requireWithinLimits(files: number, bytes: number): void {
  if (files > MAX_FILES) throw new Error(`it holds more than ${formatCount(MAX_FILES)} files`);
  if (bytes > MAX_MEGABYTES * 2 ** 20) throw new Error(`it is larger than ${formatCount(MAX_MEGABYTES)} MB`);
}

/** Writes a submission into an empty folder, and gives it to the confined user. */
export async function writeFiles(
  entries: readonly Entry[],
  copy: string,
  { user }: Confinement,
): Promise<Copy> {
  requireWithinLimits(
    entries.length,
    entries.filter(isFile).reduce((sum, { size }) => sum + size, 0),
  );
  const hash = createHash('sha256');
  const folders = new Set(['.']);
  const giveAway = async (name: string): Promise<void> =>
    user && lchown(path.join(copy, name), user.uid, user.gid);
  // Only a folder that was made here is entered, so nothing is written through a link.
  const makeFolder = async (name: string): Promise<void> => {
    if (folders.has(name)) return;
    await makeFolder(path.dirname(name));
    await mkdir(path.join(copy, name));
    folders.add(name);
    await giveAway(name);
  };
  const write = async (entry: Entry): Promise<void> => {
    if (entry.kind === 'folder') return makeFolder(entry.path);
    await makeFolder(path.dirname(entry.path));
    if (entry.kind === 'link') await symlink(entry.target, path.join(copy, entry.path));
    if (entry.kind === 'file') await writeContent(entry, path.join(copy, entry.path), hash);
    return giveAway(entry.path);
  };

  const leftOut: Record<'special' | 'stray' | 'badName', string[]> = { special: [], stray: [], badName: [] };
  for (const entry of entries) {
    hash.update(JSON.stringify(entry));
    if (entry.kind === 'special') leftOut.special.push(entry.path);
    else if (leavesFolder(entry)) leftOut.stray.push(entry.path);
    else {
      await write(entry).catch((error: unknown) => {
        if (!BAD_NAME.test(codeOf(error))) throw new Error(`cannot copy ${entry.path}: ${plainCause(error)}`);
        leftOut.badName.push(entry.path);
      });
    }
  }
  const omissions = [
    ...naming('Links and special files left out', leftOut.special),
    ...naming('Left out for leading out of the submission', leftOut.stray),
    ...naming('Left out for a repeated or unusable name', leftOut.badName),
  ];
  return { digest: hash.digest('hex'), omissions };
}

async function writeContent(entry: FileEntry, to: string, hash: Hash): Promise<void> {
  const file = await open(to, 'wx');
  try {
    await file.chmod(entry.mode | 0o600);
    const chunks: AsyncIterable<Buffer> = await entry.open();
    for await (const chunk of chunks) {
      hash.update(chunk);
      await file.appendFile(chunk);
    }
  } finally {
    await file.close();
  }
}

/** A sentence that lists the first few names, or none if there are no names. */
export function naming(opening: string, names: readonly string[]): string[] {
  const more = names.length > MAX_NAMED ? ` and ${formatCount(names.length - MAX_NAMED)} more` : '';
  return names.length === 0 ? [] : [`${opening}: ${names.slice(0, MAX_NAMED).join(', ')}${more}.`];
}

type Program = MarkingContext & { readonly command: readonly string[] };

/** For a command that runs in the student's folder. A sandbox gets a scratch copy, unless it is one already. */
export function inOwnFolder<P extends Program, T>(program: P, work: (program: P) => Promise<T>): Promise<T> {
  const { cwd, command, confinement } = program;
  if (!confinement.sandbox || scratchFolderOf(cwd)) return work(program);
  const inCopy = (copy: string, word: string): string =>
    path.isAbsolute(word) && isWithin(cwd, word) ? path.join(copy, path.relative(cwd, word)) : word;
  return withScratchFolder(
    confinement,
    (copy) => work({ ...program, cwd: copy, command: command.map((word) => inCopy(copy, word)) }),
    async (copy) => {
      await copySubmission(cwd, copy, confinement).catch((error: unknown) => {
        throw invalid('--sandbox', `cannot copy the program's folder, ${cwd}: ${plainCause(error)}`);
      });
    },
  );
}
