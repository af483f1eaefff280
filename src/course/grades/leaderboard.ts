import { LRUCache } from 'lru-cache';
import { KeyedQueue } from '../../platform/keyed-queue';
import type { PreparedAssignment } from '../assignments/schema';
import type { AttemptTally } from '../attempts/records';
import type { AttemptStore } from '../attempts/store';
import type { Student } from '../people/store';
import { gradesAlike } from './grade';
import { type ClassRecords, gradeFrom } from './records';

export interface RankedGrade {
  readonly student: Student;
  readonly score: number;
  /** Equal scores share a rank. */
  readonly rank: number;
}

/** A score that attempts earned, and all that it was worked out from, apart from the assignment. */
interface EarnedScore extends AttemptTally {
  readonly extendedTo?: number | null;
  readonly score: number | null;
}

interface KnownScores {
  readonly assignment: PreparedAssignment;
  readonly byStudent: Map<string, EarnedScore>;
}

const CACHED_ASSIGNMENTS = 16;

/**
 * Ranks students. It remembers their scores, and checks each against the database whenever it is asked.
 * A tally is proof enough, because a student's counted attempts are only ever added to, and each is scored once.
 */
export class Leaderboards {
  private readonly known = new LRUCache<string, KnownScores>({ max: CACHED_ASSIGNMENTS });
  /** Requests that arrive together after a regrade work the scores out only once. */
  private readonly queue = new KeyedQueue();

  constructor(private readonly attempts: AttemptStore) {}

  async rank(
    assignment: PreparedAssignment,
    students: readonly Student[],
    records: ClassRecords,
  ): Promise<RankedGrade[]> {
    const earned = await this.queue.run(assignment.id, () =>
      this.earnedScores(assignment, students, records),
    );
    const ranked: { student: Student; score: number; rank: number }[] = [];
    for (const student of students) {
      const score = (records.overrides.get(student.id) ?? earned.get(student.id))?.score ?? null;
      if (score !== null) ranked.push({ student, score, rank: 0 });
    }
    // Ties fall by a random id, since the roster's order would give names away.
    ranked.sort((a, b) => b.score - a.score || (a.student.id < b.student.id ? -1 : 1));
    ranked.forEach((place, index) => {
      place.rank = index > 0 && place.score === ranked[index - 1].score ? ranked[index - 1].rank : index + 1;
    });
    return ranked;
  }

  private async earnedScores(
    assignment: PreparedAssignment,
    students: readonly Student[],
    records: ClassRecords,
  ): Promise<Map<string, EarnedScore>> {
    const known = this.known.get(assignment.id);
    const byStudent =
      known && gradesAlike(known.assignment, assignment) ? known.byStudent : new Map<string, EarnedScore>();
    this.known.set(assignment.id, { assignment, byStudent });

    const tallies = await this.attempts.tally(assignment.id);
    const unstored = records.ownersOfUnstored();
    const stale = students.filter(({ id }) => {
      const [earned, tally] = [byStudent.get(id), tallies.get(id)];
      return (
        earned?.counted !== tally?.counted ||
        earned?.unscored !== tally?.unscored ||
        (earned !== undefined && earned.extendedTo !== records.extensions.get(id)?.closesAt) ||
        unstored.has(id)
      );
    });
    await records.map(stale, (each) => {
      const { student, attempts, extension } = each;
      byStudent.set(student.id, {
        counted: attempts.length,
        unscored: attempts.filter(({ results }) => !results).length,
        extendedTo: extension?.closesAt,
        score: gradeFrom(assignment, each).kept?.score ?? null,
      });
    });
    return byStudent;
  }
}
