import { mkdirSync, writeFileSync } from 'node:fs';
import path from 'node:path';
import { markProgram, type ProgramJob } from '../../../src/autograder/languages/mark-program';
import { NotMarked } from '../../../src/autograder/verdict';
import { reportOf } from '../../../src/engine/report';
import { runProcess } from '../../../src/platform/process/run-process';
import { withScratchFolder } from '../../../src/platform/process/scratch';
import { scratchDir } from '../../support/files';

export type Tree = Record<string, string | Buffer>;

/** A name that ends in `*` is executable. */
export function writeTree(tree: Tree, folder = scratchDir()) {
  for (const [name, content] of Object.entries(tree)) {
    const file = path.join(folder, name.replace(/\*$/, ''));
    mkdirSync(path.dirname(file), { recursive: true });
    writeFileSync(file, content, { mode: name.endsWith('*') ? 0o755 : 0o644 });
  }
  return folder;
}

export const STARTER =
  '# The starter reads GRIDREF_URL.\ndef play(): pass\nif __name__ == "__main__": play()\n';
export const WANTED = { sign: /GRIDREF_/, isStarter: (text: string) => text === STARTER };

/** How a program for a Mac begins. */
export const MAC_PROGRAM = Buffer.from('cffaedfe0c00000100000000020000000000000000000000', 'hex');

const marks = (passed: boolean) =>
  reportOf([{ id: 'ok', passed, score: Number(passed), maxScore: 1, feedback: '' }]);

/** Marks a folder with no server: a program earns its one mark by printing GRIDREF_OK. */
export async function markFolder(cwd: string, job: Partial<ProgramJob> = {}) {
  const { confinement = {} } = job;
  try {
    const {
      report,
      review = [],
      output,
    } = await markProgram({
      ...WANTED,
      cwd,
      confinement,
      command: [],
      timeLimitMs: 60_000,
      buildSeconds: 60,
      unbuilt: (errors) => ({ title: '', report: marks(false), output: errors }),
      async run(folder, command) {
        const run = await runProcess({ command, cwd: folder, confinement, timeLimitMs: 60_000 });
        const passed = run.stdout.startsWith('GRIDREF_OK');
        const note = run.startError ? `${command[0]} could not be started: ${run.startError}.` : 'It failed.';
        const ending = { hasPlayed: passed, hasFailed: !passed, note: passed ? '' : note };
        return { title: '', report: marks(passed), ...ending, output: run.output };
      },
      ...job,
    });
    return { score: report.score, review: review.join(' '), output };
  } catch (error) {
    if (error instanceof NotMarked) return { notMarked: error.reason };
    throw error;
  }
}

/** Marks a scratch copy, as in a class. */
export function mark(tree: Tree, job: Partial<ProgramJob> = {}) {
  return withScratchFolder(
    job.confinement ?? {},
    (cwd) => markFolder(cwd, { submission: 'sam', ...job }),
    async (cwd) => void writeTree(tree, cwd),
  );
}

export const RIGHT = { score: 1, review: '' };
export const flagged = (words: string) => ({ score: 1, review: expect.stringContaining(words) });
export const notMarked = (reason: RegExp) => ({ notMarked: expect.stringMatching(reason) });
