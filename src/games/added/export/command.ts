import { existsSync } from 'node:fs';
import { mkdir, readdir, writeFile } from 'node:fs/promises';
import path from 'node:path';
import { Command } from 'commander';
import { pickParts } from '../../../autograder/parts';
import { StaffFault } from '../../../autograder/verdict';
import { paragraphs } from '../../../autograder/reports/result';
import { plainCause } from '../../../platform/cli/files';
import { wholeNumber } from '../../../platform/cli/options';
import { counted, print, printError } from '../../../platform/cli/terminal';
import { ErrorCode, invalid, Refusal } from '../../../platform/errors';
import { addGameOption } from '../../../play/commands/game-option';
import { checksOf, chooseCases } from '../checks/cases';
import type { CheckPart } from '../checks/judge';
import { prepareParts, warningsAbout } from '../checks/prepare';
import type { Rules } from '../rules';
import { SCRIPT, testFiles } from './files';

interface Options {
  readonly out: string;
  readonly count?: number;
  readonly parts?: string;
}

/** A smaller share misses the faults in rare endings. */
const SAMPLE = { share: 0.25, atLeast: 50 };
const MAX_COUNT = 100_000;
const SOLUTION_TIME_LIMIT_MS = 600_000;

export function exportTestsCommand(rules: Rules): Command {
  const { kind, title } = rules.module;
  const command = new Command(kind)
    .description(`Write a folder with which students test their own ${title}.`)
    .option('--out <dir>', 'the folder to write, which must be new or empty', `${kind}-tests`)
    .option(
      '--count <n>',
      `how many cases to take from each part (default: a quarter, and at least ${SAMPLE.atLeast})`,
      wholeNumber(1, MAX_COUNT),
    )
    .option('--parts <id,...>', 'the parts to take (default: all)');
  return addGameOption(command).action(async ({ out, count, parts: picked }: Options) => {
    const usual = new Map(Object.entries(checksOf(rules)).map(([id, { points }]) => [id, points]));
    const ids = [...pickParts(usual, picked).keys()];
    await requireEmpty(out);
    const parts = await prepareParts(rules, ids, {
      confinement: {},
      timeLimitMs: SOLUTION_TIME_LIMIT_MS,
    }).catch(notExported);
    const samples = parts.map((part) => sampleOf(part, count));
    await writeFolder(out, await testFiles(rules, samples));
    for (const warning of parts.flatMap((part, at) => [
      ...warningsAbout(rules, part),
      ...caveatsOf(part, samples[at]),
    ])) {
      printError(`Warning: ${warning}`);
    }
    const cases = samples.flatMap((sample) => sample.cases).length;
    print(
      `Wrote ${counted(cases, 'case')} of ${counted(parts.length, 'part')} to ${out}. Students run its ${SCRIPT}.`,
    );
  });
}

function sampleOf(part: CheckPart, count?: number): CheckPart {
  const usual = Math.max(SAMPLE.atLeast, Math.ceil(SAMPLE.share * part.cases.length));
  return { ...part, cases: chooseCases(part.cases, count ?? usual) };
}

function caveatsOf({ id, hasJudge, cases }: CheckPart, sample: CheckPart): string[] {
  if (hasJudge) {
    return [
      `The judge of the part ${id} stays in the module, so the script finds only crashes and loops there.`,
    ];
  }
  return cases.length > sample.cases.length
    ? []
    : [`The sample gives away the answer to every case of the part ${id}.`];
}

function notExported(error: unknown): never {
  if (!(error instanceof StaffFault)) throw error;
  throw new Refusal(ErrorCode.InvalidInput, paragraphs(`Nothing was written. ${error.fault}`, error.details));
}

/** Students get the whole folder, so nothing else may be in it. */
async function requireEmpty(folder: string): Promise<void> {
  const names = existsSync(folder) ? await readdir(folder).catch(cannotWrite(folder)) : [];
  if (names.length > 0) throw invalid('--out', `${folder} is not empty; remove it, or name another folder`);
}

async function writeFolder(folder: string, files: ReadonlyMap<string, string | Buffer>): Promise<void> {
  for (const [name, content] of files) {
    const file = path.join(folder, name);
    await mkdir(path.dirname(file), { recursive: true }).catch(cannotWrite(folder));
    await writeFile(file, content, { flag: 'wx', mode: name === SCRIPT ? 0o777 : 0o666 }).catch(
      cannotWrite(file),
    );
  }
}

function cannotWrite(place: string): (error: unknown) => never {
  return (error) => {
    throw new Refusal(ErrorCode.InvalidInput, `Cannot write ${place}: ${plainCause(error)}.`);
  };
}
