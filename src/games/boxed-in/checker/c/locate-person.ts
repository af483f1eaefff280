import type { Limits } from '../../../../autograder/build-folder';
import { isFailure, type Result } from '../judge';
import { CourseFunction } from '../types';
import { withBuild } from './build';
import { runTestCases } from './harness';
import { piecesOf } from './pieces';
import type { SourceFile } from './read-source';
import { withoutBody } from './set-aside';

export const RIGHT_LOCATE_PERSON = `void LocatePerson(int *cells, int *row, int *col) {
  for (int cell = ROWS * COLS - 1; cell >= 0; cell--)
    if (cells[cell] == 5 || cells[cell] == 6) *row = cell / COLS, *col = cell % COLS;
}`;

/** Marks the failures of other functions that go away once a right LocatePerson takes the student's place. */
export async function blameLocatePerson(
  sources: readonly SourceFile[],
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

function callsLocatePerson({ masked }: SourceFile): boolean {
  return piecesOf(masked).some(
    ({ function: own, end }) =>
      own && own.name !== 'main' && /\bLocatePerson\b/.test(masked.slice(own.body, end)),
  );
}
