import path from 'node:path';
import { withCaseProgram } from '../../../src/autograder/cases';
import type { BuildJob, Case, Run } from '../../../src/autograder/cases/program';
import { type Tree, writeTree } from '../../e2e/languages/support';

interface Options extends Partial<Omit<BuildJob, 'driver'>> {
  readonly driver?: [name: string, text: string];
}

/** Builds a hand-in and runs every case. */
export async function runAll(handIn: Tree, cases: Case[], { driver, source = '', ...rest }: Options = {}) {
  const job = {
    source: path.join(writeTree(handIn), source),
    driver: driver && path.join(writeTree({ [driver[0]]: driver[1] }), driver[0]),
    confinement: {},
    deadline: performance.now() + 110_000,
    ...rest,
  };
  const runs: Run[] = [];
  const built = await withCaseProgram(job, async (program) => {
    await program.run(cases, (run) => runs.push(run) > 0);
    return program;
  });
  return {
    runs,
    /** For each run, what was wrong, or else what it printed. */
    results: runs.map(({ fault, stdout }) => fault?.message ?? stdout),
    kinds: runs.map(({ fault }) => fault?.kind),
    errors: 'errors' in built ? built.errors : undefined,
    doubts: 'value' in built ? built.value.doubts : undefined,
    remarks: 'value' in built ? built.value.remarks : undefined,
  };
}

export function withArgs(...words: string[]) {
  return words.map((word) => ({ args: [word] }));
}
