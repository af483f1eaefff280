import { LRUCache } from 'lru-cache';
import { COMMAND, isStaff, type Member, refuseTutor, Role, teaches } from '../../platform/caller';
import { KeyedQueue } from '../../platform/concurrency';
import { Conflict, retryConflicts } from '../../platform/db/conflict';
import { ErrorCode, forbidden, invalid, notFound, Refusal } from '../../platform/errors';
import type { Precondition } from '../../platform/http/headers';
import { type Page, type PageRequest, readPage } from '../../platform/paging';
import { once, type SealingKey } from '../../platform/receipts';
import { mapEach } from '../../platform/slices';
import { firstVersion, NO_VERSION, requireVersion } from '../../platform/versions';
import { jobsIn } from '../../platform/workers/jobs';
import type { Workers } from '../../platform/workers/workers';
import type { DeadlineChanges } from '../attempts/deadline-changes';
import { type DealPool, MAX_SPARES } from '../attempts/deal-pool';
import { maxScoreOf } from '../attempts/marks';
import { type Change, maximumWarnings, withWarnings } from '../grades/effect';
import type { Previews } from '../grades/preview';
import type { Store } from '../store';
import { auditAssignment } from './audit';
import { withoutDeals } from './deal-sets';
import type { DescriptionNode } from './description';
import type * as Jobs from './jobs';
import { applyPatch } from './patch';
import { type AssignmentPreparation, changeWarnings, practiceWarnings, prepareAssignment } from './prepare';
import type { AssignmentChange } from './request-wire';
import type { PreparedAssignment, WrittenAssignment } from './schema';
import { type AssignmentRecord, type ExtensionRecord, lockAssignment, updateAssignment } from './store';
import { replacementWarnings } from './term-warnings';
import { AssignmentStatus, type Finality, finalityOf, hasSameDeadlines, type Terms, termsOf } from './terms';
import type { ChangeEffect } from './wire';

/** An assignment as it stands for one person. */
export interface StudentAssignment {
  readonly assignment: AssignmentRecord;
  readonly terms: Terms;
  readonly extension?: ExtensionRecord;
  /** Counted attempts started so far. */
  readonly attemptsUsed: number;
  /** Only for staff and tutors. */
  readonly progress?: Progress;
}

export interface DescribedAssignment extends StudentAssignment {
  readonly descriptionNodes?: DescriptionNode[];
}

/** How far the class has got with an assignment. */
export interface Progress extends Finality {
  /** Whether any student has started a counted attempt. */
  readonly isAttempted: boolean;
}

export interface Upload extends AssignmentPreparation {
  readonly assignment: AssignmentRecord;
  /** Whether its id was taken before. */
  readonly exists: boolean;
  /** Only if it replaces an assignment, or could. */
  readonly effect?: ChangeEffect;
}

export interface ChangeOptions {
  readonly dryRun?: boolean;
  readonly precondition?: Precondition;
  /** A change of dates counts from this moment. The default is now. */
  readonly arrivedAt?: number;
}

interface UploadOptions extends ChangeOptions {
  readonly encoding?: string;
}

export interface ChangedAssignment {
  readonly assignment: AssignmentRecord;
  readonly effect: ChangeEffect;
}

/** What a change to one student's extension or override does, or would do. */
export interface StudentChange<Thing> {
  /** What is given, or else what is withdrawn. */
  readonly record: Thing;
  /** The version that is stored now. */
  readonly version: number;
  readonly effect: ChangeEffect;
}

const JOBS = jobsIn<typeof Jobs>(__dirname);
/** In nodes, of which there are about ten to a kilobyte. */
const DESCRIPTION_CACHE_SIZE = 100_000;

/** Creates, lists, changes and deletes assignments. */
export class Assignments {
  private readonly descriptions = new LRUCache<string, DescriptionNode[]>({
    maxSize: DESCRIPTION_CACHE_SIZE,
    sizeCalculation: (nodes, text) => 1 + nodes.length + Math.ceil(text.length / 50),
  });
  private readonly parsing = new KeyedQueue();

  constructor(
    private readonly store: Store,
    private readonly deadlineChanges: DeadlineChanges,
    private readonly previews: Previews,
    private readonly workers: Workers,
    private readonly dealPool: DealPool,
  ) {}

  /** A dry run also previews a file whose id is taken. */
  upload(
    actor: Member,
    file: Uint8Array,
    { dryRun, encoding }: UploadOptions,
    key?: SealingKey,
  ): Promise<Upload> {
    return once(this.store.idempotency, key, async (receipt) => {
      const written = await this.read(file, encoding);
      const stored = await this.store.assignments.find(written.id);
      if (stored && !dryRun) throw idTaken(written.id);
      const upload = await this.prepare(written, dryRun ? NO_VERSION : firstVersion());
      if (stored) return this.asReplacement(upload, stored);
      if (dryRun) return upload;
      await this.stockIfOpen(actor, upload.assignment);
      const audit = auditAssignment(actor, 'create', written.id, { after: upload.assignment });
      // The deals may be megabytes, and no answer shows them.
      const kept = { ...upload.assignment, tasks: upload.assignment.tasks.map(withoutDeals) };
      await this.store.assignments
        .add(upload.assignment, audit, ...(await receipt({ ...upload, assignment: kept })))
        .catch((error: unknown) => {
          throw error instanceof Conflict ? idTaken(written.id) : error;
        });
      return upload;
    });
  }

