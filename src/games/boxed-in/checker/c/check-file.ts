import type { Limits } from '../../../../autograder/build-folder';
import { markPart, type PartMarks } from '../../../../autograder/parts';
import { type Marked, paragraphs } from '../../../../autograder/reports/marked';
import { reportOf } from '../../../../engine/report';
import { Refusal } from '../../../../platform/errors';
import { dealCases } from '../cases';
import { judge, nameFaults } from '../judge';
import type { PartId } from '../parts';
import { buildTestCase, type TestCase } from '../test-case';
import { withBuild } from './build';
import { FAULTS } from './faults';
import { findEarlyWrite, runTestCases } from './harness';
import { blameLocatePerson } from './locate-person';
import { readSources, type SourceFile } from './read-source';
import type { SetAside } from './set-aside';

export interface FileCheck extends Omit<Limits, 'deadline'> {
  readonly file: string;
  readonly bytes: Uint8Array;
  readonly marks: PartMarks<PartId>;
  readonly seed: number;
  /** For compiling and running together. */
  readonly timeLimitMs: number;
}

const TITLE = 'Boxed In';
const MAX_NAMED = 5;

let dealt: { readonly seed: number; readonly testCases: readonly TestCase[] } | undefined;

/** Compiles a student's C file, and marks its functions on the cases of `seed`. */
export async function checkFile({
  file,
  bytes,
  marks,
  seed,
  timeLimitMs,
  confinement,
}: FileCheck): Promise<Marked> {
  const limits = { confinement, deadline: performance.now() + timeLimitMs };
  let sources: SourceFile[];
  try {
    sources = await readSources(file, bytes);
  } catch (error) {
    if (error instanceof Refusal) return noMarks(marks, error.message);
    throw error;
  }
  // LocatePerson is tried even when it earns nothing, as it may be why another part fails.
  const testCases = testCasesOf(seed).filter(({ part }) => marks.has(part) || part === 'locate-person');
  const built = await withBuild(sources, limits, async (build) => {
    const results = await runTestCases(build, testCases);
    return { ...build, results, earlyWriter: await findEarlyWrite(build, results) };
  });
  if ('errors' in built) return noMarks(marks, `${sources[0].name} did not compile.`, built.errors);

  const { setAside, earlyWriter } = built.value;
  const results = await blameLocatePerson(built.value.sources, limits, built.value.results);
  const notes = [
    ...(setAside.length > 0 ? [describeSetAside(setAside)] : []),
    ...(earlyWriter ? [`${earlyWriter} ${FAULTS.underran}.`] : []),
  ];
  return {
    title: TITLE,
    report: judge(marks, results, earlyWriter && { undo: notes.at(-1) }),
    faults: nameFaults(marks, results),
    note: notes.length > 0 ? notes.join(' ') : undefined,
  };
}

/** A whole class is marked on the same cases. */
function testCasesOf(seed: number): readonly TestCase[] {
  if (dealt?.seed !== seed) dealt = { seed, testCases: dealCases(seed).map(buildTestCase) };
  return dealt.testCases;
}

function describeSetAside(setAside: readonly SetAside[]): string {
  const names = setAside
    .slice(0, MAX_NAMED)
    .map(({ name, place }) => (name && place ? `${name} (${place})` : (name ?? place)));
  const more = setAside.length > MAX_NAMED ? ` and ${setAside.length - MAX_NAMED} more` : '';
  return `${names.join(', ')}${more} did not compile, which fails only the parts that need it.`;
}

/** Every part fails for the same reason. Its details are given once, with the first. */
export function noMarks(marks: PartMarks<PartId>, reason: string, details = ''): Marked {
  const parts = [...marks].map(([id, worth], index) =>
    markPart(id, worth, { passed: false, feedback: index === 0 ? paragraphs(reason, details) : reason }),
  );
  return { title: TITLE, report: reportOf(parts), note: reason };
}
