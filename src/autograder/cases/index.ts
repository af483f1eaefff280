import { runProcess } from '../../platform/process/run-process';
import { DEFAULT_BUILD_SECONDS } from '../languages/build';
import { readFiles } from '../languages/files';
import { withProgram } from '../languages/program';
import type { BuildJob, Built, Program } from './program';

/** Builds a hand-in, and lends `work` the program. It throws NotMarked for any fault that is not the hand-in's. */
export async function withCaseProgram<T>(
  job: BuildJob,
  work: (program: Program) => Promise<T>,
): Promise<Built<T>> {
  const { confinement } = job;
  const settings = { confinement, buildSeconds: DEFAULT_BUILD_SECONDS, sign: /./, isStarter: () => false };
  return withProgram(await readFiles(job.source, job.staffFiles), settings, ({ cwd, command }) =>
    work({
      remarks: [],
      doubts: [],
      run: async (cases, onRun) => {
        for (const [index, { args = [], stdin }] of [...cases].entries()) {
          const options = { cwd, confinement, input: stdin, timeLimitMs: 2_000 };
          if (!onRun(await runProcess({ ...options, command: [...command, ...args] }), index)) return;
        }
      },
    }),
  );
}
