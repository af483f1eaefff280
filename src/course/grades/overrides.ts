import { roundMarks } from '../../engine/report';
import { type Member, requireTeaches } from '../../platform/caller';
import { retryConflicts } from '../../platform/db/conflict';
import { invalid, notFound } from '../../platform/errors';
import { guardNotMerged } from '../../platform/merged';
import { fields, numberFrom, oneLine, parseFields, SWITCH } from '../../platform/schema';
import { requireVersion } from '../../platform/versions';
import { ASSIGNMENT_LIMITS } from '../assignments/schema';
import type { Assignments, ChangeOptions, StudentChange } from '../assignments/service';
import { lockAssignment } from '../assignments/store';
import { maxScoreOf } from '../attempts/marks';
import { inRosterOrder } from '../people/by-student';
import type { People } from '../people/service';
import type { Store } from '../store';
import { changeOverride } from './override-change';
import type { Previews } from './preview';
import { type OverrideRecord, versionOfOverride } from './store';
import type { OverrideRequest } from './wire';

/** Sets and withdraws overrides: grades that staff give in place of the earned ones. */
export class Overrides {
  constructor(
    private readonly store: Store,
    private readonly assignments: Assignments,
    private readonly people: People,
    private readonly previews: Previews,
  ) {}

  async list(viewer: Member, id: string): Promise<OverrideRecord[]> {
    await this.assignments.load(id);
    return inRosterOrder(viewer, await this.people.students(), await this.store.overrides.list(id));
  }

  /** Replaces a student's override, or withdraws it if there is no request. */
  change(
    actor: Member,
    id: string,
    studentId: string,
    request: OverrideRequest | undefined,
    { dryRun, precondition }: ChangeOptions,
  ): Promise<StudentChange<OverrideRecord>> {
    return retryConflicts(async () => {
      requireTeaches(actor, studentId);
      const assignment = await this.assignments.load(id);
      const student = await this.people.student(studentId);
      const before = await this.store.overrides.find(id, studentId);
      requireVersion(precondition, versionOfOverride(before), 'this override');
      const after = request && { studentId, ...readOverride(request, maxScoreOf(assignment)) };
      const record = after ?? before;
      if (!record) throw notFound('such override');
      const change = { before: { override: before }, after: { override: after } };
      const arrival = await this.previews.arrival(id, Date.now(), studentId);
      const effect = await this.previews.ofStudent(assignment, student, change, arrival);
      if (!dryRun) {
        await this.store.db.commit([
          ...guardNotMerged(studentId),
          lockAssignment(assignment),
          ...changeOverride(actor, id, studentId, before, after),
        ]);
      }
      return { record, version: versionOfOverride(dryRun ? before : after), effect };
    });
  }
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
