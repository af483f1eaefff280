// The teacher's side of a check, which is made and tested once, before anything is marked.
import path from 'node:path';
import { paragraphs } from '../../../autograder/reports/result';
import { StaffFault } from '../../../autograder/verdict';
import { isRegularFile } from '../../../platform/module-files';
import { withScratchFolder } from '../../../platform/process/scratch';
import type { Rules } from '../rules';
import { checksOf, chooseCases, makeCases, type TestCase } from './cases';
import { explainFailure } from './feedback';
import { askJudge, type CheckPart, type RunSettings, tryParts } from './judge';
import { holdsModule, requireFile } from './staff-files';

/** How many cases the solution runs a second time, where its output is what students must print. */
const CASES_REPEATED = 10;

/** The parts `ids`. Afterwards every case has its `stdout`, unless its part has a judge. */
export async function prepareParts(
  rules: Rules,
  ids: readonly string[],
  settings: RunSettings,
): Promise<CheckPart[]> {
  const { solution } = rules.module;
  const source = solution === undefined ? undefined : requireFile(rules, 'solution', solution);
  const drivers = new Map(ids.map((id) => [id, driverOf(rules, id)]));
  const parts = [...makeCases(rules, ids)].map(([id, cases]) => ({
    id,
    driver: drivers.get(id),
    hasJudge: checksOf(rules)[id].judge !== undefined,
    cases,
  }));
  if (source !== undefined) return withSolution(rules, parts, source, settings);
  const lacking = parts.find(needsSolution);
  if (lacking) {
    throw new StaffFault(
      `The part ${lacking.id} has nothing to compare a program's output with. Give each of its cases a stdout, or the part a judge, or the module a solution.`,
    );
  }
  // With no solution to build them with, an empty hand-in brings out the drivers' own errors.
  const driven = parts.filter(({ driver }) => driver).map((part) => ({ ...part, cases: [] }));
  await withScratchFolder({}, (empty) => tryParts(rules, driven, empty, settings));
  return parts;
}

function driverOf(rules: Rules, id: string): string | undefined {
  const { driver } = checksOf(rules)[id];
  if (driver === undefined) return undefined;
  const file = requireFile(rules, `checks.${id}.driver`, driver);
  if (!isRegularFile(file)) throw new StaffFault(`checks.${id}.driver: ${driver} is not a file.`);
  return file;
}

function needsSolution({ hasJudge, cases }: CheckPart): boolean {
  return !hasJudge && cases.some(({ stdout }) => stdout === undefined);
}

/** Requires the solution to pass, and takes its output for the answer wherever there is no other. */
async function withSolution(
  rules: Rules,
  parts: readonly CheckPart[],
  source: string,
  settings: RunSettings,
): Promise<CheckPart[]> {
  const withRepeats = (part: CheckPart): CheckPart =>
    needsSolution(part)
      ? { ...part, cases: [...part.cases, ...chooseCases(part.cases, CASES_REPEATED)] }
      : part;
  const outcomes = await tryParts(rules, parts.map(withRepeats), source, settings);
  return parts.map((part, at) => {
    const { built } = outcomes[at];
    if ('errors' in built) {
      const driver = part.driver === undefined ? '' : ` with the driver ${path.basename(part.driver)}`;
      throw new StaffFault(`For the part ${part.id}, the solution cannot be built${driver}.`, built.errors);
    }
    const { failure, outputs, doubts } = built.value;
    if (doubts.length > 0 && holdsModule(rules, source)) {
      throw new StaffFault(
        'It is unclear what the solution is. Name its main file, or give it a folder of its own.',
        doubts.join('\n'),
      );
    }
    const answered = (one: TestCase): TestCase => ({ ...one, stdout: one.stdout ?? outputs.get(one) });
    if (!failure) return { ...part, cases: part.cases.map(answered) };
    const fault = outputs.has(failure.testCase)
      ? 'does not print the same each time, so it cannot give the answers to'
      : 'fails';
    throw new StaffFault(
      `The solution ${fault} the part ${part.id}.`,
      paragraphs(...doubts, explainFailure(rules, { ...failure, testCase: answered(failure.testCase) })),
    );
  });
}

/** Says so if a program could pass the part without doing the work. */
export function warningsAbout(rules: Rules, part: CheckPart): string[] {
  const { id, hasJudge, cases } = part;
  const passesSilence = `A program that prints nothing passes the part ${id}.`;
  if (hasJudge) {
    try {
      return cases.every((one) => askJudge(rules, id, one, '') === undefined) ? [passesSilence] : [];
    } catch (error) {
      if (!(error instanceof StaffFault)) throw error;
      return [`A program that prints nothing will not be marked, as ${error.fault}`];
    }
  }
  const answers = new Set(cases.map(({ stdout }) => stdout));
  if (answers.size > 1) return [];
  if (answers.has('')) return [passesSilence];
  return cases.length > 1
    ? [`Every case of the part ${id} has the same answer, so it tests very little.`]
    : [];
}
