import type { AssignmentStore } from '../../../course/attempts/records';
import { Status } from '../../../engine/position';
import { type Caller, isStaff } from '../../../platform/caller';
import { ErrorCode, forbidden, Refusal } from '../../../platform/errors';
import type { RunOptions } from '../../../platform/workers/pool';
import type { Workers } from '../../../platform/workers/workers';
import type { GameHistory } from '../../../play/history';
import { SolverAccess } from '../../../play/policy';
import type { StoredGame } from '../../../play/stored-game';
import { checkGeneratorSettings, type GeneratedLevel, type GeneratorSettings } from '../generator/generate';
import { BoxedIn } from '../rules/position';
import type { Room } from '../rules/room';
import type { BoxedInHint } from './hint';
import { type Optimize, type Solution, SolveStatus } from './solution';

export interface Search {
  readonly timeLimitMs: number;
  /** Cancels the search. */
  readonly signal: AbortSignal;
}

/** How long a search may wait for a free thread. */
const TIMEOUT_MS = 20_000;

/** The solver, the generator and hints, and who may use them. */
export class Solving {
  constructor(
    private readonly workers: Workers,
    private readonly lines: GameHistory,
    private readonly assignments: AssignmentStore,
    private readonly access: SolverAccess,
  ) {}

  async solve(caller: Caller, room: Room, optimize: Optimize, search: Search): Promise<Solution> {
    await this.requireOpen(caller);
    return this.workers.search.run(
      'solve',
      { room, optimize, timeLimitMs: search.timeLimitMs },
      runOptions(search),
    );
  }

  generate(settings: GeneratorSettings, seed: number, signal: AbortSignal): Promise<GeneratedLevel> {
    checkGeneratorSettings(settings);
    return this.workers.search.run('generate', { settings, seed }, { signal });
  }

  async hint(caller: Caller, game: StoredGame, search: Search): Promise<BoxedInHint> {
    if (game.isGraded) throw forbidden('A graded game gets no hints.');
    const { start, position } = game;
    if (!(start instanceof BoxedIn)) {
      if (position.status === Status.Playing) {
        return this.workers.general.run('hintChaser', position.saveDeal());
      }
      return {
        status: position.status === Status.Won ? SolveStatus.Solved : SolveStatus.Unsolvable,
        key: null,
      };
    }
    await this.requireOpen(caller);
    const input = {
      start: start.room(),
      line: await this.lines.moves(game),
      timeLimitMs: search.timeLimitMs,
    };
    return this.workers.search.run('hint', input, runOptions(search));
  }

  private async requireOpen(caller: Caller): Promise<void> {
    if (isStaff(caller) || this.access === SolverAccess.Open) return;
    const closed = 'The solver and Boxed In hints are for staff only';
    if (this.access === SolverAccess.Closed) {
      throw new Refusal(ErrorCode.SolverClosed, `${closed} on this server.`);
    }
    const until = await this.assignments.solveTasksOpenUntil(Date.now());
    if (until === null) return;
    const detail = `${closed} until ${new Date(until).toISOString()}, when the open assignment closes.`;
    throw new Refusal(ErrorCode.SolverClosed, detail);
  }
}

function runOptions({ timeLimitMs, signal }: Search): RunOptions {
  return { signal, withinMs: timeLimitMs + TIMEOUT_MS };
}
