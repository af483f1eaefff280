import type { GameDefinition } from '../engine/game-definition';
import type { Hint } from '../engine/hint';
import type { GameKind } from '../engine/position';
import { type Caller, isStaff } from '../platform/caller';
import { ErrorCode, forbidden, Refusal } from '../platform/errors';
import type { Search } from '../platform/workers/pool';
import type { Workers } from '../platform/workers/workers';
import type { GameHistory } from './history';
import { SolverAccess } from './policy';
import { requireMayChange } from './service';
import { PLAY_JOBS, type StoredGame } from './stored-game';

/** Tells hints about the assignments that they could give away. */
export interface HintGate {
  /** When the last open assignment that closes a game's hints closes (Infinity for never), or null if there is none. */
  hintsClosedUntil(kind: GameKind, now: number): Promise<number | null>;
}

/** Hints, and who may have them. */
export class Hints {
  constructor(
    private readonly workers: Workers,
    private readonly history: GameHistory,
    private readonly assignments: HintGate,
    private readonly access: SolverAccess,
  ) {}

  async hint(caller: Caller, game: StoredGame, { timeLimitMs, ...options }: Search): Promise<Hint> {
    requireMayChange(caller, game.origin.owner);
    if (game.isGraded) throw forbidden('A graded game gets no hints.');
    const { definition } = game;
    if (definition.whyNoHints) {
      throw forbidden(`${definition.title} has no hints, as ${definition.whyNoHints}.`);
    }
    await this.requireOpen(caller, definition);
    if (!definition.hintsBySearch) {
      return this.workers.general.run(PLAY_JOBS, 'hint', { game: game.serialize(''), timeLimitMs });
    }
    const input = { game: game.serialize(await this.history.moves(game)), timeLimitMs };
    const { search } = definition.snapshots ? this.workers.modules : this.workers;
    return search.run(PLAY_JOBS, 'hint', input, options);
  }

  /** Guards a game's hints, and whatever else would solve it. */
  async requireOpen(caller: Caller, { kind, title, hintsBySearch }: GameDefinition): Promise<void> {
    if (isStaff(caller) || this.access === SolverAccess.Open) return;
    const closed = `${hintsBySearch ? 'The solver and ' : ''}${title} hints are for staff only`;
    if (this.access === SolverAccess.AllClosed || (this.access === SolverAccess.Closed && hintsBySearch)) {
      throw new Refusal(ErrorCode.SolverClosed, `${closed} on this server.`);
    }
    const until = await this.assignments.hintsClosedUntil(kind, Date.now());
    if (until === null) return;
    const when =
      until === Infinity
        ? 'while the assignment is open'
        : `until ${new Date(until).toISOString()}, when the open assignment closes`;
    throw new Refusal(ErrorCode.SolverClosed, `${closed} ${when}.`);
  }
}
