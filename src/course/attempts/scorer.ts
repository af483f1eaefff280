import { Status } from '../../engine/position';
import { Conflict, retryConflicts } from '../../platform/db/conflict';
import { ErrorCode, messageOf, notFound, Refusal } from '../../platform/errors';
import { KeyedQueue } from '../../platform/keyed-queue';
import type { Workers } from '../../platform/workers/workers';
import { closeGame } from '../../play/game-command';
import type { GameHistory } from '../../play/history';
import type { AttemptGate } from '../../play/service';
import { StoredGame } from '../../play/stored-game';
import type { Store } from '../store';
import { ATTEMPT_JOBS } from './deal-pool';
import type { AttemptClock, AttemptRecord } from './store';

const SWEEP_BATCH = 25;

export interface SettledAttempt extends AttemptRecord {
  /** Set if it is over but cannot be scored, such as when the module of one of its games is absent. */
  readonly fault?: Error;
}

function isOver({ endedAt, deadline }: AttemptClock): boolean {
  return endedAt !== null || deadline <= Date.now();
}

/** Staff may have moved the deadline back to before the attempt began. */
function endOf({ startedAt, endedAt, deadline }: AttemptRecord): number {
  return Math.max(startedAt, Math.min(endedAt ?? Infinity, deadline));
}

/**
 * Scores attempts from their stored games once they are over. Whoever first looks at an overdue attempt
 * scores it, so nothing depends on a timer or on the server having been up at the deadline.
 */
export class Scorer implements AttemptGate {
  private readonly queue = new KeyedQueue();

  constructor(
    private readonly store: Store,
    private readonly history: GameHistory,
    private readonly workers: Workers,
  ) {}

  async isOpen(attemptId: string): Promise<boolean> {
    const clock = await this.store.attempts.clock(attemptId);
    if (!clock) return false;
    if (!clock.isScored && isOver(clock)) await this.settle(attemptId);
    return !isOver(clock);
  }

  /** The attempt as it should be shown. */
  async settled(attempt: AttemptRecord): Promise<SettledAttempt> {
    return !attempt.isScored && isOver(attempt) ? this.settle(attempt.id) : attempt;
  }

  /** Scores the overdue attempts at one assignment, or at all, apart from `skipped`. Gives the faults, by attempt. */
  async scoreOverdue(assignmentId?: string, skipped?: ReadonlySet<string>): Promise<Map<string, Error>> {
    const faults = new Map<string, Error>();
    for (let after = 0; ;) {
      const batch = await this.store.attempts.overdue(assignmentId, Date.now(), after, SWEEP_BATCH);
      if (batch.length === 0) return faults;
      const due = batch.filter(({ id }) => !skipped?.has(id));
      for (const { id, fault } of await Promise.all(due.map((each) => this.settle(each.id)))) {
        if (fault) faults.set(id, fault);
      }
      after = batch[batch.length - 1].seq;
    }
  }

  private settle(id: string): Promise<SettledAttempt> {
    return this.queue.run(id, () =>
      retryConflicts(async () => {
        const attempt = await this.store.attempts.find(id);
        if (!attempt) throw notFound('such attempt');
        if (attempt.isScored || !isOver(attempt)) return attempt;
        const ended = { ...attempt, endedAt: endOf(attempt) };
        try {
          return await this.score(ended);
        } catch (error) {
          if (
            error instanceof Conflict ||
            (error instanceof Refusal && error.code === ErrorCode.Unavailable)
          ) {
            throw error;
          }
          // It stays unscored, to be tried again, but no later deadline may bring it back to life.
          if (attempt.endedAt === null) await this.store.attempts.end(id, ended.endedAt);
          return { ...ended, fault: error instanceof Error ? error : new Error(messageOf(error)) };
        }
      }),
    );
  }

  private async score(attempt: AttemptRecord & { endedAt: number }): Promise<AttemptRecord> {
    const assignment = await this.store.assignments.find(attempt.assignmentId);
    const games = (await this.store.games.ofAttempt(attempt.id)).map((record) =>
      StoredGame.fromRecord(record),
    );
    if (!assignment || games.length !== attempt.games.length) {
      throw new Error('Some of its games are not stored.');
    }
    const played = await Promise.all(
      games.map(async (game) => ({
        ...game.serialize(await this.history.moves(game)),
        drill: game.isDrill ? await this.store.drills.played(game.origin.id) : undefined,
      })),
    );
    const scoring = await this.workers.deals.run(ATTEMPT_JOBS, 'score', {
      tasks: assignment.tasks,
      games: attempt.games,
      played,
    });
    const closings = games
      .filter((game) => game.status === Status.Playing)
      .map((game) => closeGame(game, Math.max(attempt.endedAt, game.head.updatedAt)));
    await this.store.attempts.score(attempt, scoring, closings);
    return { ...attempt, isScored: true, scoring };
  }
}

/** What to tell the student, or staff, of an attempt that cannot be scored. */
export function describeScoringFault(fault: Error): string {
  const isKnown = fault instanceof Refusal && fault.code === ErrorCode.RulesUnavailable;
  const cause = isKnown ? fault.message : "Staff can find the cause in the server's log.";
  return `This attempt has ended, but cannot be scored yet. Its moves are kept. ${cause}`;
}
