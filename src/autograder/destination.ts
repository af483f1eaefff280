import { randomUUID } from 'node:crypto';
import { access, constants, lstat, mkdir, realpath, rename, rm, writeFile } from 'node:fs/promises';
import path from 'node:path';
import { plainCause, writeResult } from '../platform/cli/files';
import { ErrorCode, Refusal } from '../platform/errors';

export type ReportWriter = (report: string | Uint8Array) => Promise<void>;

/**
 * Makes sure now that a report can be written to `out`, and gives the function that writes it later.
 * By then a student's program may have put anything there, so that is replaced and never written through.
 */
export async function openDestination(out: string | undefined): Promise<ReportWriter> {
  if (out === undefined) return (report) => writeResult(report);
  if (/^\/dev\/(null|stdout|stderr|tty|fd\/\d+)$/.test(out)) {
    await refusingFailure(out, () => access(out, constants.W_OK));
    return (report) => writeResult(report, out);
  }
  const file = await refusingFailure(out, () => writablePath(out));
  return (report) => refusingFailure(out, () => replaceFile(file, report));
}

async function writablePath(out: string): Promise<string> {
  const file = path.join(await realpath(path.dirname(out)), path.basename(out));
  if (out.endsWith(path.sep) || (await isFolder(file))) throw new Error('it is a folder');
  await rm(await writeTemporary(file, ''));
  return file;
}

/** `file` must be a path that held no link before the program ran. Its folders are made if need be. */
export async function replaceFile(file: string, content: string | Uint8Array): Promise<void> {
  await restoreFolder(path.dirname(file));
  const temporary = await writeTemporary(file, content);
  if (await isFolder(file)) await rm(file, { recursive: true });
  await rename(temporary, file);
}

/** Writes a new file beside `file`, under a name that no program could have guessed. */
async function writeTemporary(file: string, content: string | Uint8Array): Promise<string> {
  const temporary = path.join(path.dirname(file), `.gridref-${randomUUID()}`);
  await writeFile(temporary, content, { flag: 'wx' });
  return temporary;
}

/** The path held only real folders before the run. Any that has gone, or become a link, is made again. */
async function restoreFolder(folder: string): Promise<void> {
  const parent = path.dirname(folder);
  if (parent !== folder) await restoreFolder(parent);
  if (await isFolder(folder)) return;
  await rm(folder, { force: true });
  await mkdir(folder);
}

/** A link to a folder is not one. */
async function isFolder(file: string): Promise<boolean> {
  const stats = await lstat(file).catch(() => undefined);
  return stats?.isDirectory() ?? false;
}

async function refusingFailure<T>(out: string, work: () => Promise<T>): Promise<T> {
  try {
    return await work();
  } catch (error) {
    throw new Refusal(ErrorCode.InvalidInput, `Cannot write ${out}: ${plainCause(error)}.`);
  }
}
