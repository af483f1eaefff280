import { LRUCache } from 'lru-cache';
import { type Caller } from '../platform/caller';
import { KeyedQueue } from '../platform/concurrency';
import { Conflict, retryConflicts } from '../platform/db/conflict';
import { ErrorCode, forbidden, isModuleFault, Refusal } from '../platform/errors';
import { currentAccount } from '../platform/fairness/scheduler';
import type { Precondition } from '../platform/http/headers';
import {
  findEarlierResult,
  type IdempotencyKey,
  type IdempotencyRecord,
  idempotencyRecord,
  type IdempotencyStore,
} from '../platform/idempotency';
import { type CommandResult, type GameCommand, planCommand } from './game-command';
import { bytesAddedBy } from './game-rows';
import type { GameHistory } from './history';
import type { GameChange, GameHead } from './records';
import type { Referee } from './referee';
import { type AttemptGate, type Games, requireMayChange, requirePrecondition } from './service';
import type { GameStore } from './store';
import type { StoredGame } from './stored-game';

export interface MoveRequest {
  readonly caller: Caller;
  readonly gameId: string;
  readonly command: GameCommand;
  readonly precondition?: Precondition;
  readonly idempotencyKey?: IdempotencyKey;
  /** Stores the move in the usual commit's place, or throws. Such a game is never guessed at. */
  readonly commit?: (move: PlayedMove) => Promise<void>;
}

/** A move that the game has accepted, and that is not stored yet. */
export interface PlayedMove {
  readonly before: StoredGame;
  readonly change: GameChange;
  readonly keyRecord?: IdempotencyRecord;
}

/** The rules are pure, so the same command from the same head gives the first answer again. */
interface StoredMove {
  readonly before: GameHead;
  readonly at: number;
}

/** A module's fault on a guess. If the guess was right, the caller need not wait for it to happen again. */
interface ModuleFailure {
  readonly error: Refusal;
  readonly version?: number;
}

const CACHE_BYTES = 16 * 1024 * 1024;
const BYTES_PER_GAME = 2_000;

/** Changes games: load, apply the rules, commit, and only then answer. */
export class Moves {
  private readonly queue = new KeyedQueue();
  /** The last version that this process committed. Among replicas it would be wrong too often to pay. */
  private readonly gameCache = new LRUCache<string, StoredGame>({
    maxSize: CACHE_BYTES,
    sizeCalculation: ({ origin, position }) =>
      BYTES_PER_GAME + 3 * origin.deal.length + (position.bytes ?? 0),
  });

  constructor(
    private readonly store: GameStore,
    private readonly idempotency: IdempotencyStore,
    private readonly games: Games,
    private readonly history: GameHistory,
    private readonly referee: Referee,
    private readonly attempts: AttemptGate,
  ) {}

  /**
   * A move is first tried on a guess at its game, which saves most reads. The commit fails if the guess was wrong, and a
   * refusal is checked against the store before anyone hears it.
   */
  submit(request: MoveRequest): Promise<CommandResult> {
    const { gameId } = request;
    return this.queue.run(gameId, async () => {
      let guess: StoredGame | undefined;
      let fault: ModuleFailure | undefined;
      try {
        guess = this.store.isShared ? await this.readGuess(request) : this.gameCache.get(gameId);
        if (guess) return await this.apply(guess, request);
      } catch (error) {
        this.gameCache.delete(gameId);
        if (!mayComeFromWrongGuess(error)) throw error;
        if (isModuleFault(error)) fault = { error, version: guess?.head.version };
      }
      return retryConflicts(() => this.checkAndApply(request, fault));
    });
  }

  /** Repeats and late moves are left out here, because on PostgreSQL a commit that fails holds up its whole group. */
  private async readGuess({ gameId, idempotencyKey, commit }: MoveRequest): Promise<StoredGame | undefined> {
    const record = commit ? undefined : await this.store.findForMove(gameId, idempotencyKey);
    return record && this.referee.open(record);
  }

  /** Reads all that the answer depends on. */
  private async checkAndApply(request: MoveRequest, fault?: ModuleFailure): Promise<CommandResult> {
    const { caller, gameId, command, idempotencyKey } = request;
    const game = await this.games.load(caller, gameId);
    const { owner, attemptId } = game.origin;
    requireMayChange(caller, owner);
    const earlier = idempotencyKey && (await findEarlierResult<StoredMove>(this.idempotency, idempotencyKey));
    if (earlier) return this.play(await this.history.rewind(game, earlier.before), command, earlier.at);

    if (attemptId !== null && !(await this.attempts.isOpen(attemptId))) {
      throw new Refusal(ErrorCode.AttemptClosed, "This game's attempt has ended, so the game cannot change.");
    }
    if (fault?.version === game.head.version) throw fault.error;
    return this.apply(game, request);
  }

  private async apply(
    game: StoredGame,
    { caller, command, precondition, idempotencyKey, commit }: MoveRequest,
  ): Promise<CommandResult> {
    const { id, owner, attemptId } = game.origin;
    requireMayChange(caller, owner);
    if (attemptId !== null && owner !== caller?.id) {
      throw forbidden('Only the owner of an attempt may play its games.');
    }
    requirePrecondition(game, precondition);

    const at = Date.now();
    const played = await this.play(game, command, at);
    currentAccount()?.chargeDisk(bytesAddedBy(played.change));
    const keyRecord = idempotencyRecord<StoredMove>(idempotencyKey, { before: game.head, at });
    if (commit) {
      await commit({ before: game, change: played.change, keyRecord });
    } else if (this.store.isShared) {
      await this.store.change(played.change, keyRecord);
    } else {
      // A commit cannot see a key from before a merge, so a merged student's game is never guessed at.
      const isCached = this.gameCache.has(id) || !(await this.store.hasMergedOwner(game.origin));
      await this.store.change(
        played.change,
        keyRecord,
        attemptId === null ? undefined : this.attempts.stillOpen(attemptId, at),
      );
      if (isCached) this.gameCache.set(id, played.game);
    }
    return played;
  }

  private async play(game: StoredGame, command: GameCommand, at: number): Promise<CommandResult> {
    const plan = planCommand(game, command);
    const { visits } = plan;
    const checkpoints = visits ? await this.history.checkpoints(game, visits.from, visits.to) : [];
    return this.referee.apply(game, plan, checkpoints, at);
  }
}

/** A store that failed may still have committed, so that request must not be tried again. */
function mayComeFromWrongGuess(error: unknown): boolean {
  return error instanceof Conflict || (error instanceof Refusal && error.code !== ErrorCode.Unavailable);
}
