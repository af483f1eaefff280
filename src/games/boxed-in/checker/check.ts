import { pickParts } from '../../../autograder/parts';
import { LIMITS } from '../../../engine/limits';
import type { Report } from '../../../engine/report';
import { invalid, invalidFields, Refusal } from '../../../platform/errors';
import { formatCount } from '../../../platform/limits';
import { judge } from './judge';
import { BOXED_IN_PARTS } from './parts';
import { buildTestCase, type TestCase } from './test-case';
import type { FunctionAnswer } from './types';

/** A few bytes can ask for a whole 256 × 256 room, so the work is bounded apart from the request's size. */
const MAX = { answers: 5_000, cells: 1_000_000, moves: LIMITS.keysPerRequest };

/** Marks answers to any inputs, dealt or not. `parts` is `id=marks,…`. */
export function checkAnswers(answers: readonly FunctionAnswer[], parts?: string): Report {
  const marks = pickParts(BOXED_IN_PARTS, parts);
  requireAtMost(answers.length, 'answers');
  let cells = 0;
  let moves = 0;
  const results = answers.map((answer, index) => {
    requireAtMost(
      (moves += (answer.input.moves?.length ?? 0) + (answer.input.allMoves?.length ?? 0) / 2),
      'moves',
    );
    const testCase = buildTestCaseAt(index, answer);
    requireAtMost((cells += testCase.room.layout.length || (testCase.expected.text?.length ?? 0)), 'cells');
    return { testCase, output: answer.output };
  });
  return judge(marks, results);
}

function requireAtMost(count: number, what: keyof typeof MAX): void {
  if (count > MAX[what]) {
    throw invalid(
      'answers',
      `holds more than ${formatCount(MAX[what])} ${what} in all; send fewer at a time`,
    );
  }
}

function buildTestCaseAt(index: number, answer: FunctionAnswer): TestCase {
  try {
    return buildTestCase(answer);
  } catch (error) {
    if (!(error instanceof Refusal)) throw error;
    throw invalidFields(
      error.errors.map(({ field, message }) => ({ field: `answers[${index}].input.${field}`, message })),
    );
  }
}
