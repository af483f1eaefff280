import { Status } from '../../engine/position';
import { resolveRoom } from '../../games/boxed-in/levels/rooms';
import type { Collections } from '../../games/boxed-in/levels/service';
import type { Room } from '../../games/boxed-in/rules/room';
import { formOf, type RoomSource } from '../../games/boxed-in/rules/room-source';
import { Optimize, type Solution, SolveStatus } from '../../games/boxed-in/solver/solution';
import { ErrorCode, invalid, invalidFields, Refusal } from '../../platform/errors';
import type { Workers } from '../../platform/workers/workers';
import type { Baseline } from '../attempts/jobs';
import { OPERATOR } from '../people/tokens';
import type { WrittenAssignment, ChaseTask, SolveTask, Task } from './assignment';
import { TaskType } from './document';
import type { FixedTask, GeneratedTask, PreparedAssignment, PreparedTask } from './prepared';
import { inTask } from './task';

export interface Vetted {
  readonly assignment: PreparedAssignment;
  readonly warnings: string[];
  /** By the id of each `chase` task. */
  readonly baselines: ReadonlyMap<string, Baseline>;
}

interface VettedTask {
  readonly task: PreparedTask;
  readonly warning?: string;
  readonly baseline?: Baseline;
}

/** How much time goes on what no mark depends on. */
interface Effort {
  readonly parMs: number;
  readonly solutionMs: number;
  readonly trialLevels: number;
  readonly withBaselines: boolean;
}

const THOROUGH: Effort = { parMs: 2_000, solutionMs: 3_000, trialLevels: 3, withBaselines: true };
/** For a grader, which vets the assignment again for each submission and has only seconds. */
export const QUICK: Effort = { parMs: 500, solutionMs: 500, trialLevels: 1, withBaselines: false };
const NEEDED_PAR_MS = 15_000;

/** Tries every task of an assignment when it is uploaded, so that no fault waits for deadline night. */
export class Vetting {
  constructor(
    private readonly collections: Collections,
    private readonly workers: Workers,
    private readonly effort = THOROUGH,
  ) {}

  async vet(assignment: WrittenAssignment): Promise<Vetted> {
    const vetted: VettedTask[] = [];
    for (const [index, task] of assignment.tasks.entries()) {
      try {
        vetted.push(await this.vetTask(task));
      } catch (error) {
        throw error instanceof Refusal && error.code === ErrorCode.InvalidInput
          ? inTask(task, index, error)
          : error;
      }
    }

    const warnings = vetted.flatMap(({ task, warning }) =>
      warning ? [`Task "${task.id}": ${warning}`] : [],
    );
    if (assignment.closesAt === undefined && assignment.tasks.some(({ type }) => type === TaskType.Solve)) {
      warnings.push(
        'There is no closesAt, so the solver and hints stay open to students during this assignment.',
      );
    }
    if (assignment.closesAt !== undefined && Date.parse(assignment.closesAt) <= Date.now()) {
      warnings.push(`closesAt, ${assignment.closesAt}, has passed, so no student can start an attempt.`);
    }
    return {
      assignment: { ...assignment, tasks: vetted.map(({ task }) => task) },
      warnings,
      baselines: new Map(vetted.flatMap(({ task, baseline }) => (baseline ? [[task.id, baseline]] : []))),
    };
  }

  private async vetTask(task: Task): Promise<VettedTask> {
    if (task.type === TaskType.Chase) return this.vetChase(task);
    if (task.generate === undefined) return this.vetRoom(task, task.source);
    return { task: await this.vetGenerator(task) };
  }

  private async vetChase(task: ChaseTask): Promise<VettedTask> {
    if (this.effort.withBaselines) return { task, baseline: await this.workers.deals.run('baseline', task) };
    await this.workers.deals.run('deal', { ...task, games: 1 });
    return { task };
  }

  private async vetGenerator(task: GeneratedTask): Promise<GeneratedTask> {
    try {
      for (let trial = 0; trial < this.effort.trialLevels; trial++) {
        await this.workers.deals.run('deal', task);
      }
      return task;
    } catch (error) {
      if (!(error instanceof Refusal) || error.errors.length === 0) throw error;
      throw invalidFields(
        error.errors.map(({ field, message }) => ({ field: `generate.${field}`, message })),
      );
    }
  }

  private async vetRoom(written: SolveTask, source: RoomSource): Promise<VettedTask> {
    const field = formOf(source);
    const start = await resolveRoom(this.collections, OPERATOR, source).catch((error: unknown) => {
      throw error instanceof Refusal && error.code === ErrorCode.NotFound
        ? invalid(field, error.message)
        : error;
    });
    if (start.status === Status.Won) throw invalid(field, 'is already won: every target holds a box');

    const room = start.room();
    const { parMs, solutionMs } = this.effort;
    const needsPar = written.efficiency > 0 && written.par === undefined;
    const best = await this.solve(room, Optimize.Moves, needsPar ? NEEDED_PAR_MS : parMs);
    const any = best.status === SolveStatus.GaveUp ? await this.solve(room, Optimize.Any, solutionMs) : best;
    if (any.status === SolveStatus.Unsolvable) {
      throw invalid(field, 'is unsolvable: no moves cover every target');
    }
    const fewest = best.optimal ? best.moves : null;
    if (needsPar && fewest === null) {
      const known = any.moves === null ? '' : ` (it knows a solution of ${any.moves} moves)`;
      throw invalid(
        'efficiency',
        `needs a par, and the solver could not prove one in time${known}; give par yourself`,
      );
    }

    const { id, type, points, efficiency } = written;
    const task: FixedTask = {
      id,
      type,
      points,
      void: written.void,
      efficiency,
      room,
      par: written.par ?? fewest,
    };
    return { task, warning: warningOn(task, any, fewest) };
  }

  /** Not in the search pool, which students can fill. */
  private solve(room: Room, optimize: Optimize, timeLimitMs: number): Promise<Solution> {
    return this.workers.deals.run('solve', { room, optimize, timeLimitMs });
  }
}

function warningOn({ par, efficiency }: FixedTask, any: Solution, fewest: number | null): string | undefined {
  if (any.status !== SolveStatus.Solved) {
    return 'the solver found no solution in time. Check that the room has one.';
  }
  if (efficiency > 0 && par !== null && fewest !== null && par < fewest) {
    return `par is ${par}, but the shortest solution has ${fewest} moves, so nobody can earn full marks.`;
  }
  return undefined;
}
