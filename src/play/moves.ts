import { LRUCache } from 'lru-cache';
import { type Caller, maySee } from '../platform/caller';
import { Conflict, retryConflicts } from '../platform/db/conflict';
import { ErrorCode, forbidden, Refusal } from '../platform/errors';
import { findNote, receiptFor, type ReceiptStore, type Ticket } from '../platform/idempotency/keys';
import { KeyedQueue } from '../platform/keyed-queue';
import { carryOut, type Order, planOrder, type Played } from './game-command';
import type { Lines } from './history';
import type { GameHead, GameStore } from './records';
import { type AttemptGate, type Games, noSuchGame, type Precondition, requirePrecondition } from './service';
import type { Game } from './stored-game';

export interface PlayRequest {
  readonly caller: Caller;
  readonly gameId: string;
  readonly order: Order;
  readonly precondition?: Precondition;
  readonly ticket?: Ticket;
}

/** The rules are pure, so the same order from the same head gives the first answer again. */
interface PlayNote {
  readonly before: GameHead;
  readonly at: number;
}

const CACHE_BYTES = 16 * 1024 * 1024;
const BYTES_PER_GAME = 2_000;

/** Changes games: load, apply the rules, commit, and only then answer. */
export class Play {
  private readonly queue = new KeyedQueue();
  /**
   * The last version that this process committed. It is only a guess, which saves a read: the commit fails
   * if another process has moved on, and a refusal is checked against the store before anyone hears it.
   * Among replicas it would be wrong too often to pay.
   */
  private readonly guesses = new LRUCache<string, Game>({
    maxSize: CACHE_BYTES,
    sizeCalculation: ({ origin }) => BYTES_PER_GAME + 3 * origin.deal.length,
  });

  constructor(
    private readonly store: GameStore,
    private readonly receipts: ReceiptStore,
    private readonly games: Games,
    private readonly lines: Lines,
    private readonly attempts: AttemptGate,
  ) {}

  submit(request: PlayRequest): Promise<Played> {
    const { caller, gameId } = request;
    return this.queue.run(gameId, async () => {
      const guess = this.guesses.get(gameId);
      try {
        if (guess) return await this.apply(guess, request);
      } catch (error) {
        this.guesses.delete(gameId);
        if (!mayComeFromStaleGuess(error)) throw error;
      }
      return retryConflicts(async () => this.apply(await this.games.load(caller, gameId), request));
    });
  }

  private async apply(game: Game, { caller, order, precondition, ticket }: PlayRequest): Promise<Played> {
    const { id, owner, attemptId } = game.origin;
    if (!maySee(caller, owner)) throw noSuchGame();
    const note = ticket && (await findNote<PlayNote>(this.receipts, ticket));
    if (note) {
      // A repeat commits nothing, so only a read can tell whether the game still exists.
      const stored = await this.games.load(caller, id);
      return this.play(await this.lines.rewind(stored, note.before), order, note.at);
    }

    if (attemptId !== null) {
      if (!(await this.attempts.isOpen(attemptId))) {
        throw new Refusal(
          ErrorCode.AttemptClosed,
          "This game's attempt has ended, so the game cannot change.",
        );
      }
      if (owner !== caller?.id) throw forbidden('Only the owner of an attempt may play its games.');
    }
    requirePrecondition(game, precondition);

    const at = Date.now();
    const played = await this.play(game, order, at);
    await this.store.change(played.change, receiptFor<PlayNote>(ticket, { before: game.head, at }));
    if (!this.store.isShared) this.guesses.set(id, played.game);
    return played;
  }

  private async play(game: Game, order: Order, at: number): Promise<Played> {
    const plan = planOrder(game, order);
    return carryOut(game, plan, await this.lines.timeline(game, plan.visits), at);
  }
}

/** A store that failed may still have committed, so that request must not be tried again. */
function mayComeFromStaleGuess(error: unknown): boolean {
  return error instanceof Conflict || (error instanceof Refusal && error.code !== ErrorCode.Unavailable);
}
