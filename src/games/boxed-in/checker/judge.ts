import { markPart, type PartMarks, type Verdict } from '../../../autograder/parts';
import { paragraphs } from '../../../autograder/reports/result';
import { type Report, reportOf } from '../../../engine/report';
import { diagnose, MISTAKES } from './diagnose';
import { explainFault, explainWrongAnswer } from './feedback';
import { PART_SUBJECTS, type PartId } from './parts';
import { bySize, normalise, type TestCase, wrongFields } from './test-case';
import type { FunctionOutput } from './types';

/** What came of a test case: an output, or a fault such as "crashed", perhaps with the compiler's errors or a helper that is missing. */
export type Result = { readonly testCase: TestCase; readonly isDueToLocatePerson?: boolean } & (
  | { readonly output: FunctionOutput }
  | { readonly fault: string; readonly errors?: string; readonly helper?: string }
);

/** `notes` follow their parts' feedback, and cost nothing. */
export function judge(
  marks: PartMarks<PartId>,
  results: readonly Result[],
  notes: Partial<Record<PartId, string>> = {},
): Report {
  const parts = [...marks].map(([id, worth]) => {
    const { passed, feedback } = judgePart(id, resultsOf(id, results));
    return markPart(id, worth, { passed, feedback: paragraphs(feedback, notes[id] ?? '') });
  });
  return reportOf(parts);
}

/** For each failed part whose fault is a known one, the first words of what the student is told. */
export function nameFaults(marks: PartMarks<PartId>, all: readonly Result[]): Record<string, string> {
  const names = [...marks.keys()].flatMap((id): [string, string][] => {
    const results = resultsOf(id, all);
    const failures = failuresOf(results);
    const smallest = failures.at(0);
    if (!smallest) return [];
    const fault = 'fault' in smallest ? `${smallest.testCase.function} ${smallest.fault}` : undefined;
    const cause = causeOf(failures, results) ?? fault;
    return cause === undefined ? [] : [[id, cause.split(/[.:](?: |$)/)[0].replace(/at \d+ moves/, 'early')]];
  });
  return Object.fromEntries(names);
}

export function isFailure(result: Result): boolean {
  return 'fault' in result || wrongFields(result.testCase, normalise(result.output)).length > 0;
}

function resultsOf(id: PartId, results: readonly Result[]): Result[] {
  return results.filter(({ testCase }) => testCase.part === id);
}

function failuresOf(results: readonly Result[]): Result[] {
  return results.filter(isFailure).sort((a, b) => bySize(a.testCase, b.testCase));
}

function judgePart(id: PartId, results: readonly Result[]): Verdict {
  if (results.length === 0) {
    return { passed: false, feedback: `No answers count towards this part. It needs ${PART_SUBJECTS[id]}.` };
  }
  const tried = results.length === 1 ? 'the one case tried' : `the ${results.length} cases tried`;
  const failures = failuresOf(results);
  const smallest = failures.at(0);
  if (!smallest) return { passed: true, feedback: `Right in ${tried}.` };
  const cause = causeOf(failures, results) ?? '';
  if ('fault' in smallest) {
    const { testCase, fault, errors } = smallest;
    const feedback =
      errors === undefined
        ? paragraphs(explainFault(testCase, fault), cause)
        : paragraphs(`${testCase.function} ${fault}.`, errors);
    return { passed: false, feedback };
  }
  const count = results.length === 1 ? '' : `${failures.length} of `;
  const explanation = explainWrongAnswer(smallest.testCase, normalise(smallest.output), cause);
  return {
    passed: false,
    feedback: `Wrong in ${count}${tried}. The smallest input that fails:\n\n${explanation}`,
  };
}

/** The root cause of the smallest failure, if it is known. It is preferred to the symptom, which would mislead. */
function causeOf(failures: readonly Result[], results: readonly Result[]): string | undefined {
  const [smallest] = failures;
  if (smallest.isDueToLocatePerson) return MISTAKES.locatePerson;
  const isShape = failsOnlyIfNotSquare(failures, results);
  if ('fault' in smallest) return isShape ? MISTAKES.notSquare : undefined;
  const mistake = diagnose(smallest.testCase, normalise(smallest.output));
  // A single failure may have fallen in such a room by chance.
  return isShape && (failures.length > 1 || mistake === undefined) ? MISTAKES.notSquare : mistake;
}

/** A square room with as many cells and keys must have passed, or the cause could as well be size. */
function failsOnlyIfNotSquare(failures: readonly Result[], results: readonly Result[]): boolean {
  const isSquare = ({ testCase: { room } }: Result): boolean => room.rows === room.cols;
  const { room, input } = failures[0].testCase;
  const isAsLarge = ({ testCase }: Result): boolean =>
    testCase.room.layout.length >= room.layout.length &&
    (testCase.input.moves?.length ?? 0) >= (input.moves?.length ?? 0);
  return !failures.some(isSquare) && results.filter(isSquare).some(isAsLarge);
}
