import { type Run, type Toolkit, withBuildFolder } from '../../../../autograder/build-folder';
import { markPart, type PartMarks } from '../../../../autograder/parts';
import { type Marked, type MarkingContext, paragraphs } from '../../../../autograder/reports/marked';
import { reportOf } from '../../../../engine/report';
import { plainCause } from '../../../../platform/cli/files';
import { checkProgram } from '../check-program';
import type { ChaserPart } from '../judge/game';
import type { Note } from '../notes';
import type { Program } from '../play';
import { adaptSources } from './adapt';
import { findArguments } from './arguments';
import { build, PROGRAM } from './build';
import { findProject, type Project } from './project';
import { readSources, type Sources } from './read-sources';

const TOOLKIT: Toolkit = { assets: 'chaser', advice: '--source needs cc, c++ and ar on the PATH.' };

/** Builds the C or C++ at `place` once, and marks the program. With no `args`, it works them out. */
export async function checkSource(
  place: string,
  args: readonly string[],
  marks: PartMarks<ChaserPart>,
  { confinement, timeLimitMs }: MarkingContext,
): Promise<Marked> {
  const deadline = performance.now() + timeLimitMs;
  const sources = await readSources(place).catch(plainCause);
  if (typeof sources === 'string') {
    return noMarks(marks, 'The source cannot be read', `The reason is that ${sources}.`);
  }
  const project = findProject(sources);
  const notes = notesOn(sources, project);
  if (!project) {
    return noMarks(
      marks,
      'No C or C++ file with a main function was found',
      ...notes.map(({ text }) => text),
    );
  }

  const { files, units } = adaptSources(project, sources.files);
  const buildAndCheck = async (run: Run, cwd: string): Promise<Marked> => {
    const errors = await build(run, units, sources.files);
    if (errors !== undefined) {
      return noMarks(marks, 'The program does not compile', errors, ...notes.map(({ text }) => text));
    }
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
  };
  return withBuildFolder(TOOLKIT, files, { confinement, deadline }, buildAndCheck);
}

function notesOn({ leftOut }: Sources, project: Project | undefined): Note[] {
  const notes: Note[] = [];
  if (project && project.rivals.length > 0) {
    const others = project.rivals.map((rival) => rival.path).join(', ');
    const text = `Several programs could be the game. ${project.main.path} was marked, and not ${others}.`;
    notes.push({ text, review: text });
  }
  if (leftOut.length > 0) {
    notes.push({ text: `Left out ${leftOut.slice(0, 10).join(', ')}.`, review: 'Some files were left out.' });
  }
  return notes;
}

/** The details stand once, with the first part. */
function noMarks(marks: PartMarks<ChaserPart>, fault: string, ...details: string[]): Marked {
  const parts = [...marks].map(([part, max], index) =>
    markPart(part, max, {
      passed: false,
      feedback: paragraphs(`${fault}.`, ...(index === 0 ? details : [])),
    }),
  );
  return {
    title: 'CHASER',
    report: reportOf(parts),
    note: `${fault}.`,
    review: [`${fault}.`],
    faults: Object.fromEntries(parts.map(({ id }) => [id, fault])),
  };
}
