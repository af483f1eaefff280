import { existsSync } from 'node:fs';
import { realpath, stat } from 'node:fs/promises';
import path from 'node:path';
import { Command } from 'commander';
import { addMarkingOptions, type MarkingOptions, runMarking } from '../../../autograder/marking-command';
import { type PartMarks, pickParts } from '../../../autograder/parts';
import type { Marked, MarkingContext } from '../../../autograder/reports/marked';
import { readUserFile } from '../../../platform/cli/files';
import { invalid } from '../../../platform/errors';
import { BOXED_IN_PARTS, type PartId } from '../checker/parts';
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
      `the file, or a folder to find it in; with --each, the name to prefer in each submission (default: ${USUAL_NAME})`,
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
    const mark = async (context: MarkingContext): Promise<Marked> => {
      const place = path.resolve(context.cwd, file);
      if (existsSync(place) && (await stat(place)).isDirectory()) {
        const cwd = await realpath(place);
        return markSubmission(USUAL_NAME, marks, seed, { ...context, cwd, submission: file });
      }
      return (each === undefined ? markFile : markSubmission)(file, marks, seed, context);
    };
    await runMarking(options, mark, { args: [file], findsSources: true });
  });
}

/** Marks whichever file of a submission holds the functions. */
async function markSubmission(
  expected: string,
  marks: PartMarks<PartId>,
  seed: number,
  context: MarkingContext,
): Promise<Marked> {
  const { checkFolder } = await import('../checker/c/check-file.js');
  const found = await checkFolder(context.cwd, expected, { ...context, marks, seed });
  if (found) return found;
  // The search misses a definition in an unusual form, which may still compile.
  const marked = await markFile(expected, marks, seed, context);
  if (marked.report.score > 0) return marked;
  const faults = Object.fromEntries([...marks.keys()].map((id) => [id, 'has no source']));
  return { ...marked, faults, review: ['No source: no file defines a function of Boxed In.'] };
}

async function markFile(
  name: string,
  marks: PartMarks<PartId>,
  seed: number,
  context: MarkingContext,
): Promise<Marked> {
  const { checkFile, noMarks } = await import('../checker/c/check-file.js');
  const { cwd, confinement, timeLimitMs, submission } = context;
  const file = submission === undefined ? name : path.join(cwd, name);
  const fault = await faultIn(file, context);
  if (fault !== undefined) return noMarks(marks, `${name} ${fault}.`);
  return checkFile({ file, bytes: await readUserFile(file), marks, seed, confinement, timeLimitMs });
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
