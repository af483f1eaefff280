import type { Store } from '../../app/store-interface';
import { Status } from '../../engine/position';
import { retryConflicts } from '../../platform/db/conflict';
import { notFound } from '../../platform/errors';
import { KeyedQueue } from '../../platform/keyed-queue';
import { closeGame } from '../../play/game-command';
import type { GameHistory } from '../../play/history';
import type { AttemptGate } from '../../play/service';
import { StoredGame } from '../../play/stored-game';
import { type GameResult, endingOf } from './game-result';
import type { AttemptClock, AttemptGameRecord, AttemptRecord } from './records';
import { resultOf } from './score';

const SWEEP_BATCH = 25;

function isOver({ endedAt, deadline }: AttemptClock): boolean {
  return endedAt !== null || deadline <= Date.now();
}

/** Each task's games, with their endings and par, in the order of the tasks. */
export function byTask(
  games: readonly AttemptGameRecord[],
  endings: readonly GameResult[],
): { endings: GameResult[]; par: number | null }[] {
  const tasks = new Map<string, { endings: GameResult[]; par: number | null }>();
  games.forEach(({ task, par }, index) => {
    const entry = tasks.get(task) ?? { endings: [], par };
    entry.endings.push(endings[index]);
    tasks.set(task, entry);
  });
  return [...tasks.values()];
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
  ) {}

  async isOpen(attemptId: string): Promise<boolean> {
    const clock = await this.store.attempts.clock(attemptId);
    if (!clock) return false;
    if (!clock.isScored && isOver(clock)) await this.score(attemptId);
    return !isOver(clock);
  }

  /** The attempt as it should be shown. */
  async settled(attempt: AttemptRecord): Promise<AttemptRecord> {
    return !attempt.isScored && isOver(attempt) ? this.score(attempt.id) : attempt;
  }

  async scoreOverdue(): Promise<void> {
    for (;;) {
      const ids = await this.store.attempts.overdue(Date.now(), SWEEP_BATCH);
      if (ids.length === 0) return;
      await Promise.all(ids.map((id) => this.score(id)));
    }
  }

  private score(id: string): Promise<AttemptRecord> {
    return this.queue.run(id, () =>
      retryConflicts(async () => {
        const attempt = await this.load(id);
        if (attempt.isScored || !isOver(attempt)) return attempt;
        // Staff may have moved the deadline back to before the attempt began.
        const endedAt = Math.max(attempt.startedAt, Math.min(attempt.endedAt ?? Infinity, attempt.deadline));
        const games = (await this.store.games.ofAttempt(id)).map((record) => StoredGame.fromRecord(record));
        const endings = await Promise.all(games.map((game) => this.endingOf(game)));
        const results = byTask(attempt.games, endings).map((task) => resultOf(task.endings, task.par));
        const unfinished = games.filter((game) => game.status === Status.Playing);
        const closings = unfinished.map((game) => closeGame(game, Math.max(endedAt, game.head.updatedAt)));
        await this.store.attempts.score({ ...attempt, endedAt }, { results, endings }, closings);
        return { ...attempt, endedAt, isScored: true, scoring: { results, endings } };
      }),
    );
  }

  private async endingOf(game: StoredGame): Promise<GameResult> {
    const { start, position, turn } = game;
    return endingOf({ start, position, turn, line: await this.history.moves(game) });
  }

  private async load(id: string): Promise<AttemptRecord> {
    const attempt = await this.store.attempts.find(id);
    if (!attempt) throw notFound('such attempt');
    return attempt;
  }
}