  /** Its extensions and overrides stay. Its practice attempts go, as they were dealt for other tasks. */
  async replace(
    actor: Member,
    id: string,
    file: Uint8Array,
    { dryRun, encoding, precondition }: UploadOptions,
  ): Promise<Upload> {
    await this.loadToChange(id, precondition);
    await this.requireUnattempted(id);
    const written = await this.read(file, encoding);
    if (written.id !== id) throw invalid('id', `must be "${id}", the assignment that it replaces`);
    const prepared = await this.prepare(written, NO_VERSION);
    if (!dryRun) await this.stockIfOpen(actor, prepared.assignment);
    return retryConflicts(async () => {
      const before = await this.loadToChange(id, precondition);
      const upload = await this.asReplacement(prepared, before);
      await this.requireUnattempted(id);
      if (dryRun) return upload;
      const assignment = { ...upload.assignment, revision: before.revision + 1 };
      await this.store.assignments.replace(
        assignment,
        auditAssignment(actor, 'replace', id, { before, after: assignment }),
      );
      return { ...upload, assignment };
    });
  }

  /** The assignment, whether or not it has opened. */
  async load(id: string): Promise<AssignmentRecord> {
    const assignment = await this.store.assignments.find(id);
    if (!assignment) throw noSuchAssignment(id);
    return assignment;
  }

  async get(member: Member, id: string): Promise<StudentAssignment> {
    const forStudent = await this.forStudent(member, await this.load(id));
    if (forStudent.terms.status !== AssignmentStatus.Upcoming || isStaff(member)) return forStudent;
    // If the opening is postponed, a student who has begun still sees the assignment, and so do tutors.
    const hasBegun =
      forStudent.attemptsUsed > 0 ||
      forStudent.progress?.isAttempted === true ||
      (await this.store.attempts.latest(id, member.id, true)) !== undefined;
    if (!hasBegun) {
      refuseTutor(member);
      throw noSuchAssignment(id);
    }
    return forStudent;
  }

  async list(member: Member, request: PageRequest): Promise<Page<StudentAssignment>> {
    const { items, next } = await this.page(isStaff(member) ? undefined : member, request);
    return { items: await mapEach(items, (assignment) => this.forStudent(member, assignment)), next };
  }

  /** Without a viewer, upcoming assignments are listed too. */
  page(viewer: Member | undefined, request: PageRequest): Promise<Page<AssignmentRecord>> {
    return readPage<AssignmentRecord & { seq: number }>(request, {
      fetch: (after, count) => this.store.assignments.list(viewer, after, count),
      placeOf: ({ seq }) => seq,
      // A description is sent both as it was written and parsed.
      weigh: ({ description = '', tasks }) => 4 * description.length + JSON.stringify(tasks).length,
      maxFetch: 4,
    });
  }

  /** The change is stored before its effect is worked out, so that it waits for no scoring. */
  async change(
    actor: Member,
    id: string,
    change: AssignmentChange,
    { dryRun, precondition, arrivedAt = Date.now() }: ChangeOptions,
  ): Promise<ChangedAssignment> {
    const { before, after, arrival } = await this.deadlineChanges.run(
      () =>
        retryConflicts(async () => {
          const before = await this.loadToChange(id, precondition);
          const after = { ...applyPatch(before, change), revision: before.revision + (dryRun ? 0 : 1) };
          const arrival = await this.previews.arrival(id, arrivedAt);
          if (!dryRun) await this.commitChange(actor, { before, after }, arrivedAt);
          return { before, after, arrival };
        }),
      arrivedAt,
    );
    const warnings = changeWarnings(before, after, [
      ...(change.practice ? practiceWarnings(after) : []),
      ...(await this.overrideWarnings(after)),
    ]);
    const effect = await this.previews.ofAssignment({ before, after }, arrival);
    return { assignment: after, effect: withWarnings(effect, warnings) };
  }

  delete(actor: Member, id: string, precondition?: Precondition): Promise<void> {
    return retryConflicts(async () => {
      const before = await this.loadToChange(id, precondition);
      if (await this.store.attempts.hasCounted(id)) {
        throw forbidden('Students have attempted this assignment, so it stays. Close it, or void its tasks.');
      }
      await this.store.assignments.delete(
        id,
        lockAssignment(before),
        auditAssignment(actor, 'delete', id, { before }),
      );
    });
  }

