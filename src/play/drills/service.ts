import { closesConnection, DrillFault, type DrillScript, type LoggedRequest } from '../../engine/drill';
import type { Direction } from '../../engine/keys';
import { Notation } from '../../engine/notation';
import type { Member } from '../../platform/caller';
import { KeyedQueue } from '../../platform/concurrency';
import { retryConflicts } from '../../platform/db/conflict';
import { invalid, notFound } from '../../platform/errors';
import { type Page, type PageRequest, readPage } from '../../platform/paging';
import { planCommand } from '../game-command';
import type { PlayedMove } from '../moves';
import { GameAction, type GameChange } from '../records';
import type { Referee } from '../referee';
import type { AttemptGate } from '../service';
import type { StoredGame } from '../stored-game';
import {
  afterFault,
  afterMissedAnswer,
  afterRequest,
  dueFault,
  isHarmlessTrouble,
  type SeenRequest,
} from './progress';
import type { DrillRecord, DrillStore } from './store';

/** What a drill made of a move. */
export interface MoveOutcome {
  readonly script: DrillScript;
  readonly fault?: DrillFault;
  readonly partnerPlayed?: string;
  /** If it was not stored, the request is still to be counted. */
  readonly isStored: boolean;
}

/** Runs drills: gives their routes, brings about their faults, and counts their owners' requests. */
export class Drills {
  private readonly queue = new KeyedQueue();

  constructor(
    private readonly store: DrillStore,
    private readonly referee: Referee,
    private readonly attempts: AttemptGate,
  ) {}

  async route(game: StoredGame, request: PageRequest): Promise<Page<Direction>> {
    return routePage((await this.load(game.origin.id)).script, request);
  }

  async log(game: StoredGame, request: PageRequest): Promise<Page<LoggedRequest>> {
    const { gameId } = await this.load(game.origin.id);
    return readPage(request, {
      fetch: (after, count) => this.store.log(gameId, after, count),
      placeOf: ({ number }) => number,
    });
  }

  /**
   * Stores a move that the game has accepted, and counts its request, unless a fault is due that prevents it.
   * One commit does both, so a restart or another replica can neither repeat a fault nor skip one.
   */
  commitMove({ before, change, keyRecord }: PlayedMove, request: SeenRequest): Promise<MoveOutcome> {
    return this.queue.run(before.origin.id, async () => {
      const drill = await this.load(before.origin.id);
      const { script } = drill;
      const fault = dueFault(script, drill.progress);
      const progress = fault ? afterFault(drill.progress, fault, Date.now()) : drill.progress;

      if (fault === undefined || fault === DrillFault.ClosedAfterStoring) {
        const status = closesConnection(fault) ? undefined : 200;
        const seen = { ...request, fault: fault ?? request.fault, status, played: change.input };
        await this.store.change(drill, { ...afterRequest(script, progress, seen), move: change, keyRecord });
        return { script, fault, isStored: true };
      }
      const partnerPlayed = fault === DrillFault.PartnerMoved ? script.route[drill.progress.keys] : undefined;
      const move = partnerPlayed && (await this.play(before, partnerPlayed));
      await this.store.change(drill, { progress, move });
      return { script, fault, partnerPlayed, isStored: false };
    });
  }

  /** Counts a request that stored no move, if it is the owner's and the attempt is open. Gives the script if so. */
  count(caller: Member, gameId: string, request: SeenRequest): Promise<DrillScript | undefined> {
    return this.inTurn(gameId, async (drill) => {
      const { owner, attemptId, script, progress } = drill;
      if (owner !== caller.id || !(await this.attempts.isOpen(attemptId))) return undefined;
      if (!isHarmlessTrouble(progress, request)) {
        await this.store.change(drill, afterRequest(script, progress, request));
      }
      return script;
    });
  }

  /** Notes that the client stopped waiting for the answer to a move that was stored. */
  noteMissedAnswer(gameId: string): Promise<void> {
    return this.inTurn(gameId, (drill) =>
      this.store.change(drill, { progress: afterMissedAnswer(drill.progress) }),
    );
  }

  private inTurn<T>(gameId: string, work: (drill: DrillRecord) => Promise<T>): Promise<T> {
    return this.queue.run(gameId, () => retryConflicts(async () => work(await this.load(gameId))));
  }

  private async play(game: StoredGame, key: Direction): Promise<GameChange> {
    const plan = planCommand(game, { action: GameAction.Moves, moves: key, notation: Notation.Keys });
    // A drill has no undo, so a move visits no checkpoint.
    return (await this.referee.apply(game, plan, [], Date.now())).change;
  }

  private async load(gameId: string): Promise<DrillRecord> {
    const drill = await this.store.find(gameId);
    if (!drill) throw notFound('drill in this game. Only the games of a protocol task are drills');
    return drill;
  }
}

/** One page of a route. A cursor counts the places before it: one for each key, and one for each empty page. */
export function routePage(
  { route, pages }: DrillScript,
  { limit, cursor = '0' }: PageRequest,
): Page<Direction> {
  const from = /^\d{1,15}$/.test(cursor) ? Number(cursor) : Infinity;
  const places = route.length + pages.filter((keys) => keys === 0).length;
  let [start, firstKey] = [0, 0];
  for (const keys of pages) {
    const end = start + Math.max(keys, 1);
    if (from < end) {
      const to = Math.min(end, from + limit);
      const items = route.slice(firstKey, firstKey + keys).slice(from - start, to - start);
      return { items, next: to < places ? String(to) : null };
    }
    [start, firstKey] = [end, firstKey + keys];
  }
  throw invalid('cursor', 'must be the "next" of an earlier page');
}
