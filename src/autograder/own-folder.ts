import path from 'node:path';
import { plainCause } from '../platform/cli/files';
import { invalid } from '../platform/errors';
import { isWithin } from '../platform/paths';
import { scratchFolderOf, withScratchFolder } from '../platform/process/scratch';
import { copySubmission } from './copy-submission';
import type { MarkingContext } from './reports/marked';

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
