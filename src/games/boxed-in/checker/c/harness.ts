import { joinLines, type Size } from '../../../../engine/grid';
import { unavailable } from '../../../../platform/errors';
import type { Result } from '../judge';
import type { PartId } from '../parts';
import { bySize, type TestCase } from '../test-case';
import { CourseFunction, type FunctionOutput } from '../types';
import { PROTOTYPES } from './adapt';
import type { Run } from './build-folder';
import { programFor } from './compile';
import { withOwnNames } from './messages';

const MAX_OUTPUT_BYTES = 4 * 1024 * 1024;

/**
 * Runs the test cases on the compiled programs, smallest first. The harness ends at a crash or a hang.
 * It is then started again without that part, so a part takes one hang's time at most.
 */
export async function runTestCases(
  run: Run,
  sizes: readonly Size[],
  testCases: readonly TestCase[],
): Promise<Result[]> {
  const results: Result[] = [];
  const faulty = new Set<PartId>();
  for (const size of sizes) {
    let waiting = testCases.filter((testCase) => sizeFor(testCase, sizes) === size).sort(bySize);
    for (;;) {
      waiting = waiting.filter(({ part }) => !faulty.has(part));
      if (waiting.length === 0) break;
      const answered = await runBatch(run, size, waiting);
      for (const result of answered) if ('fault' in result) faulty.add(result.testCase.part);
      results.push(...answered);
      waiting = waiting.slice(answered.length);
    }
  }
  return results;
}

/** MakeBox has no room, and any of the programs can answer it. */
function sizeFor({ room }: TestCase, sizes: readonly Size[]): Size {
  return sizes.find(({ rows, cols }) => rows === room.rows && cols === room.cols) ?? sizes[0];
}

/** Results for the first of the test cases, one at least. */
async function runBatch(run: Run, size: Size, testCases: readonly TestCase[]): Promise<Result[]> {
  const input = joinLines(testCases.map(requestFor));
  const { stdout, timedOut, limit } = await run({
    command: [programFor(size)],
    input,
    maxOutputBytes: MAX_OUTPUT_BYTES,
  });
  const replies = stdout.split('\n').slice(0, -1).slice(0, testCases.length);
  const results = replies.map((reply, index) => readReply(testCases[index], reply));
  if (results.length === testCases.length || results.some((result) => 'fault' in result)) return results;
  const fault = timedOut
    ? 'had not answered when the time limit of the whole check came'
    : limit === undefined
      ? 'ended the program that called it'
      : `was stopped at ${limit}`;
  return [...results, { testCase: testCases[results.length], fault }];
}

function requestFor({ function: name, input, room }: TestCase): string {
  const { width = room.rows, height = room.cols, layout = '', moves = '', allMoves = '' } = input;
  return `${name} ${width} ${height} =${layout} =${moves} =${allMoves}`;
}

function readReply(testCase: TestCase, reply: string): Result {
  const [kind, ...details] = reply.split(' ');
  if (kind === 'broken') throw unavailable(`The check cannot go on: ${details.join(' ')}.`);
  if (kind === 'returned' && details.length === 4) return { testCase, output: outputOf(details) };
  return { testCase, fault: describeFault(testCase.function, kind, withOwnNames(details.join(' '))) };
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

function describeFault(name: CourseFunction, kind: string, detail: string): string {
  switch (kind) {
    case 'missing':
      return detail === name.toString()
        ? `is missing. Define it as ${PROTOTYPES[name]}`
        : `calls ${detail}, which is missing`;
    case 'looped':
      return 'hangs: it did not return in time. Look for a loop that never ends';
    case 'waited':
      return 'hangs: it sleeps or waits for something, when it should return at once';
    case 'flooded':
      return 'prints without end. Look for a loop that never stops';
    case 'crashed':
      return `crashed (${detail.toLowerCase()}). Look for an index out of range, a bad pointer or endless recursion`;
    case 'overran':
      return 'writes outside the room. Store no more than ROWS × COLS cells, however long the layout is';
    default:
      return 'ended the program, when it should return';
  }
}
