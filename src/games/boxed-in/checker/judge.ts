import { markPart, type PartMarks, type Verdict } from '../../../autograder/parts';
import { type Report, reportOf } from '../../../engine/report';
import { normalise, wrongFields } from './compare';
import { explainFault, explainWrongAnswer } from './feedback';
import { PART_SUBJECTS, type PartId } from './parts';
import { bySize, type TestCase } from './test-case';
import type { FunctionOutput } from './types';

/** What came of a test case: an output, or a fault such as "crashed". */
export type Result = { readonly testCase: TestCase } & (
  { readonly output: FunctionOutput } | { readonly fault: string }
);

export function judge(marks: PartMarks<PartId>, results: readonly Result[]): Report {
  const verdictOn = (id: PartId): Verdict =>
    judgePart(
      id,
      results.filter(({ testCase }) => testCase.part === id),
    );
  return reportOf([...marks].map(([id, worth]) => markPart(id, worth, verdictOn(id))));
}

function judgePart(id: PartId, results: readonly Result[]): Verdict {
  if (results.length === 0) {
    return { passed: false, feedback: `No answers count towards this part. It needs ${PART_SUBJECTS[id]}.` };
  }
  const tried = results.length === 1 ? 'the one case tried' : `the ${results.length} cases tried`;
  const failures = results.filter(isFailure).sort((a, b) => bySize(a.testCase, b.testCase));
  const smallest = failures.at(0);
  if (!smallest) return { passed: true, feedback: `Right in ${tried}.` };
  if ('fault' in smallest) {
    return { passed: false, feedback: explainFault(smallest.testCase, smallest.fault) };
  }
  const count = results.length === 1 ? '' : `${failures.length} of `;
  const explanation = explainWrongAnswer(smallest.testCase, normalise(smallest.output));
  return {
    passed: false,
    feedback: `Wrong in ${count}${tried}. The smallest input that fails:\n\n${explanation}`,
  };
}

function isFailure(result: Result): boolean {
  return 'fault' in result || wrongFields(result.testCase, normalise(result.output)).length > 0;
}
