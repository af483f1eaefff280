import { LRUCache } from 'lru-cache';
import { KeyedQueue, SharedReads } from '../../platform/concurrency';
import { inBackground } from '../../platform/fairness/scheduler';
import { type Page, type PageRequest, slicePage } from '../../platform/paging';
import { mapSlices } from '../../platform/slices';
import type { PreparedAssignment } from '../assignments/schema';
import { attemptChanges, type Watermark } from '../attempts/changes';
import type { CurrentAttempt, Scorer } from '../attempts/scorer';
import { byStudent, filterSlices, LOOKUP_SLICE } from '../people/by-student';
import type { Student } from '../people/store';
import type { Store } from '../store';
import { hasSameGrading } from './grade';
import { ClassRecords, gradeFrom, type StudentRecords } from './records';

interface StudentScore {
  readonly student: Student;
  readonly score: number;
}

export interface RankedGrade extends StudentScore {
  /** Equal scores share a rank. */
  readonly rank: number;
}

/** What a student's cached score was computed from, apart from their attempts and the assignment. */
interface ScoreInputs {
  readonly student: Student;
  readonly extendedTo?: number | null;
  readonly overriddenTo?: number | null;
  /** Whether an attempt's results were not stored yet. */
  readonly isProvisional: boolean;
}

interface CachedLeaderboard {
  readonly assignment: PreparedAssignment;
  readonly watermark: Watermark;
  readonly byStudent: Map<string, ScoreInputs>;
  /** The students who have a score, best first. */
  readonly ranking: readonly StudentScore[];
}

const CACHED_ASSIGNMENTS = 16;
const SORT_SLICE = 2_500;

/** Ranks students. It caches their scores, and each read recomputes only those whose inputs have changed. */
export class Leaderboards {
  private readonly known = new LRUCache<string, CachedLeaderboard>({ max: CACHED_ASSIGNMENTS });
  private readonly queue = new KeyedQueue();
  private readonly reads = new SharedReads<readonly StudentScore[]>();

  constructor(
    private readonly store: Store,
    private readonly scorer: Scorer,
  ) {}

  /** Ranks are counted among the students for whom `isListed` holds. */
  async page(
    assignmentId: string,
    isListed: (studentId: string) => boolean,
    request: PageRequest,
  ): Promise<Page<RankedGrade>> {
    const everyone = await this.reads.run(assignmentId, async () =>
      this.update(assignmentId, await inBackground(() => this.scorer.scoreOverdue(assignmentId, () => true))),
    );
    const ranking = await filterSlices(everyone, ({ student }) => isListed(student.id));
    const { items, next } = await slicePage(request, ranking);
    return {
      items: items.map(({ student, score }) => ({ student, score, rank: rankOf(score, ranking) })),
      next,
    };
  }

  /** Warms the cache, if the leaderboard is on or staff have been reading it. */
  async prepare({ id, leaderboard }: PreparedAssignment): Promise<void> {
    if (leaderboard || this.known.has(id)) await this.update(id, []);
  }

  private update(assignmentId: string, pending: readonly CurrentAttempt[]): Promise<readonly StudentScore[]> {
    return this.queue.run(assignmentId, async () => {
      const assignment = await this.store.assignments.find(assignmentId);
      if (!assignment) return [];
      const known = this.known.get(assignmentId);
      const earlier = known && hasSameGrading(known.assignment, assignment) ? known : undefined;
      const leaderboard = await this.regrade(assignment, pending, earlier);
      this.known.set(assignmentId, leaderboard);
      return leaderboard.ranking;
    });
  }

  /** The watermark is read before the grading, so a change made meanwhile is found the next time. */
  private async regrade(
    assignment: PreparedAssignment,
    pending: readonly CurrentAttempt[],
    earlier: CachedLeaderboard | undefined,
  ): Promise<CachedLeaderboard> {
    const { id, late } = assignment;
    const students = await this.store.people.students();
    const { watermark, owners } = await attemptChanges(this.store.db, id, earlier?.watermark);
    const known = owners && earlier ? earlier : { byStudent: new Map<string, ScoreInputs>(), ranking: [] };
    // An extension changes a grade only by lifting a late penalty.
    const extensions = await byStudent(late ? await this.store.assignments.extensions(id) : []);
    const overrides = await byStudent(await this.store.overrides.list(id));
    const provisional = new Set(pending.filter(({ unstored }) => unstored).map(({ owner }) => owner));

    const isCurrent = ({ student, extendedTo, overriddenTo, isProvisional }: ScoreInputs): boolean =>
      !isProvisional &&
      !provisional.has(student.id) &&
      !owners?.has(student.id) &&
      extendedTo === extensions.get(student.id)?.closesAt &&
      overriddenTo === overrides.get(student.id)?.score;
    const inputs = new Map<string, ScoreInputs>();
    const stale: Student[] = [];
    const keepIfCurrent = (student: Student): void => {
      const cached = known.byStudent.get(student.id);
      // The roster gives a new object for a student who has changed, or has gained attempts by a merge.
      if (cached?.student === student && isCurrent(cached)) inputs.set(student.id, cached);
      else if (!student.withdrawn) stale.push(student);
    };
    await mapSlices(students, (slice) => slice.forEach(keepIfCurrent), LOOKUP_SLICE);
    const kept = await filterSlices(known.ranking, ({ student }) => inputs.has(student.id));

    const moved: StudentScore[] = [];
    const grade = (records: StudentRecords): void => {
      const { student, extension, override } = records;
      const { score } = gradeFrom(assignment, records);
      inputs.set(student.id, {
        student,
        extendedTo: late && extension?.closesAt,
        overriddenTo: override?.score,
        isProvisional: provisional.has(student.id),
      });
      if (score !== null) moved.push({ student, score });
    };
    await inBackground(() => new ClassRecords(this.store, assignment, pending).map(stale, grade));
    return { assignment, watermark, byStudent: inputs, ranking: await insertSorted(kept, moved) };
  }
}

/** Ties are broken by the random student id, since the roster's order would give names away. */
function compare(a: StudentScore, b: StudentScore): number {
  return b.score - a.score || (a.student.id < b.student.id ? -1 : 1);
}

/** Inserts `moved` into a sorted ranking, in slices. */
async function insertSorted(
  ordered: readonly StudentScore[],
  moved: readonly StudentScore[],
): Promise<readonly StudentScore[]> {
  let ranking = ordered;
  await mapSlices(moved, (slice) => void (ranking = merge(ranking, slice.sort(compare))), SORT_SLICE);
  return ranking;
}

function merge(many: readonly StudentScore[], few: readonly StudentScore[]): StudentScore[] {
  const merged: StudentScore[] = [];
  let from = 0;
  for (const entry of few) {
    const to = countWhile(many, (other) => compare(other, entry) < 0);
    while (from < to) merged.push(many[from++]);
    merged.push(entry);
  }
  return merged.concat(many.slice(from));
}

function rankOf(score: number, ranking: readonly StudentScore[]): number {
  return 1 + countWhile(ranking, (other) => other.score > score);
}

/** A binary search, for a test that holds only at the start of the list. */
function countWhile(ranking: readonly StudentScore[], test: (entry: StudentScore) => boolean): number {
  let [low, high] = [0, ranking.length];
  while (low < high) {
    const middle = (low + high) >>> 1;
    if (test(ranking[middle])) low = middle + 1;
    else high = middle;
  }
  return low;
}
