import { maySee, type Member, OPERATOR, refuseTutor, Role, teaches } from '../../platform/caller';
import { forbidden, notFound } from '../../platform/errors';
import { type Page, type PageRequest, slicePage } from '../../platform/paging';
import { changeWarnings, practiceWarnings } from '../assignments/prepare';
import type { AssignmentChange } from '../assignments/request-wire';
import type { PreparedAssignment } from '../assignments/schema';
import type { Assignments, ChangedAssignment, ChangeOptions } from '../assignments/service';
import type { AssignmentRecord } from '../assignments/store';
import { deadlineOf, termsOf } from '../assignments/terms';
import type { Scorer } from '../attempts/scorer';
import { byStudent, filterSlices } from '../people/by-student';
import type { People } from '../people/service';
import type { Student } from '../people/store';
import type { Store } from '../store';
import { hasSameGrading } from './grade';
import type { GradebookRow } from './gradebook';
import { Leaderboards, type RankedGrade } from './leaderboard';
import { ClassRecords, gradeFrom } from './records';

export interface Gradebook {
  readonly assignment: PreparedAssignment;
  /** Every student whom the viewer teaches and who has not withdrawn, in the order of the roster. */
  readonly grades: GradebookRow[];
}

/** What a change to an assignment does, or would do. */
export interface ChangeOutcome {
  readonly assignment: AssignmentRecord;
  readonly gradesMoved: number;
  readonly attemptsEnded: number;
  readonly warnings: string[];
}

export class Grades {
  readonly leaderboards: Leaderboards;

  constructor(
    private readonly store: Store,
    private readonly assignments: Assignments,
    private readonly people: People,
    private readonly scorer: Scorer,
  ) {
    this.leaderboards = new Leaderboards(store, scorer);
  }

  async gradebook(viewer: Member, assignmentId: string): Promise<Gradebook> {
    const assignment = await this.assignments.load(assignmentId);
    const records = await this.recordsOf(assignment, (id) => teaches(viewer, id));
    return {
      assignment,
      grades: await records.map(await this.classOf(viewer), (each) => gradeFrom(assignment, each)),
    };
  }

  /** A page of the gradebook. Only its own students are graded. */
  async page(
    viewer: Member,
    assignment: PreparedAssignment,
    request: PageRequest,
  ): Promise<Page<GradebookRow>> {
    const { items, next } = await slicePage(request, await this.classOf(viewer));
    return { items: await this.gradesOf(assignment, items), next };
  }

  /** A student may read only their own. */
  async grade(
    member: Member,
    assignmentId: string,
    studentId: string,
  ): Promise<{ assignment: PreparedAssignment; grade: GradebookRow }> {
    const { assignment } = await this.assignments.get(member, assignmentId);
    if (!maySee(member, studentId)) {
      refuseTutor(member);
      throw notFound('student with this id');
    }
    const [grade] = await this.gradesOf(assignment, [await this.people.student(studentId)]);
    return { assignment, grade };
  }

  /** The change is stored before its effect is worked out, so that it waits for no scoring. */
  async change(
    actor: Member,
    assignmentId: string,
    change: AssignmentChange,
    options: ChangeOptions,
  ): Promise<ChangeOutcome> {
    const changed = await this.assignments.change(actor, assignmentId, change, options);
    const { before, after, running } = changed;
    const students = await this.classOf(OPERATOR);
    const extensions = await byStudent(await this.store.assignments.extensions(assignmentId));
    const ended = await filterSlices(
      running,
      ({ owner, startedAt }) =>
        deadlineOf(termsOf(after, extensions.get(owner)), { startedAt, practice: false }) <= Date.now(),
    );
    const owners = new Set(ended.map(({ owner }) => owner));
    const enrolled = new Set((await filterSlices(students, ({ id }) => owners.has(id))).map(({ id }) => id));
    const gradesMoved = await this.countMoved(changed, students);
    if (!options.dryRun) await this.leaderboards.prepare(after);
    return {
      assignment: after,
      gradesMoved,
      attemptsEnded: ended.filter(({ owner }) => enrolled.has(owner)).length,
      warnings: changeWarnings(before, after, [
        ...(change.practice ? practiceWarnings(after) : []),
        ...(await this.assignments.overrideWarnings(after)),
      ]),
    };
  }

  async leaderboard(member: Member, assignmentId: string, request: PageRequest): Promise<Page<RankedGrade>> {
    const { assignment } = await this.assignments.get(member, assignmentId);
    const isStudent = member.role === Role.Student;
    if (!assignment.leaderboard && isStudent) {
      throw forbidden('Staff have not turned this leaderboard on.');
    }
    // A student is ranked against the whole class, but is shown no names.
    return this.leaderboards.page(assignmentId, (id) => isStudent || teaches(member, id), request);
  }

  /** Attempts that were still open are left out, as a dry run cannot know their scores. */
  private async countMoved(
    { before, after, running }: ChangedAssignment,
    students: readonly Student[],
  ): Promise<number> {
    if (hasSameGrading(before, after)) return 0;
    const open = new Set(running.map(({ id }) => id));
    const records = await this.recordsOf(after, () => true);
    const moves = await records.map(students, (each) => {
      const finished = { ...each, attempts: each.attempts.filter(({ id }) => !open.has(id)) };
      return gradeFrom(before, finished).score !== gradeFrom(after, finished).score;
    });
    return moves.filter(Boolean).length;
  }

  private async classOf(viewer: Member): Promise<Student[]> {
    return filterSlices(
      await this.store.people.students(),
      ({ id, withdrawn }) => !withdrawn && teaches(viewer, id),
    );
  }

  private async gradesOf(
    assignment: PreparedAssignment,
    students: readonly Student[],
  ): Promise<GradebookRow[]> {
    const ids = new Set(students.map(({ id }) => id));
    const records = await this.recordsOf(assignment, (id) => ids.has(id));
    return records.map(students, (each) => gradeFrom(assignment, each));
  }

  /** The attempts of these owners that have run out of time are scored first. */
  private async recordsOf(
    assignment: PreparedAssignment,
    isOwner: (id: string) => boolean,
  ): Promise<ClassRecords> {
    return new ClassRecords(this.store, assignment, await this.scorer.scoreOverdue(assignment.id, isOwner));
  }
}
