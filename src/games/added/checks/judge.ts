import { availableParallelism } from 'node:os';
import { withCaseProgram } from '../../../autograder/cases';
import {
  BrokenDriver,
  type Built,
  type Case,
  type Program,
  type Run,
} from '../../../autograder/cases/program';
import type { MarkingContext } from '../../../autograder/reports/result';
import { StaffFault } from '../../../autograder/verdict';
import { mapInParallel } from '../../../platform/concurrency';
import { groupBy } from '../../../platform/group-by';
import { show } from '../answers';
import type { Rules } from '../rules';
import { callModule, refusePromise } from './call-module';
import { checksOf, type TestCase } from './cases';
import { tidyOutput } from './output';
import { describePlace, gameOf } from './reached';
import { staffFiles, supportFolder } from './staff-files';

/** One part of a check, ready to be run. */
export interface CheckPart {
  readonly id: string;
  /** A real path. */
  readonly driver?: string;
  readonly hasJudge: boolean;
  /** Smallest first. */
  readonly cases: readonly TestCase[];
}

export interface Failure {
  readonly testCase: TestCase;
  readonly run: Run;
  /** What the part's `judge` found wrong. */
  readonly complaint?: string;
}

interface Trial extends Pick<Program, 'remarks' | 'doubts'> {
  /** The first case that failed, which is the smallest. */
  readonly failure?: Failure;
  /** What the program printed, tidied, for each case with no answer yet. A repeat of one must print the same. */
  readonly outputs: ReadonlyMap<TestCase, string>;
}

export interface Outcome {
  readonly part: CheckPart;
  readonly built: Built<Trial>;
}

export type RunSettings = Pick<MarkingContext, 'confinement' | 'timeLimitMs' | 'submission'>;

/** A run waits for gridref about as long as it works, so two share a processor well. */
const AT_ONCE = Math.min(4, 2 * availableParallelism());
/** A part with more cases than this is run in two halves at once. */
const LONG_PART = 600;

/** Builds the program at `source` once for each driver, and runs each part until a case fails. */
export async function tryParts(
  rules: Rules,
  parts: readonly CheckPart[],
  source: string,
  { confinement, timeLimitMs, submission }: RunSettings,
): Promise<Outcome[]> {
  const job = {
    source,
    hasSolution: rules.module.solution !== undefined,
    staffFiles: staffFiles(rules, source),
    support: supportFolder(rules),
    confinement,
    deadline: performance.now() + timeLimitMs,
  };
  // A class keeps every processor busy as it is.
  const atOnce = submission === undefined ? AT_ONCE : 1;
  const tryGroup = async (group: readonly CheckPart[]): Promise<Outcome[]> => {
    const [{ id, driver }] = group;
    const built = await withCaseProgram({ ...job, driver }, (program) =>
      mapInParallel(group, atOnce, (part) => tryPart(rules, part, program, atOnce > 1)),
    ).catch((error: unknown) => {
      throw error instanceof BrokenDriver ? new StaffFault(`checks.${id}.driver: ${error.reason}`) : error;
    });
    return group.map((part, at) => ({ part, built: 'errors' in built ? built : { value: built.value[at] } }));
  };
  const groups = groupBy(parts, ({ driver = '' }) => driver);
  const outcomes = await mapInParallel([...groups.values()], atOnce, tryGroup);
  return outcomes.flat().sort((a, b) => parts.indexOf(a.part) - parts.indexOf(b.part));
}

async function tryPart(rules: Rules, part: CheckPart, program: Program, maySplit: boolean): Promise<Trial> {
  const outputs = new Map<TestCase, string>();
  const failureOf = (testCase: TestCase, run: Run): Failure | undefined => {
    const stdout = tidyOutput(run.stdout);
    if (run.fault) return { testCase, run };
    if (part.hasJudge) {
      const complaint = askJudge(rules, part.id, testCase, stdout);
      return complaint === undefined ? undefined : { testCase, run, complaint };
    }
    if (testCase.stdout === undefined && !outputs.has(testCase)) outputs.set(testCase, stdout);
    return stdout === (testCase.stdout ?? outputs.get(testCase)) ? undefined : { testCase, run };
  };

  const { cases } = part;
  const seen = new Set<TestCase>();
  // Only the input goes to the runner, so no answer can reach a sandbox.
  const inputOf = (one: TestCase): Case => {
    const isRepeat = seen.has(one);
    seen.add(one);
    return { args: one.args, stdin: one.stdin, isRepeat };
  };
  const middle = maySplit && cases.length > LONG_PART ? cases.length >> 1 : cases.length;
  const failures: (Failure | undefined)[] = [];
  const halves = await Promise.allSettled(
    [cases.slice(0, middle), cases.slice(middle)].map((half, at) =>
      program.run(
        half.map(inputOf),
        (run, index) => !failures[0] && !(failures[at] = failureOf(half[index], run)),
      ),
    ),
  );
  // The second half counts only if the first passed, so the report does not depend on which was quicker.
  for (const half of failures[0] ? [] : halves) if (half.status === 'rejected') throw half.reason;
  return { failure: failures[0] ?? failures[1], outputs, remarks: program.remarks, doubts: program.doubts };
}

/** What the part's `judge` finds wrong with `stdout`, which has been tidied. */
export function askJudge(
  rules: Rules,
  id: string,
  { reached }: TestCase,
  stdout: string,
): string | undefined {
  const member = `checks.${id}.judge`;
  const ask = (): string | undefined => {
    const answer: unknown = checksOf(rules)[id].judge?.(stdout && `${stdout}\n`, gameOf(reached));
    refusePromise(answer);
    if (answer === null || answer === undefined) return undefined;
    if (typeof answer === 'string' && answer.trim() !== '') return answer;
    throw new Error(`it returned ${show(answer)}; it must return a sentence on what is wrong, or null`);
  };
  return callModule(
    member,
    () => rules.call(member, ask),
    () => `It was given the output ${show(stdout)}. ${describePlace(reached)}`,
  );
}
