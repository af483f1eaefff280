import { LRUCache } from 'lru-cache';
import { inBackground } from '../../platform/fairness/scheduler';
import { KeyedQueue } from '../../platform/keyed-queue';
import { type Page, type PageRequest, slicePage } from '../../platform/paging';
import { SharedReads } from '../../platform/shared-reads';
import { mapSlices } from '../../platform/slices';
import type { PreparedAssignment } from '../assignments/schema';
import { attemptChanges, type AttemptsMark } from '../attempts/changes';
import type { Scorer, SettledAttempt } from '../attempts/scorer';
import { byStudent, filterSlices, LOOKUP_SLICE } from '../people/by-student';
import type { Student } from '../people/store';
import type { Store } from '../store';
import { gradesAlike } from './grade';
import { type Place, type RankedGrade, rankOf, reorder } from './ranking';
import { ClassRecords, gradeFrom, type StudentRecords } from './records';

/** A student's grade, and all that it was worked out from apart from their attempts and the assignment. */
interface Standing {
  readonly student: Student;
  readonly extendedTo?: number | null;
  readonly overriddenTo?: number | null;
  /** Whether it rests on a score that is not stored yet. */
  readonly isProvisional: boolean;
}

interface Standings {
  readonly assignment: PreparedAssignment;
  readonly mark: AttemptsMark;
  readonly byStudent: Map<string, Standing>;
  /** Those with a score, best first. */
  readonly places: readonly Place[];
}

const CACHED_ASSIGNMENTS = 16;

/** Ranks students. It remembers their grades, and whenever it is asked it works out again those that may have moved. */
export class Leaderboards {
  private readonly known = new LRUCache<string, Standings>({ max: CACHED_ASSIGNMENTS });
  private readonly queue = new KeyedQueue();
  private readonly reads = new SharedReads<readonly Place[]>();

  constructor(
    private readonly store: Store,
    private readonly scorer: Scorer,
  ) {}

  /** Those who are listed are ranked among themselves. */
  async page(
    assignmentId: string,
    isListed: (studentId: string) => boolean,
    request: PageRequest,
  ): Promise<Page<RankedGrade>> {
    const everyone = await this.reads.run(assignmentId, async () =>
      this.update(assignmentId, await inBackground(() => this.scorer.scoreOverdue(assignmentId, () => true))),
    );
    const places = await filterSlices(everyone, ({ student }) => isListed(student.id));
    const { items, next } = await slicePage(request, places);
    return {
      items: items.map(({ student, score }) => ({ student, score, rank: rankOf(score, places) })),
      next,
    };
  }

  /** Does the work ahead of the next reader, if the leaderboard is on or staff have been reading it. */
  async prepare({ id, leaderboard }: PreparedAssignment): Promise<void> {
    if (leaderboard || this.known.has(id)) await this.update(id, []);
  }

  private update(assignmentId: string, lacking: readonly SettledAttempt[]): Promise<readonly Place[]> {
    return this.queue.run(assignmentId, async () => {
      const assignment = await this.store.assignments.find(assignmentId);
      if (!assignment) return [];
      const known = this.known.get(assignmentId);
      const earlier = known && gradesAlike(known.assignment, assignment) ? known : undefined;
      const standings = await this.regrade(assignment, lacking, earlier);
      this.known.set(assignmentId, standings);
      return standings.places;
    });
  }

  /** The marks of change are read before the work, so whatever is missed now is found the next time. */
  private async regrade(
    assignment: PreparedAssignment,
    lacking: readonly SettledAttempt[],
    earlier: Standings | undefined,
  ): Promise<Standings> {
    const { id, late } = assignment;
    const students = await this.store.people.students();
    const { mark, owners } = await attemptChanges(this.store.db, id, earlier?.mark);
    const known = owners && earlier ? earlier : { byStudent: new Map<string, Standing>(), places: [] };
    // An extension moves a grade only by lifting a penalty.
    const extensions = await byStudent(late ? await this.store.assignments.extensions(id) : []);
    const overrides = await byStudent(await this.store.overrides.list(id));
    const provisional = new Set(lacking.filter(({ unstored }) => unstored).map(({ owner }) => owner));

    const isCurrent = ({ student, extendedTo, overriddenTo, isProvisional }: Standing): boolean =>
      !isProvisional &&
      !provisional.has(student.id) &&
      !owners?.has(student.id) &&
      extendedTo === extensions.get(student.id)?.closesAt &&
      overriddenTo === overrides.get(student.id)?.score;
    const standings = new Map<string, Standing>();
    const stale: Student[] = [];
    const sortOut = (student: Student): void => {
      const standing = known.byStudent.get(student.id);
      // The roster gives a new object for a student who has changed, or has gained attempts by a merge.
      if (standing?.student === student && isCurrent(standing)) standings.set(student.id, standing);
      else if (!student.withdrawn) stale.push(student);
    };
    await mapSlices(students, (slice) => slice.forEach(sortOut), LOOKUP_SLICE);
    const kept = await filterSlices(known.places, ({ student }) => standings.has(student.id));

    const moved: Place[] = [];
    const grade = (records: StudentRecords): void => {
      const { student, extension, override } = records;
      const { score } = gradeFrom(assignment, records);
      standings.set(student.id, {
        student,
        extendedTo: late && extension?.closesAt,
        overriddenTo: override?.score,
        isProvisional: provisional.has(student.id),
      });
      if (score !== null) moved.push({ student, score });
    };
    await inBackground(() => new ClassRecords(this.store, assignment, lacking).map(stale, grade));
    return { assignment, mark, byStudent: standings, places: await reorder(kept, moved) };
  }
}
