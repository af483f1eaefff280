import { availableParallelism } from 'node:os';
import { withCaseProgram } from '../../../autograder/cases';
import { BrokenDriver, type Built, type Program, type Run } from '../../../autograder/cases/program';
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
import { staffFiles } from './staff-files';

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

const MAX_AT_ONCE = 3;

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
    confinement,
    deadline: performance.now() + timeLimitMs,
  };
  // A class keeps every processor busy as it is.
  const atOnce = submission === undefined ? Math.min(MAX_AT_ONCE, availableParallelism()) : 1;
  const tryGroup = async (group: readonly CheckPart[]): Promise<Outcome[]> => {
    const [{ id, driver }] = group;
    const built = await withCaseProgram({ ...job, driver }, (program) =>
      mapInParallel(group, atOnce, (part) => tryPart(rules, part, program)),
    ).catch((error: unknown) => {
      throw error instanceof BrokenDriver ? new StaffFault(`checks.${id}.driver: ${error.reason}`) : error;
    });
    return group.map((part, at) => ({ part, built: 'errors' in built ? built : { value: built.value[at] } }));
  };
  // The longest parts start first, so that no processor idles at the end.
  const longestFirst = parts.toSorted((a, b) => b.cases.length - a.cases.length);
  const groups = groupBy(longestFirst, ({ driver = '' }) => driver);
  const outcomes = await mapInParallel([...groups.values()], atOnce, tryGroup);
  return outcomes.flat().sort((a, b) => parts.indexOf(a.part) - parts.indexOf(b.part));
}

async function tryPart(rules: Rules, part: CheckPart, program: Program): Promise<Trial> {
  const outputs = new Map<TestCase, string>();
  let failure: Failure | undefined;
  // Only the input goes to the runner, so no answer can reach a sandbox.
  const inputs = part.cases.map(({ args, stdin }) => ({ args, stdin }));
  await program.run(inputs, (run, index) => {
    const testCase = part.cases[index];
    const stdout = tidyOutput(run.stdout);
    if (run.fault) failure = { testCase, run };
    else if (part.hasJudge) {
      const complaint = askJudge(rules, part.id, testCase, stdout);
      if (complaint !== undefined) failure = { testCase, run, complaint };
    } else {
      const expected = testCase.stdout ?? outputs.get(testCase);
      if (expected === undefined) outputs.set(testCase, stdout);
      else if (expected !== stdout) failure = { testCase, run };
    }
    return !failure;
  });
  return { failure, outputs, remarks: program.remarks, doubts: program.doubts };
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
