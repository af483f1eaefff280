import { type GameKind, type Position, Status } from '../engine/position';
import { type Caller, mayChange, maySee, type Member, refuseTutor, visibleOwners } from '../platform/caller';
import { Conflict, retryConflicts } from '../platform/db/conflict';
import type { Statement } from '../platform/db/database';
import { ErrorCode, forbidden, isUnavailable, notFound, Refusal } from '../platform/errors';
import { currentAccount } from '../platform/fairness/scheduler';
import type { Precondition } from '../platform/http/headers';
import {
  findEarlierResult,
  type IdempotencyKey,
  idempotencyRecord,
  type IdempotencyStore,
} from '../platform/idempotency';
import { formatCount } from '../platform/limits';
import { type Page, type PageRequest, readPage } from '../platform/paging';
import { mapEach } from '../platform/slices';
import { bytesOfGame } from './game-rows';
import type { Policy } from './policy';
import type { GameRecord, HistoryRecord } from './records';
import type { Referee } from './referee';
import type { GameStore } from './store';
import { StoredGame } from './stored-game';

/** Tells games about the attempts that they belong to. */
export interface AttemptGate {
  /** Whether the attempt still takes moves. One past its deadline is closed before the answer comes. */
  isOpen(attemptId: string): Promise<boolean>;
  /** A guard for a commit, which fails unless the attempt was still open at `time`. */
  stillOpen(attemptId: string, time: number): Statement;
}

export interface GameFilter {
  readonly kind?: GameKind;
  readonly status?: Status;
}

const PRUNE_BATCH = 200;
/** A status is not stored, so a filtered page is picked from this many games, and may be short. */
const GAMES_SEARCHED = 1_000;

/** Creates, finds and deletes games. */
export class Games {
  constructor(
    private readonly store: GameStore,
    private readonly idempotency: IdempotencyStore,
    private readonly referee: Referee,
    private readonly attempts: AttemptGate,
    private readonly policy: Policy,
  ) {}

  create(
    caller: Caller,
    deal: () => Position | Promise<Position>,
    idempotencyKey?: IdempotencyKey,
  ): Promise<StoredGame> {
    // Two students who copy one example, key and all, must not end up sharing a game.
    const ownKey = caller ? idempotencyKey : undefined;
    return retryConflicts(async () => {
      const earlierId = await findEarlierResult<string>(this.idempotency, ownKey);
      if (earlierId !== undefined) {
        const { origin, start } = StoredGame.fromRecord(await this.find(caller, earlierId));
        return this.referee.open(StoredGame.asDealt(origin, start).toRecord());
      }
      const game = StoredGame.deal(await deal(), caller?.id ?? null);
      await this.requireQuota(game.origin.owner);
      const record = game.toRecord();
      currentAccount()?.chargeDisk(bytesOfGame(record));
      await this.store.addPractice(record, idempotencyRecord(ownKey, game.origin.id));
      return game;
    });
  }

  /** The game exactly as stored. */
  async load(caller: Caller, id: string): Promise<StoredGame> {
    return this.referee.open(await this.find(caller, id));
  }

  /** The game as it should be shown: closed, if its attempt has run out of time. */
  async get(caller: Caller, id: string): Promise<StoredGame> {
    return this.settled(await this.load(caller, id));
  }

  async watch(watchId: string): Promise<StoredGame> {
    const record = await this.store.findWatched(watchId);
    if (!record) throw notFound("game with this watch id. Use a game's watchId, not its id");
    return this.settled(await this.referee.open(record));
  }

  /** Games whose rules are not loaded are left out. */
  async list(
    caller: Member,
    { limit, cursor }: PageRequest,
    { kind, status }: GameFilter = {},
  ): Promise<Page<StoredGame>> {
    const owners = visibleOwners(caller);
    const searched = { limit: kind === undefined && status === undefined ? limit : GAMES_SEARCHED, cursor };
    const page = await readPage<GameRecord & { seq: number }>(searched, {
      fetch: (after, count) => this.store.list(owners, after, count),
      placeOf: ({ seq }) => seq,
      // Its board is held as stored, as positions, and as JSON, each for the deal and for now.
      weigh: ({ origin, saved }) => 3 * (origin.deal.length + Math.max(origin.deal.length, saved.length)),
    });
    const items: StoredGame[] = [];
    let lastSeq = 0;
    await mapEach(page.items, async (record) => {
      if (items.length > limit || (kind !== undefined && record.origin.kind !== kind)) return;
      const stored = await this.referee.openForList(record).catch(leaveOut);
      const game = stored && (await this.settled(stored));
      if (!game || (status !== undefined && game.status !== status)) return;
      if (items.length < limit) lastSeq = record.seq;
      items.push(game);
    });
    return { items: items.slice(0, limit), next: items.length > limit ? String(lastSeq) : page.next };
  }

