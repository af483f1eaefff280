import path from 'node:path';
import type { Limits } from '../../../../autograder/c/build-folder';
import { declarationsIn } from '../../../../autograder/c/declarations';
import { findDefinitions } from '../../../../autograder/c/find';
import { HandIn } from '../../../../autograder/c/hand-in';
import { type SetAside, withoutBody } from '../../../../autograder/c/set-aside';
import type { Source } from '../../../../autograder/c/source';
import { naming } from '../../../../autograder/copy-submission';
import { failAll, type PartMarks } from '../../../../autograder/parts';
import type { MarkingResult } from '../../../../autograder/reports/result';
import { ARCHIVE_SUFFIX } from '../../../../platform/archive/open';
import { plainCause } from '../../../../platform/cli/files';
import { ErrorCode, Refusal } from '../../../../platform/errors';
import { dealCases } from '../cases';
import { isFailure, judge, nameFaults, type Result } from '../judge';
import type { PartId } from '../parts';
import { buildTestCase, type TestCase } from '../test-case';
import { CourseFunction } from '../types';
import { isExactInclude } from './adapt';
import { withBuild } from './build';
import { FAULTS, findEarlyWrite, runTestCases } from './harness';

export interface Check extends Omit<Limits, 'deadline'> {
  readonly marks: PartMarks<PartId>;
  readonly seed: number;
  /** For compiling and running together. */
  readonly timeLimitMs: number;
}

const TITLE = 'Boxed In';
const MAX_NAMED = 5;
export const RIGHT_LOCATE_PERSON = `void LocatePerson(int *cells, int *row, int *col) {
  for (int cell = ROWS * COLS - 1; cell >= 0; cell--)
    if (cells[cell] == 5 || cells[cell] == 6) *row = cell / COLS, *col = cell % COLS;
}`;

let dealt: { readonly seed: number; readonly testCases: readonly TestCase[] } | undefined;

/** Compiles a student's C file, and marks its functions on the cases of `seed`. */
export async function checkFile({
  file,
  bytes,
  ...check
}: Check & { file: string; bytes: Buffer }): Promise<MarkingResult> {
  return checkSource(await HandIn.ofFile(file, bytes).catch(refuse(file)), path.basename(file), check);
}

/** Marks whichever file of a folder defines the functions. Undefined if none does. */
export async function checkFolder(
  folder: string,
  expected: string,
  check: Check,
): Promise<MarkingResult | undefined> {
  // An archive beside the sources is a backup, or the course's skeleton.
  for (const shutArchives of [ARCHIVE_SUFFIX, undefined]) {
    const handIn = await HandIn.open(folder, shutArchives).catch(refuse(folder));
    const found = await findDefinitions(handIn, Object.values(CourseFunction), expected);
    if (!found) continue;
    const { file, rivals } = found;
    const marked = await checkSource(handIn, file, check);
    const isExpected = file === path.normalize(expected) && rivals.length === 0;
    return {
      ...marked,
      note: [marked.note, !isExpected && `The file that was marked is ${file}.`].filter(Boolean).join(' '),
      review: naming(`Several candidates: ${file} was marked. The others`, rivals),
    };
  }
  return undefined;
}

function refuse(place: string): (error: unknown) => never {
  return (error) => {
    throw new Refusal(ErrorCode.InvalidInput, `Cannot read ${place}: ${plainCause(error)}.`);
  };
}

async function checkSource(
  handIn: HandIn,
  file: string,
  { marks, seed, timeLimitMs, confinement }: Check,
): Promise<MarkingResult> {
  const limits = { confinement, deadline: performance.now() + timeLimitMs };
  const name = path.basename(file);
  const read = await handIn.readSources([file], isExactInclude).catch(plainCause);
  if (typeof read === 'string' || read.length === 0) {
    const cause = typeof read === 'string' ? read : (handIn.leftOut.get(file) ?? '');
    return noMarks(marks, `${name} cannot be compiled. ${cause.replace(/^it (.*)/, 'It $1.')}`);
  }
  // Feedback names files as the exported tests do, from the folder of the one that is marked.
  const sources = read.map((source) => ({ ...source, path: path.relative(path.dirname(file), source.path) }));
  // LocatePerson is tried even when it earns nothing, as it may be why another part fails.
  const testCases = testCasesOf(seed).filter(({ part }) => marks.has(part) || part === 'locate-person');
  const built = await withBuild(sources, limits, async (build) => {
    const results = await runTestCases(build, testCases);
    return { ...build, results, earlyWriter: await findEarlyWrite(build, results) };
  });
  if ('errors' in built) return noMarks(marks, `${name} did not compile.`, built.errors);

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

/** Marks the failures of other functions that go away once a right LocatePerson takes the student's place. */
async function blameLocatePerson(
  sources: readonly Source[],
  limits: Limits,
  results: readonly Result[],
): Promise<readonly Result[]> {
  const failed = results.filter(isFailure).map(({ testCase }) => testCase);
  const others = failed.filter(({ part }) => part !== 'locate-person' && part !== 'make-box');
  if (others.length === 0 || !failed.some(({ part }) => part === 'locate-person')) return results;
  const mended = sources.some(callsLocatePerson) && withoutBody(sources, CourseFunction.LocatePerson);
  if (!mended) return results;

  const built = await withBuild(mended, limits, (build) => runTestCases(build, others), RIGHT_LOCATE_PERSON);
  const again = 'value' in built ? built.value : [];
  const cured = new Set(again.filter((result) => !isFailure(result)).map(({ testCase }) => testCase));
  return results.map((result) => ({ ...result, isDueToLocatePerson: cured.has(result.testCase) }));
}

function callsLocatePerson({ masked }: Source): boolean {
  return declarationsIn(masked).some(
    ({ function: own, end }) =>
      own && own.name !== 'main' && /\bLocatePerson\b/.test(masked.slice(own.body, end)),
  );
}

function describeSetAside(setAside: readonly SetAside[]): string {
  const names = setAside
    .slice(0, MAX_NAMED)
    .map(({ name, place }) => (name && place ? `${name} (${place})` : (name ?? place)));
  const more = setAside.length > MAX_NAMED ? ` and ${setAside.length - MAX_NAMED} more` : '';
  return `${names.join(', ')}${more} did not compile, which fails only the parts that need it.`;
}

export function noMarks(marks: PartMarks<PartId>, reason: string, details = ''): MarkingResult {
  return { title: TITLE, report: failAll(marks, reason, details), note: reason };
}
