import { readUserFile } from '../../platform/cli/files';
import { invalid, Refusal } from '../../platform/errors';
import { excerpt } from '../../platform/text/excerpt';
import {
  type Candidate,
  describeSource,
  openTableFile,
  readTable,
  sourceOf,
} from '../../platform/text/table';
import type { Submission } from '../downloads/download';
import { isCanvasHeader, readCanvasGradebook } from './canvas';
import { type Gradebook, unusable } from './gradebook';
import { isMoodleHeader, readMoodleWorksheet } from './moodle';

interface GradebookOptions {
  readonly column?: string;
  readonly encoding?: string;
}

/** Reads a Canvas gradebook export or a Moodle grading worksheet, as CSV or .xlsx. */
export async function readGradebook(
  file: string,
  { column, encoding }: GradebookOptions = {},
): Promise<Gradebook & { readonly howRead: string }> {
  const opened = await openTableFile(await readUserFile(file), encoding).catch((error: unknown) => {
    throw error instanceof Refusal ? unusable(error.message) : error;
  });
  const table = readTable(opened, { name: 'gradebook', findHeader });
  const howRead = describeSource(file, sourceOf(opened));
  if (isCanvasHeader(table.header)) return { ...readCanvasGradebook(table, column), howRead };
  if (column !== undefined) {
    throw invalid('--column', "goes only with a Canvas gradebook; Moodle's worksheet has one assignment");
  }
  return { ...readMoodleWorksheet(table), howRead };
}

function findHeader(candidates: Iterable<Candidate>, firstLine: string): Candidate {
  const all = [...candidates];
  const below = ({ index, delimiter }: Candidate): Candidate | undefined =>
    all.find((other) => other.index === index + 1 && other.delimiter === delimiter);
  const header = all.find((one) => isCanvasHeader(one) || isMoodleHeader(one, below(one)));
  if (header) return header;
  throw unusable(
    `is neither a Canvas gradebook export nor the grading worksheet of a Moodle assignment (it starts ${excerpt(firstLine)})`,
  );
}

/** The two platforms' ids have nothing to do with each other. */
export function requireSamePlatform({ platform }: Gradebook, submissions: readonly Submission[]): void {
  const other = submissions.find(({ origin }) => origin && origin.platform !== platform)?.origin;
  if (other) throw unusable(`is from ${platform}, but the hand-ins are from ${other.platform}`);
}
