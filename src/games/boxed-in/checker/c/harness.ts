import { errorsBehind, type SetAside } from '../../../../autograder/c/set-aside';
import { withOwnNames } from '../../../../autograder/c/source';
import { NotMarked } from '../../../../autograder/verdict';
import { joinLines, type Size } from '../../../../engine/grid';
import { isFailure, type Result } from '../judge';
import type { PartId } from '../parts';
import { SIZES } from '../rooms';
import { bySize, type TestCase } from '../test-case';
import { CourseFunction, type FunctionOutput } from '../types';
import { PROTOTYPES } from './adapt';
import { type Build, programFor } from './build';

/** What a function did in place of answering, by the harness's word for it. Each follows the function's name. */
export const FAULTS = {
  looped: 'hangs: it did not return in time. Look for a loop that never ends',
  waited: 'hangs: it sleeps or waits for something, when it should return at once',
  flooded: 'prints without end. Look for a loop that never stops',
  divided: 'divides by zero. Look for a / or a % whose right side can be 0',
  crashed: 'crashed. Look for an index out of range, a bad pointer or endless recursion',
  overran: 'writes outside the room. Store no more than ROWS * COLS cells, however long the layout is',
  underran: 'writes before the start of an empty log. That costs no marks, but it can damage other variables',
  exited: 'ended the program, when it should return',
} as const;

const MAX_OUTPUT_BYTES = 4 * 1024 * 1024;
/** A guard byte, which no log holds. It is put before an empty log, to show a write there. */
export const FENCE = 1;
/** Square rooms come first: a crash ends its part, and feedback says when only the other rooms fail. */
export const RUN_ORDER = SIZES.toSorted((a, b) => Number(a.rows !== a.cols) - Number(b.rows !== b.cols));

/**
 * Runs the test cases on the compiled programs, smallest first. The harness ends at a crash or a hang.
 * It is then started again without that part, so a part takes one hang's time at most.
 */
export async function runTestCases(build: Build, testCases: readonly TestCase[]): Promise<Result[]> {
  const results: Result[] = [];
  const faulty = new Set<PartId>();
  for (const size of RUN_ORDER) {
    let waiting = testCases.filter((testCase) => sizeFor(testCase) === size).sort(bySize);
    for (;;) {
      waiting = waiting.filter(({ part }) => !faulty.has(part));
      if (waiting.length === 0) break;
      const answered = await runBatch(build, waiting);
      for (const result of answered) if ('fault' in result) faulty.add(result.testCase.part);
      results.push(...answered);
      waiting = waiting.slice(answered.length);
    }
  }
  return results;
}

/**
 * The function that writes before an empty log, if one does. A zero written among zeros cannot be seen, so the
 * cases are run again with guard bytes. Those change what the code reads there, so the new answers are not marked.
 */
export async function findEarlyWrite(
  build: Build,
  results: readonly Result[],
): Promise<CourseFunction | undefined> {
  const testCases = results
    .filter(
      (result) => result.testCase.part === 'undo' && !result.testCase.input.allMoves && !isFailure(result),
    )
    .map(({ testCase }) => testCase);
  const fenced = testCases.length === 0 ? [] : await runBatch(build, testCases, FENCE);
  return fenced.find((result) => 'fault' in result && result.fault === FAULTS.underran)?.testCase.function;
}

/** MakeBox has no room, and any of the programs can answer it. */
export function sizeFor({ room }: TestCase): Size {
  return SIZES.find(({ rows, cols }) => rows === room.rows && cols === room.cols) ?? SIZES[0];
}

/**
 * Results for the first of the test cases, one at least. Their rooms are of one size. If the harness is killed, the
 * machine may have done it, so the case is blamed only if that happens again.
 */
async function runBatch(
  build: Build,
  testCases: readonly TestCase[],
  fence = 0,
  isRetry = false,
): Promise<Result[]> {
  const input = joinLines(testCases.map((testCase) => requestFor(testCase, fence)));
  const { stdout, stderr, signal, limit } = await build.run({
    command: [programFor(sizeFor(testCases[0]))],
    input,
    maxOutputBytes: MAX_OUTPUT_BYTES,
  });
  const replies = stdout.split('\n').slice(0, -1).slice(0, testCases.length);
  const results = replies.map((reply, index) => readReply(testCases[index], reply, build.setAside));
  if (results.length === testCases.length || results.some((result) => 'fault' in result)) return results;

  const rest = testCases.slice(results.length);
  if (limit !== undefined) return [...results, { testCase: rest[0], fault: `was stopped at ${limit}` }];
  if (isRetry && results.length === 0) {
    if (signal === null && stderr !== '') throw new NotMarked(`The check cannot go on: ${stderr.trim()}`);
    return [{ testCase: rest[0], fault: 'ended the program that called it' }];
  }
  return [...results, ...(await runBatch(build, rest, fence, true))];
}

function requestFor({ function: name, input, room }: TestCase, fence: number): string {
  const { width = room.rows, height = room.cols, layout = '', moves = '', allMoves = '' } = input;
  return `${name} ${width} ${height} ${fence} =${layout} =${moves} =${allMoves}`;
}

function readReply(testCase: TestCase, reply: string, setAside: readonly SetAside[]): Result {
  const [kind, ...details] = reply.split(' ');
  if (kind === 'broken') throw new NotMarked(`The check cannot go on: ${details.join(' ')}.`);
  if (kind === 'returned' && details.length === 4) return { testCase, output: outputOf(details) };
  const detail = withOwnNames(details.join(' '));
  if (kind === 'missing') return { testCase, ...describeMissing(testCase.function, detail, setAside) };
  const fault = Object.entries(FAULTS).find(([word]) => word === kind)?.[1] ?? FAULTS.exited;
  return { testCase, fault: detail === '' ? fault : fault.replace('.', () => ` (${detail.toLowerCase()}).`) };
}

/** Every field is filled in. The test case says which of them matter. */
function outputOf([first, second, layout, hex]: readonly string[]): FunctionOutput {
  const text = Buffer.from(hex.slice(1), 'hex').toString('latin1');
  const [row, col] = [Number(first), Number(second)];
  const isUnset = row === -1 && col === -1;
  return {
    text,
    allMoves: text,
    layout: layout.slice(1),
    person: isUnset ? null : { row, col },
    gameOver: row !== 0,
  };
}

function describeMissing(
  called: CourseFunction,
  name: string,
  setAside: readonly SetAside[],
): { fault: string; errors?: string; helper?: string } {
  const own = setAside.filter((each) => each.name === name);
  const errors = errorsBehind(name, setAside) || undefined;
  const state = own.length > 0 ? 'does not compile' : 'is missing';
  if (name !== called.toString()) return { fault: `calls ${name}, which ${state}`, errors, helper: name };
  return { fault: own.length > 0 ? state : `${state}. Define it as ${PROTOTYPES[called]}`, errors };
}
