import { chown, readdir, readFile, writeFile } from 'node:fs/promises';
import path from 'node:path';
import { unavailable } from '../../../../platform/errors';
import { packagePath } from '../../../../platform/package';
import type { Confinement } from '../../../../platform/process/confinement';
import {
  type ProcessOptions,
  type ProcessResult,
  runProcess,
} from '../../../../platform/process/run-process';
import { withScratchFolder } from '../../../../platform/process/scratch';

export interface Limits {
  readonly confinement?: Confinement;
  /** For compiling and running together, on the clock of `performance.now`. */
  readonly deadline: number;
}

/** Runs a command among the sources, confined and within what is left of the time. */
export type Run = (
  options: Omit<ProcessOptions, 'cwd' | 'timeLimitMs' | 'confinement'>,
) => Promise<ProcessResult>;

const HARNESS_FOLDER = packagePath('assets', 'boxed-in');

/** Lends `work` a scratch folder that holds the harness and `files`. */
export async function withBuildFolder<T>(
  files: ReadonlyMap<string, string>,
  { confinement = {}, deadline }: Limits,
  work: (run: Run) => Promise<T>,
): Promise<T> {
  const { user } = confinement;
  const contents = new Map(files);
  for (const name of (await readdir(HARNESS_FOLDER)).filter((entry) => /\.[ch]$/.test(entry))) {
    contents.set(name, await readFile(path.join(HARNESS_FOLDER, name), 'utf8'));
  }
  const runIn =
    (cwd: string): Run =>
    async (options) => {
      const env = { LC_ALL: 'C', TMPDIR: cwd };
      const result = await runProcess({
        ...options,
        cwd,
        env,
        confinement,
        timeLimitMs: Math.max(0, deadline - performance.now()),
      });
      if (result.startError === undefined) return result;
      const advice =
        'Checking needs a C compiler as cc on the PATH, and a temporary folder that may hold programs.';
      throw unavailable(`Cannot run ${options.command[0]}: ${result.startError}. ${advice}`);
    };
  return withScratchFolder(
    confinement,
    (folder) => work(runIn(folder)),
    async (folder) => {
      for (const [name, text] of contents) {
        await writeFile(path.join(folder, name), text);
        if (user) await chown(path.join(folder, name), user.uid, user.gid);
      }
    },
  );
}
