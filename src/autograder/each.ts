import { readdir } from 'node:fs/promises';
import path from 'node:path';
import type { Report } from '../engine/report';
import { plainCause } from '../platform/cli/files';
import { printError, Progress } from '../platform/cli/terminal';
import { invalid, Refusal } from '../platform/errors';
import { mapInParallel } from '../platform/process/parallel';
import { withScratchFolder } from '../platform/process/scratch';
import { writeCsv } from '../platform/text/csv';
import { copySubmission } from './copy-submission';
import type { Marker, MarkingContext } from './reports/marked';
import { plainHead } from './reports/plain-text';

type Settings = Pick<MarkingContext, 'confinement' | 'timeLimitMs'>;

interface Row {
  readonly submission: string;
  /** Missing if the submission could not be marked. */
  readonly report?: Report;
  readonly error?: unknown;
  readonly note: string;
}

const MAX_NOTE_LENGTH = 300;

/** Marks each subfolder of `dir` in a scratch copy, and gives the marks as CSV. */
export async function markEach(dir: string, jobs: number, settings: Settings, mark: Marker): Promise<string> {
  const submissions = await listSubmissions(dir);
  const progress = new Progress('Marking');
  let done = 0;
  const rows = await mapInParallel(submissions, jobs, async (submission) => {
    const row = await markCopy(dir, submission, settings, mark);
    progress.update(++done, submissions.length);
    return row;
  });
  progress.clear();
  // What refuses every submission, such as a missing compiler, is the staff's to mend.
  if (rows.every(({ error }) => error instanceof Refusal)) throw rows[0].error;
  const unmarked = rows.filter((row) => !row.report);
  for (const { submission, note } of unmarked) printError(`${submission}: ${note}`);
  printError(`Marked ${rows.length - unmarked.length} of ${rows.length} submissions.`);
  return tabulate(rows);
}

async function listSubmissions(dir: string): Promise<string[]> {
  const entries = await readdir(dir, { withFileTypes: true }).catch((error: unknown) => {
    throw invalid('--each', `cannot read ${dir}: ${plainCause(error)}`);
  });
  const visible = entries.filter(({ name }) => !name.startsWith('.') && name !== '__MACOSX');
  const names = visible
    .filter((entry) => entry.isDirectory() || entry.isSymbolicLink())
    .map(({ name }) => name);
  if (names.length === 0) throw invalid('--each', `${dir} has no subfolders; give each submission its own`);
  const loose = visible.length - names.length;
  if (loose > 0) {
    printError(
      `Passing over ${loose} ${loose === 1 ? 'file' : 'files'} in ${dir}: only subfolders are submissions.`,
    );
  }
  return names.sort(new Intl.Collator('en', { numeric: true }).compare);
}

async function markCopy(dir: string, submission: string, settings: Settings, mark: Marker): Promise<Row> {
  let leftOut: string[] = [];
  const fill = async (cwd: string): Promise<void> => {
    leftOut = await copySubmission(path.join(dir, submission), cwd, settings.confinement);
  };
  try {
    const { report, note = '' } = await withScratchFolder(
      settings.confinement,
      (cwd) => mark({ ...settings, cwd, submission }),
      fill,
    );
    const omissions = leftOut.length > 0 ? ` Links and special files left out: ${leftOut.join(', ')}.` : '';
    return { submission, report, note: note + omissions };
  } catch (error) {
    return { submission, error, note: `Not marked: ${plainCause(error)}` };
  }
}

function tabulate(rows: readonly Row[]): string {
  const ids = [...new Set(rows.flatMap(({ report }) => report?.parts.map((part) => part.id) ?? []))];
  return writeCsv([
    ['submission', 'score', 'maxScore', ...ids, 'note'],
    ...rows.map(({ submission, report, note }) => [
      plainHead(submission, MAX_NOTE_LENGTH),
      report?.score ?? null,
      report?.maxScore ?? null,
      ...ids.map((id) => report?.parts.find((part) => part.id === id)?.score ?? null),
      plainHead(note, MAX_NOTE_LENGTH).replace(/\s+/g, ' ').trim(),
    ]),
  ]);
}
