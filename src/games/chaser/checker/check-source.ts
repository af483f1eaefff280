import { findProject, type Project } from '../../../autograder/c/find';
import { HandIn } from '../../../autograder/c/hand-in';
import { PROGRAM, type ProgramSetup, withProgram } from '../../../autograder/c/program';
import { failAll, type PartMarks } from '../../../autograder/parts';
import type { MarkingResult, MarkingContext } from '../../../autograder/reports/result';
import { TAR_SUFFIX } from '../../../platform/archive/open';
import { plainCause } from '../../../platform/cli/files';
import { findArguments } from './arguments';
import { checkProgram, type Note } from './check-program';
import type { ChaserPart } from './judge/game';
import type { Program } from './play';

const SETUP: ProgramSetup = {
  assets: 'chaser',
  advice: '--source needs cc, c++ and ar on the PATH.',
  runtime: ['gridref-console.c'],
  standIns: new Map([['conio.h', 'gridref-conio.h']]),
};
const GAME_WORDS = [/energy/i, /target/i, /obstacle/i, /'P'|"P ?"/, /'T'|"T ?"/, /'#'|"# ?"/, /rand|mt19937/];
const MIN_GAME_WORDS = 3;

/** Builds the C or C++ at `place` once, and marks the program. With no `args`, it works them out. */
export async function checkSource(
  place: string,
  args: readonly string[],
  marks: PartMarks<ChaserPart>,
  { confinement, timeLimitMs }: MarkingContext,
): Promise<MarkingResult> {
  const deadline = performance.now() + timeLimitMs;
  let handIn: HandIn;
  let project: Project | undefined;
  try {
    // A tar beside the game is a draft or a library.
    handIn = await HandIn.open(place, TAR_SUFFIX);
    project = await findProject(handIn, looksLikeChaser);
    if (!project) {
      handIn = await HandIn.open(place);
      project = await findProject(handIn, looksLikeChaser);
    }
  } catch (error) {
    return noMarks(marks, 'The source cannot be read', `The reason is that ${plainCause(error)}.`);
  }
  const notes = notesOn(handIn, project);
  const remarks = notes.map(({ text }) => text);
  if (!project) return noMarks(marks, 'No C or C++ file with a main function was found', ...remarks);

  const built = await withProgram(SETUP, project, { confinement, deadline }, async (_, cwd) => {
    const programWith = (words: readonly string[]): Program => ({
      command: [`./${PROGRAM}`, ...words],
      cwd,
      confinement,
      timeLimitMs: deadline - performance.now(),
      hasOwnClock: true,
    });
    const words = args.length > 0 ? args : await findArguments(programWith([]));
    const how = words.length > 0 ? `the arguments ${words.join(' ')}` : 'no arguments';
    return checkProgram(programWith(words), marks, [
      ...notes,
      { text: `Built ${project.main.path}, and ran it with ${how}.` },
    ]);
  });
  return 'value' in built
    ? built.value
    : noMarks(marks, 'The program does not compile', built.errors, ...remarks);
}

function looksLikeChaser(texts: readonly string[]): boolean {
  return GAME_WORDS.filter((word) => texts.some((text) => word.test(text))).length >= MIN_GAME_WORDS;
}

function notesOn(handIn: HandIn, project: Project | undefined): Note[] {
  const leftOut = Array.from(handIn.leftOut, ([name, reason]) => `${name} (${reason})`);
  const notes: Note[] = [];
  if (project && project.rivals.length > 0) {
    const others = project.rivals.join(', ');
    const text = `Several programs could be the game. ${project.main.path} was marked, and not ${others}.`;
    notes.push({ text, review: text });
  }
  if (leftOut.length > 0) {
    notes.push({ text: `Left out ${leftOut.slice(0, 10).join(', ')}.`, review: 'Some files were left out.' });
  }
  return notes;
}

function noMarks(marks: PartMarks<ChaserPart>, fault: string, ...details: string[]): MarkingResult {
  return {
    title: 'CHASER',
    report: failAll(marks, `${fault}.`, ...details),
    note: `${fault}.`,
    review: [`${fault}.`],
    faults: Object.fromEntries([...marks.keys()].map((id) => [id, fault])),
  };
}
