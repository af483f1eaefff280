import { type Member, requireTeaches } from '../../platform/caller';
import { retryConflicts } from '../../platform/db/conflict';
import { invalid, notFound } from '../../platform/errors';
import type { Precondition } from '../../platform/http/headers';
import { requireInteger } from '../../platform/limits';
import { oneLine, parseFields } from '../../platform/schema';
import { parseZonedTime } from '../../platform/text/time';
import { requireVersion } from '../../platform/versions';
import type { DeadlineChanges } from '../attempts/deadline-changes';
import { endOverdue } from '../attempts/store';
import { inRosterOrder } from '../people/by-student';
import { guardNotMerged } from '../people/merge';
import type { People } from '../people/service';
import type { Store } from '../store';
import { auditExtension } from './audit';
import type { ExtensionRequest } from './request-wire';
import { ASSIGNMENT_LIMITS, type PreparedAssignment } from './schema';
import type { Assignments } from './service';
import { type ExtensionRecord, guardExtension, lockAssignment, versionOfExtension } from './store';
import { termsOf } from './terms';

/** Gives single students a later deadline, more attempts or more time. */
export class Extensions {
  constructor(
    private readonly store: Store,
    private readonly assignments: Assignments,
    private readonly people: People,
    private readonly deadlineChanges: DeadlineChanges,
  ) {}

  async list(viewer: Member, id: string): Promise<ExtensionRecord[]> {
    await this.assignments.load(id);
    return inRosterOrder(viewer, await this.people.students(), await this.store.assignments.extensions(id));
  }

  async give(
    actor: Member,
    id: string,
    studentId: string,
    request: ExtensionRequest,
    precondition?: Precondition,
  ): Promise<ExtensionRecord> {
    requireTeaches(actor, studentId);
    return this.deadlineChanges.run((arrivedAt) =>
      retryConflicts(async () => {
        const assignment = await this.assignments.load(id);
        await this.people.student(studentId);
        const earlier = await this.store.assignments.extension(id, studentId);
        requireVersion(precondition, versionOfExtension(earlier), 'this extension');
        const extension = { studentId, ...readExtension(assignment, request, earlier) };
        await this.store.assignments.setExtension(
          id,
          extension,
          lockAssignment(assignment),
          guardNotMerged(studentId),
          guardExtension(id, studentId, earlier),
          endOverdue(arrivedAt, { assignmentId: id, owner: studentId }),
          auditExtension(actor, id, studentId, { before: earlier, after: extension }),
        );
        return extension;
      }),
    );
  }

  async withdraw(actor: Member, id: string, studentId: string, precondition?: Precondition): Promise<void> {
    requireTeaches(actor, studentId);
    await this.deadlineChanges.run((arrivedAt) =>
      retryConflicts(async () => {
        const before = await this.store.assignments.extension(id, studentId);
        requireVersion(precondition, versionOfExtension(before), 'this extension');
        if (!before) throw notFound('such extension');
        await this.store.assignments.deleteExtension(
          id,
          studentId,
          guardNotMerged(studentId),
          guardExtension(id, studentId, before),
          // Without the extension, an attempt that has run out of time would reopen as a late one.
          endOverdue(arrivedAt, { assignmentId: id, owner: studentId }),
          auditExtension(actor, id, studentId, { before }),
        );
      }),
    );
  }
}

function readExtension(
  assignment: PreparedAssignment,
  request: ExtensionRequest,
  earlier: ExtensionRecord | undefined,
): Omit<ExtensionRecord, 'studentId'> {
  const { extraAttempts = 0, extraSeconds = 0 } = request;
  requireInteger('extraAttempts', extraAttempts, 0, ASSIGNMENT_LIMITS.attempts);
  requireInteger('extraSeconds', extraSeconds, 0, ASSIGNMENT_LIMITS.timeLimitSeconds);
  const closesAt = request.closesAt === undefined ? null : parseZonedTime('closesAt', request.closesAt);
  // A time that the student has already may be sent again, even if everyone's deadline has since passed it.
  const isNew = closesAt !== null && closesAt !== earlier?.closesAt;
  if (isNew && closesAt <= (termsOf(assignment).closesAt ?? Infinity)) {
    throw invalid('closesAt', `extends nothing: the assignment closes ${assignment.closesAt ?? 'never'}`);
  }
  const reason = parseFields(oneLine(ASSIGNMENT_LIMITS.reasonLength), request.reason ?? '', 'reason');
  return { closesAt, extraAttempts, extraSeconds, reason: reason || undefined };
}