  async forStudent(member: Member, assignment: AssignmentRecord): Promise<StudentAssignment> {
    const [extension, latest] = await Promise.all([
      this.store.assignments.extension(assignment.id, member.id),
      this.store.attempts.latest(assignment.id, member.id, false),
    ]);
    return {
      assignment,
      terms: termsOf(assignment, extension),
      extension,
      attemptsUsed: latest?.number ?? 0,
      progress: member.role === Role.Student ? undefined : await this.progress(member, assignment),
    };
  }

  /** It counts only the extensions of students whom the viewer teaches. */
  async progress(viewer: Member, assignment: PreparedAssignment): Promise<Progress> {
    const extensions = await this.store.assignments.extendedDeadlines(assignment.id);
    return {
      ...finalityOf(
        assignment,
        extensions.filter(({ studentId }) => teaches(viewer, studentId)),
      ),
      isAttempted: await this.store.attempts.hasCounted(assignment.id),
    };
  }

  /** Some Markdown takes half a second to parse, so a worker does it, in the pool where no picture holds it up. */
  async withDescription(found: StudentAssignment): Promise<DescribedAssignment> {
    const { description } = found.assignment;
    if (description === undefined) return found;
    const descriptionNodes =
      this.descriptions.get(description) ??
      (await this.parsing.run(description, async () => {
        const nodes =
          this.descriptions.get(description) ??
          (await this.workers.deals.run(JOBS, 'descriptionNodes', description));
        this.descriptions.set(description, nodes);
        return nodes;
      }));
    return { ...found, descriptionNodes };
  }

  private async commitChange(
    actor: Member,
    change: Change<AssignmentRecord>,
    arrivedAt: number,
  ): Promise<void> {
    const { before, after } = change;
    const writes = [updateAssignment(after), auditAssignment(actor, 'change', after.id, change)];
    if (hasSameDeadlines(before, after)) return this.store.db.commit(writes);
    await this.store.attempts.endOverdue(after.id, arrivedAt);
    await this.deadlineChanges.commit(
      arrivedAt,
      { assignmentId: after.id },
      { locks: [lockAssignment(before)], writes },
    );
  }

  private async loadToChange(id: string, precondition?: Precondition): Promise<AssignmentRecord> {
    const assignment = await this.load(id);
    requireVersion(precondition, assignment.revision, 'this assignment');
    return assignment;
  }

  private read(file: Uint8Array, encoding?: string): Promise<WrittenAssignment> {
    return this.workers.general.run(JOBS, 'readAssignmentFile', { file, encoding });
  }

  private async prepare(written: WrittenAssignment, revision: number): Promise<Upload> {
    const prepared = await prepareAssignment(
      written,
      { db: this.store.db, workers: this.workers },
      { isThorough: true },
    );
    return { ...prepared, assignment: { ...prepared.assignment, revision }, exists: false };
  }

  /** A command starts no attempts, so its deals would be thrown away. */
  private async stockIfOpen(actor: Member, assignment: PreparedAssignment): Promise<void> {
    if (actor === COMMAND || termsOf(assignment).status !== AssignmentStatus.Open) return;
    await this.dealPool.stock(assignment.tasks, await this.store.people.countStudents(MAX_SPARES));
  }

  /** An upload as it would be in place of `before`. It has no effect if counted attempts forbid that. */
  private async asReplacement(prepared: Upload, before: AssignmentRecord): Promise<Upload> {
    const after = { ...prepared.assignment, revision: before.revision };
    const upload = { ...prepared, assignment: after, exists: true };
    const arrival = { at: Date.now(), unscored: [] };
    if (await this.store.attempts.hasCounted(before.id)) return upload;
    const effect = withWarnings(await this.previews.ofAssignment({ before, after }, arrival), [
      ...prepared.warnings,
      ...replacementWarnings({ before, after }),
      ...(await this.overrideWarnings(after)),
    ]);
    return { ...upload, warnings: effect.warnings, effect };
  }

  private async overrideWarnings(assignment: PreparedAssignment): Promise<string[]> {
    return maximumWarnings(maxScoreOf(assignment), await this.store.overrides.list(assignment.id));
  }

  private async requireUnattempted(id: string): Promise<void> {
    if (!(await this.store.attempts.hasCounted(id))) return;
    throw new Refusal(
      ErrorCode.AlreadyAttempted,
      `Students have attempted "${id}", so it cannot be replaced. Change its settings, or void its tasks.`,
    );
  }
}

function idTaken(id: string): Refusal {
  const advice = 'Replace it, change its settings, or choose another id.';
  return new Refusal(ErrorCode.AlreadyExists, `There is already an assignment "${id}". ${advice}`);
}

function noSuchAssignment(id: string): Refusal {
  return notFound(`assignment "${id}", or it has not opened yet`);
}
