import { z } from 'zod';
import { plainCause } from '../platform/cli/files';
import type { Confinement } from '../platform/process/confinement';
import { withScratchFolder } from '../platform/process/scratch';
import { type Copy, writeFiles } from './copy-submission';
import type { Submission } from './downloads/download';
import { withoutCanvasSuffixes } from './downloads/names';
import { holdsOnlyTars, unpackArchives } from './downloads/unpack';
import type { SavedProgress } from './progress';
import type { MarkingResult, Marker, MarkingContext } from './reports/result';
import { writeReport } from './reports/write-report';
import { NotMarked } from './verdict';

/** What is kept of a marked submission, in memory and with the saved progress. */
const RESULT = z.object({
  title: z.string(),
  score: z.number(),
  maxScore: z.number(),
  parts: z.array(
    z.object({ id: z.string(), passed: z.boolean(), score: z.number(), fault: z.string().optional() }),
  ),
  note: z.string(),
  review: z.array(z.string()),
  /** The text report. */
  feedback: z.string(),
});

export type Result = z.infer<typeof RESULT>;

export interface Row {
  readonly submission: Submission;
  /** Missing if the submission could not be marked. */
  readonly result?: Result;
  readonly error?: unknown;
  readonly note: string;
  /** An interrupted run had marked it already. */
  readonly isResumed?: boolean;
}

export interface RowMarking {
  readonly settings: Pick<MarkingContext, 'confinement' | 'timeLimitMs'>;
  readonly mark: Marker;
  readonly progress: SavedProgress;
  /** The command's arguments, which show the names that it expects in a submission. */
  readonly args: readonly string[];
  /** Archives are opened in a plain subfolder too. */
  readonly findsSources?: boolean;
}

/** Marks a scratch copy of one submission. Whatever goes wrong ends in its row. */
export async function markRow(submission: Submission, marking: RowMarking): Promise<Row> {
  const { settings, mark, progress } = marking;
  const keep = progress.keep.bind(progress);
  let copy: Copy = { digest: '', omissions: [] };
  const fill = async (cwd: string): Promise<void> => {
    copy = await unpack(submission, cwd, settings.confinement, marking);
  };
  const markCopy = async (cwd: string): Promise<Row> => {
    const key = `${copy.digest} ${submission.name}`;
    const saved = progress.find(key, RESULT);
    const result =
      saved ?? toResult(await mark({ ...settings, cwd, submission: submission.name, keep }), copy);
    if (!saved) await progress.save(key, result);
    return { submission, result, note: result.note, isResumed: saved !== undefined };
  };
  try {
    return await withScratchFolder(settings.confinement, markCopy, fill);
  } catch (error) {
    const reason = error instanceof NotMarked ? error.reason : plainCause(error);
    return { submission, error, note: `Not marked: ${reason}` };
  }
}

async function unpack(
  { origin, list }: Submission,
  cwd: string,
  confinement: Confinement,
  { args, findsSources }: RowMarking,
): Promise<Copy> {
  const listed = await list();
  // Staff's own subfolders are run as they are, zips included, unless one has nothing but a tar.
  const isPlain = !origin && !findsSources;
  if (isPlain && !holdsOnlyTars(listed)) return writeFiles(listed, cwd, confinement);

  const command = args.join(' ');
  const paths = command.split(/[\s'";=]+/).map((word) => `${word.replace(/^\.\//, '')}/`);
  const isNamed = (name: string): boolean =>
    paths.some((word) => word.startsWith(name) && (!name.endsWith('/') || word !== name));
  const named = origin?.platform === 'Canvas' ? await withoutCanvasSuffixes(listed, command) : listed;
  const { entries, problems } = await unpackArchives(named, isNamed);
  // A script of the staff's may still want to unpack the tar itself.
  const kept = isPlain
    ? listed.filter((entry) => !entries.some(({ path }) => path.startsWith(entry.path)))
    : [];
  const { digest, omissions } = await writeFiles([...entries, ...kept], cwd, confinement);
  return { digest, omissions: [...problems, ...omissions] };
}

function toResult(marked: MarkingResult, { omissions }: Copy): Result {
  const { title, report, review = [], faults = {} } = marked;
  const note = [marked.note ?? '', ...omissions].join(' ').trim();
  const faultOf = new Map(Object.entries(faults));
  return {
    title,
    score: report.score,
    maxScore: report.maxScore,
    parts: report.parts.map(({ id, passed, score }) => ({ id, passed, score, fault: faultOf.get(id) })),
    note,
    review: [...review, ...omissions],
    feedback: writeReport('text', { ...marked, note }, 0),
  };
}
