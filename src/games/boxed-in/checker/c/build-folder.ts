import { chown, readdir, readFile, writeFile } from 'node:fs/promises';
import path from 'node:path';
import { unavailable } from '../../../../platform/errors';
import { packagePath } from '../../../../platform/package';
import {
  type ProcessOptions,
  type ProcessResult,
  runProcess,
} from '../../../../platform/process/run-process';
import { withScratchFolder } from '../../../../platform/process/scratch';
import type { RunAs } from '../../../../platform/process/users';

export interface Limits {
  readonly user?: RunAs;
  /** For compiling and running together. */
  readonly timeLimitMs: number;
}

/** Runs a command among the sources, as the student's user and within what is left of the time. */
export type Run = (options: Omit<ProcessOptions, 'cwd' | 'timeLimitMs' | 'user'>) => Promise<ProcessResult>;

const HARNESS_FOLDER = packagePath('assets', 'boxed-in');

/** Lends `work` a scratch folder that holds the harness and `files`. */
export async function withBuildFolder<T>(
  files: ReadonlyMap<string, string>,
  { user, timeLimitMs }: Limits,
  work: (run: Run) => Promise<T>,
): Promise<T> {
  const deadline = performance.now() + timeLimitMs;
  const contents = new Map(files);
  for (const name of await readdir(HARNESS_FOLDER)) {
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
        user,
        timeLimitMs: Math.max(0, deadline - performance.now()),
      });
      if (result.startError === undefined) return result;
      const advice =
        'Checking needs a C compiler as cc on the PATH, and a temporary folder that may hold programs.';
      throw unavailable(`Cannot run ${options.command[0]}: ${result.startError}. ${advice}`);
    };
  return withScratchFolder(
    user,
    (folder) => work(runIn(folder)),
    async (folder) => {
      for (const [name, text] of contents) {
        await writeFile(path.join(folder, name), text);
        if (user) await chown(path.join(folder, name), user.uid, user.gid);
      }
    },
  );
}
