import { existsSync } from 'node:fs';
import { realpath, stat } from 'node:fs/promises';
import path from 'node:path';
import { Command } from 'commander';
import { addMarkingOptions, type MarkingOptions, runMarking } from '../../../autograder/marking-command';
import { pickParts } from '../../../autograder/parts';
import type { MarkingResult, MarkingContext } from '../../../autograder/reports/result';
import { isArchiveName } from '../../../platform/archive/open';
import { readUserFile } from '../../../platform/cli/files';
import { invalid } from '../../../platform/errors';
import type { Check } from '../checker/c/check-file';
import { BOXED_IN_PARTS } from '../checker/parts';
import { seedOption } from './seed-option';

interface Options extends MarkingOptions {
  readonly parts?: string;
  readonly seed: number;
}

const USUAL_NAME = 'project2.c';

export function checkBoxedInCommand(): Command {
  const command = new Command('boxed-in')
    .description("Compile a student's C file and mark its Boxed In functions.")
    .argument(
      '[file.c]',
      `the file, or a folder or archive to find it in; with --each, the name to prefer in each submission (default: ${USUAL_NAME})`,
    )
    .option('--parts <id=marks,…>', `parts to mark, out of ${[...BOXED_IN_PARTS.keys()].join(', ')}`)
    .addOption(seedOption());
  return addMarkingOptions(command).action(async (given: string | undefined, options: Options) => {
    if (given === undefined && options.each === undefined) {
      throw invalid('file.c', 'name the file to mark, or give --each');
    }
    const file = given ?? USUAL_NAME;
    const marks = pickParts(BOXED_IN_PARTS, options.parts);
    if (
      options.each !== undefined &&
      (path.isAbsolute(file) || path.normalize(file).startsWith(`..${path.sep}`))
    ) {
      throw invalid('--each', `give the file's path inside each submission, such as ${path.basename(file)}`);
    }
    const { each, seed } = options;
    const mark = async (context: MarkingContext): Promise<MarkingResult> => {
      const place = path.resolve(context.cwd, file);
      if (
        existsSync(place) &&
        ((await stat(place)).isDirectory() || (each === undefined && isArchiveName(file)))
      ) {
        const cwd = await realpath(place);
        return markSubmission(USUAL_NAME, { ...context, cwd, submission: file, marks, seed });
      }
      return (each === undefined ? markFile : markSubmission)(file, { ...context, marks, seed });
    };
    await runMarking(options, mark, { args: [file], findsSources: true });
  });
}

/** Marks whichever file of a submission holds the functions. */
async function markSubmission(expected: string, check: MarkingContext & Check): Promise<MarkingResult> {
  const { checkFolder } = await import('../checker/c/check-file.js');
  const found = await checkFolder(check.cwd, expected, check);
  if (found) return found;
  // The search misses a definition in an unusual form, which may still compile.
  const marked = await markFile(expected, check);
  if (marked.report.score > 0) return marked;
  const faults = Object.fromEntries([...check.marks.keys()].map((id) => [id, 'has no source']));
  return {
    ...marked,
    faults,
    review: ['No source: no file defines a function of Boxed In.', ...(marked.review ?? [])],
  };
}

async function markFile(name: string, check: MarkingContext & Check): Promise<MarkingResult> {
  const { checkFile, noMarks } = await import('../checker/c/check-file.js');
  const file = check.submission === undefined ? name : path.join(check.cwd, name);
  const fault = await faultIn(file, check);
  if (fault !== undefined) return noMarks(check.marks, `${name} ${fault}.`);
  return checkFile({ ...check, file, bytes: await readUserFile(file) });
}

/** What the student has done to keep the file from being read. A file that staff misnamed is refused later. */
async function faultIn(
  file: string,
  { cwd, confinement, submission }: MarkingContext,
): Promise<string | undefined> {
  if (!existsSync(file)) return submission === undefined ? undefined : 'is not in the submission';
  if (submission !== undefined && !(await stat(file)).isFile()) return 'is not a file';
  // gridref reads the file with its own rights, which a link must not borrow.
  const folder = path.join(await realpath(submission === undefined ? path.dirname(file) : cwd), path.sep);
  const leadsOut =
    (confinement.user ?? confinement.sandbox) !== undefined && !(await realpath(file)).startsWith(folder);
  return leadsOut ? 'is a link that leads out of its folder' : undefined;
}
