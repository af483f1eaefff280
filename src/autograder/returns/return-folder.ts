import { createReadStream } from 'node:fs';
import { mkdir, realpath } from 'node:fs/promises';
import path from 'node:path';
import { writeZip, type ZipContent } from '../../platform/archive/zip';
import { plainCause } from '../../platform/cli/files';
import { counted, printError } from '../../platform/cli/terminal';
import { invalid } from '../../platform/errors';
import { openDestination } from '../destination';
import type { Gradebook } from './gradebook';
import type { MatchedRow } from './match-rows';
import { type MarkedClass, summaryPage, uploadAdvice } from './summary';

export interface ReturnFolder {
  /** Its real path. */
  readonly path: string;
  readonly write: (marked: MarkedClass) => Promise<void>;
}

/** Makes sure before any marking that the results can be written. */
export async function openReturnFolder(folder: string, gradebookFile?: string): Promise<ReturnFolder> {
  await mkdir(folder, { recursive: true }).catch((error: unknown) => {
    throw invalid('--return', `cannot make the folder ${folder}: ${plainCause(error)}`);
  });
  const real = await realpath(folder);
  if (gradebookFile !== undefined && (await realpath(gradebookFile)) === path.join(real, 'gradebook.csv')) {
    throw invalid('--return', `would write over ${gradebookFile}; choose another folder`);
  }
  const [writeGradebook, writeFeedback, writeSummary] = await Promise.all(
    ['gradebook.csv', 'feedback.zip', 'summary.html'].map((name) => openDestination(path.join(folder, name))),
  );

  const write = async (marked: MarkedClass): Promise<void> => {
    const { matched, gradebook } = marked;
    const marks = matched.flatMap((row) => [...row.marks]).sort(([a], [b]) => a.row.line - b.row.line);
    const feedback = new Map(matched.flatMap((row) => returnedFiles(row, gradebook)));
    if (gradebook) await writeGradebook(gradebook.fill(new Map(marks)));
    await writeFeedback(await writeZip(feedback));
    await writeSummary(summaryPage(marked));
    printError(
      gradebook
        ? `gradebook.csv has ${counted(marks.length, 'mark')} out of ${gradebook.maximum}.`
        : 'No gradebook.csv was written, as that needs --gradebook.',
    );
    printError(`feedback.zip has ${counted(feedback.size, 'file')}.`);
    uploadAdvice(marked).forEach(printError);
    const flagged = matched.filter(({ review }) => review.length > 0).length;
    printError(
      `Before you upload, read ${path.join(folder, 'summary.html')}. It lists ${counted(flagged, 'hand-in')} to look at.`,
    );
  };
  return { path: real, write };
}

function returnedFiles(row: MatchedRow, gradebook?: Gradebook): [path: string, content: ZipContent][] {
  return row.feedbackPaths.flatMap((feedback) => {
    // Canvas has no folders, and takes any file whose name starts as the student's own does.
    const prefix = feedback.includes('/') ? `${path.posix.dirname(feedback)}/` : `${feedback}.`;
    const attachments = Object.entries(row.result?.attachments ?? {}).map(
      ([name, file]): [string, ZipContent] => [prefix + name, () => createReadStream(file)],
    );
    return [[feedback, feedbackFor(row, gradebook)], ...attachments];
  });
}

/** Canvas shows it under the name of the student's own file, so it begins by saying what it is. */
function feedbackFor({ result, marks }: MatchedRow, gradebook?: Gradebook): string {
  const mark = [...marks.values()].at(0);
  const isScaled = gradebook && mark !== undefined && gradebook.maximum !== result?.maxScore;
  const scaled = isScaled ? `In the gradebook, that is ${mark} out of ${gradebook.maximum}.\n` : '';
  return `This is the feedback on your hand-in. Your own files have not been changed.\n\n${result?.feedback ?? ''}${scaled}`;
}
