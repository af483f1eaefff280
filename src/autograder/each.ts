import { counted, printError, Progress } from '../platform/cli/terminal';
import { mapInParallel } from '../platform/concurrency';
import { Refusal } from '../platform/errors';
import { writeCsv } from '../platform/text/csv';
import { findCopies } from './copies';
import { naming } from './copy-submission';
import type { ReportWriter } from './destination';
import { openDownload } from './downloads/download';
import { plainHead } from './reports/plain-text';
import { type MatchedRow, matchRows } from './returns/match-rows';
import { readGradebook, requireSamePlatform } from './returns/read-gradebook';
import { openReturnFolder } from './returns/return-folder';
import { markRow, type Row, type RowMarking } from './row';
import { NotMarked, StaffFault } from './verdict';

export interface EachOptions {
  readonly each: string;
  readonly jobs: number;
  readonly gradebook?: string;
  readonly column?: string;
  readonly encoding?: string;
  readonly return?: string;
}

const MAX_NOTE_LENGTH = 300;

/** Marks every submission, gives the marks to `write` as CSV, and writes what goes back to the platform. */
export async function markEach(
  options: EachOptions,
  marking: RowMarking,
  write: ReportWriter,
): Promise<void> {
  const gradebook =
    options.gradebook === undefined ? undefined : await readGradebook(options.gradebook, options);
  const returns =
    options.return === undefined ? undefined : await openReturnFolder(options.return, options.gradebook);
  const names = new Map(gradebook?.students.map(({ id, name }) => [id, name]));
  const download = await openDownload(options.each, {
    nameOf: (id) => names.get(id),
    results: returns?.path,
  });
  try {
    if (gradebook) requireSamePlatform(gradebook, download.submissions);
    const remarks = [...(gradebook ? [gradebook.howRead] : []), ...download.remarks];
    remarks.forEach(printError);
    const progress = new Progress('Marking');
    let done = 0;
    const rows = await mapInParallel(download.submissions, options.jobs, async (submission) => {
      const row = await markRow(submission, marking);
      progress.update(++done, download.submissions.length);
      return row;
    });
    progress.clear();
    announce(rows);
    const matched = matchRows(rows, gradebook);
    const copies = findCopies(matched);
    announceDoubts(rows, copies);
    await write(tabulate(matched));
    const kept = [...marking.progress.kept].map(([name, value]) => `The ${name} was ${value}.`);
    await returns?.write({ matched, gradebook, copies, remarks: [...remarks, ...kept] });
    await marking.progress.discard();
    // The marks that were given stand, but this must not pass for a run that went well.
    const fault = rows.map(({ error }) => error).find((error) => error instanceof StaffFault);
    if (fault) throw fault;
  } finally {
    download.close();
  }
}

function announce(rows: readonly Row[]): void {
  // What refuses every submission, such as a wrong option, is the staff's to mend.
  if (rows.every(({ error }) => error instanceof Refusal && !(error instanceof NotMarked))) {
    throw rows[0].error;
  }
  const unmarked = rows.filter((row) => !row.result);
  for (const { submission, note } of unmarked) printError(`${submission.name}: ${note}`);
  const resumed = rows.filter((row) => row.isResumed).length;
  if (resumed > 0) printError(`Kept ${counted(resumed, 'row')} from an interrupted run.`);
  printError(`Marked ${rows.length - unmarked.length} of ${rows.length} submissions.`);
}

/** The CSV has no column for copies, nor for the doubts about a plain subfolder. */
function announceDoubts(rows: readonly Row[], copies: readonly Row[][]): void {
  for (const { submission, result } of rows) {
    const review = submission.origin ? [] : (result?.review ?? []);
    if (review.length > 0) printError(`${submission.name} needs a look: ${review.join(' ')}`);
  }
  for (const group of copies) {
    const names = group.map(({ submission }) => submission.name);
    naming('The same but for white space and comments', names).forEach(printError);
  }
}

function tabulate(matched: readonly MatchedRow[]): string {
  const ids = [...new Set(matched.flatMap(({ result }) => result?.parts.map((part) => part.id) ?? []))];
  const isDownload = matched.some(({ submission }) => submission.origin);
  const cell = (text: string): string => plainHead(text, MAX_NOTE_LENGTH).replace(/\s+/g, ' ').trim();
  return writeCsv([
    ['submission', 'score', 'maxScore', ...ids, 'note', ...(isDownload ? ['student', 'id', 'review'] : [])],
    ...matched.map(({ submission, result, note, student, review }) => [
      plainHead(submission.name, MAX_NOTE_LENGTH),
      result?.score ?? null,
      result?.maxScore ?? null,
      ...ids.map((id) => result?.parts.find((part) => part.id === id)?.score ?? null),
      cell(note),
      ...(isDownload ? [cell(student), submission.origin?.id ?? '', review.map(cell).join(' ')] : []),
    ]),
  ]);
}
