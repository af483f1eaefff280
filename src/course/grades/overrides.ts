import { roundMarks } from '../../engine/report';
import { auditEntry } from '../../platform/audit';
import { type Member, requireTeaches } from '../../platform/caller';
import { retryConflicts } from '../../platform/db/conflict';
import type { Statement } from '../../platform/db/database';
import { invalid, notFound } from '../../platform/errors';
import type { Precondition } from '../../platform/http/headers';
import { fields, numberFrom, oneLine, parseFields, SWITCH } from '../../platform/schema';
import { requireVersion } from '../../platform/versions';
import { ASSIGNMENT_LIMITS } from '../assignments/schema';
import type { Assignments } from '../assignments/service';
import { lockAssignment } from '../assignments/store';
import { maxScoreOf } from '../attempts/marks';
import { inRosterOrder } from '../people/by-student';
import { guardNotMerged } from '../people/merge';
import type { People } from '../people/service';
import { guardOverride, type OverrideRecord, type OverrideStore, versionOfOverride } from './store';
import type { OverrideRequest } from './wire';

/** Sets and withdraws overrides: grades that staff give in place of the earned ones. */
export class Overrides {
  constructor(
    private readonly store: OverrideStore,
    private readonly assignments: Assignments,
    private readonly people: People,
  ) {}

  async list(viewer: Member, assignmentId: string): Promise<OverrideRecord[]> {
    await this.assignments.load(assignmentId);
    return inRosterOrder(viewer, await this.people.students(), await this.store.list(assignmentId));
  }

  set(
    actor: Member,
    assignmentId: string,
    studentId: string,
    request: OverrideRequest,
    precondition?: Precondition,
  ): Promise<OverrideRecord> {
    return retryConflicts(async () => {
      requireTeaches(actor, studentId);
      const assignment = await this.assignments.load(assignmentId);
      await this.people.student(studentId);
      const before = await this.store.find(assignmentId, studentId);
      requireVersion(precondition, versionOfOverride(before), 'this override');
      const after = { studentId, ...readOverride(request, maxScoreOf(assignment)) };
      await this.store.set(
        assignmentId,
        after,
        lockAssignment(assignment),
        guardNotMerged(studentId),
        guardOverride(assignmentId, studentId, before),
        auditOverride(actor, assignmentId, studentId, before, after),
      );
      return after;
    });
  }

  withdraw(
    actor: Member,
    assignmentId: string,
    studentId: string,
    precondition?: Precondition,
  ): Promise<void> {
    return retryConflicts(async () => {
      requireTeaches(actor, studentId);
      const before = await this.store.find(assignmentId, studentId);
      requireVersion(precondition, versionOfOverride(before), 'this override');
      if (!before) throw notFound('such override');
      await this.store.delete(
        assignmentId,
        studentId,
        guardNotMerged(studentId),
        guardOverride(assignmentId, studentId, before),
        auditOverride(actor, assignmentId, studentId, before),
      );
    });
  }
}

function auditOverride(
  actor: Member,
  assignmentId: string,
  studentId: string,
  before?: OverrideRecord,
  after?: OverrideRecord,
): Statement {
  const facts = ({ score, reason }: OverrideRecord): object => ({ score, excused: score === null, reason });
  return auditEntry(actor, {
    action: after ? 'override.set' : 'override.delete',
    subject: `assignments/${assignmentId}/overrides/${studentId}`,
    personId: studentId,
    before: before && facts(before),
    after: after && facts(after),
  });
}

function readOverride(request: OverrideRequest, maxScore: number): Omit<OverrideRecord, 'studentId'> {
  const { score, excused, reason } = parseFields(
    fields({
      score: numberFrom(0, maxScore).optional(),
      excused: SWITCH.default(false),
      reason: oneLine(ASSIGNMENT_LIMITS.reasonLength),
    }),
    request,
  );
  if (reason === '') throw invalid('reason', 'must not be empty, as the student will read it');
  if (excused && score !== undefined) throw invalid('score', 'cannot be given to a student who is excused');
  if (!excused && score === undefined) throw invalid('score', 'is required, unless the student is excused');
  return { score: score === undefined ? null : roundMarks(score), reason };
}