  history(game: StoredGame, request: PageRequest): Promise<Page<HistoryRecord>> {
    return readPage(request, {
      fetch: (after, count) => this.store.history(game.origin.id, after, count),
      placeOf: ({ version }) => version,
    });
  }

  /** It needs no rules, so it works for a game whose module is gone. */
  delete(caller: Caller, id: string, precondition?: Precondition): Promise<void> {
    return retryConflicts(async () => {
      const game = await this.find(caller, id);
      requireMayChange(caller, game.origin.owner);
      if (game.origin.attemptId !== null) {
        throw forbidden('A graded game cannot be deleted: it is the record behind a mark.');
      }
      requirePrecondition(game, precondition);
      await this.store.deletePractice(id, game.head.version, game.origin.owner);
    });
  }

  /** Deletes the anonymous games that nobody has played since `time`, and counts them. */
  async prune(time: number, { dryRun }: { dryRun: boolean }): Promise<number> {
    let pruned = 0;
    let batch = await this.store.idleAnonymous(time, 0, PRUNE_BATCH);
    while (batch.length > 0) {
      const results = dryRun ? batch : await Promise.all(batch.map((game) => this.deleteIfIdle(game)));
      pruned += results.filter(Boolean).length;
      batch = await this.store.idleAnonymous(time, batch[batch.length - 1].seq, PRUNE_BATCH);
    }
    return pruned;
  }

  private async find(caller: Caller, id: string): Promise<GameRecord> {
    const record = await this.store.find(id);
    if (!record) throw noSuchGame();
    if (maySee(caller, record.origin.owner)) return record;
    refuseTutor(caller);
    throw noSuchGame();
  }

  private async deleteIfIdle({ id, version }: { id: string; version: number }): Promise<boolean> {
    try {
      await this.store.deletePractice(id, version, null);
      return true;
    } catch (error) {
      if (error instanceof Conflict) return false;
      throw error;
    }
  }

  private async settled(game: StoredGame): Promise<StoredGame> {
    const { id, attemptId } = game.origin;
    if (attemptId === null || game.status !== Status.Playing) return game;
    if (await this.attempts.isOpen(attemptId)) return game;
    const record = await this.store.find(id);
    if (!record) throw noSuchGame();
    return this.referee.open(record);
  }

  /** The count is read before the commit, so games made at the same moment can pass a quota slightly. */
  private async requireQuota(owner: string | null): Promise<void> {
    const { owned, anonymous, total } = await this.store.countPractice(owner);
    const { gamesPerToken, gamesInAll } = this.policy;
    if (owner !== null && owned >= gamesPerToken) {
      const detail = `You have ${formatCount(owned)} practice games, the most allowed. Delete some to make room.`;
      throw new Refusal(ErrorCode.QuotaExceeded, detail);
    }
    // Anyone can make anonymous games, so those never take the room of someone with a token.
    if ((owner === null ? total : total - anonymous) >= gamesInAll) {
      const detail =
        'This server holds as many practice games as it allows. Delete some, or ask staff to prune them.';
      throw new Refusal(ErrorCode.QuotaExceeded, detail);
    }
  }
}

/** A list does without a game whose rules are absent, or can no longer read it. */
function leaveOut(error: unknown): undefined {
  if (!(error instanceof Refusal) || isUnavailable(error)) throw error;
  return undefined;
}

export function requireMayChange(caller: Caller, owner: string | null): void {
  if (mayChange(caller, owner)) return;
  refuseTutor(caller);
  throw noSuchGame();
}

function noSuchGame(): Refusal {
  return notFound('such game. Check its id, and send the token that it was made with, if any');
}

export function requirePrecondition(
  { head }: Pick<GameRecord, 'head'>,
  precondition: Precondition | undefined,
): void {
  if (precondition && !precondition(head.version)) {
    const detail = `The game is now at version ${head.version}. Fetch it again, then send If-Match: "${head.version}".`;
    throw new Refusal(ErrorCode.StaleVersion, detail);
  }
}
