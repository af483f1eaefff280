import { markPart, type PartMarks } from '../../../../autograder/parts';
import { type Marked, paragraphs } from '../../../../autograder/reports/marked';
import { reportOf } from '../../../../engine/report';
import { Refusal } from '../../../../platform/errors';
import { dealCases } from '../cases';
import { judge } from '../judge';
import type { PartId } from '../parts';
import { SIZES } from '../rooms';
import { buildTestCase } from '../test-case';
import { adaptSources } from './adapt';
import { type Limits, withBuildFolder } from './build-folder';
import { compile } from './compile';
import { runTestCases } from './harness';
import { readSources, type SourceFile } from './read-source';

export interface FileCheck extends Limits {
  readonly file: string;
  readonly bytes: Uint8Array;
  readonly marks: PartMarks<PartId>;
  readonly seed: number;
}

const TITLE = 'Boxed In';

/** Compiles a student's C file, and marks its functions on the cases of `seed`. */
export async function checkFile({ file, bytes, marks, seed, ...limits }: FileCheck): Promise<Marked> {
  let sources: SourceFile[];
  try {
    sources = await readSources(file, bytes);
  } catch (error) {
    if (error instanceof Refusal) return noMarks(marks, error.message);
    throw error;
  }
  return withBuildFolder(adaptSources(sources), limits, async (run) => {
    const errors = await compile(run, sources, SIZES);
    if (errors !== undefined) return noMarks(marks, `${sources[0].name} did not compile.`, errors);
    const testCases = dealCases(seed)
      .map(buildTestCase)
      .filter(({ part }) => marks.has(part));
    return { title: TITLE, report: judge(marks, await runTestCases(run, SIZES, testCases)) };
  });
}

/** Every part fails for the same reason. Its details are given once, with the first. */
export function noMarks(marks: PartMarks<PartId>, reason: string, details = ''): Marked {
  const parts = [...marks].map(([id, worth], index) =>
    markPart(id, worth, { passed: false, feedback: index === 0 ? paragraphs(reason, details) : reason }),
  );
  return { title: TITLE, report: reportOf(parts), note: reason };
}
