import { fetchJson, isTransient, sleep } from '../api/client.js';
import { WITH_SCENE } from '../api/games.js';
import { type ApiRequest, request } from '../api/request.js';
import type { Direction, Game, Hint, WatchedGame } from '../api/types.js';

export type Action = Direction | 'undo' | 'redo' | 'restart' | 'hint';

export interface QueueListener {
  onRequest(apiRequest: ApiRequest): void;
  onGame(game: WatchedGame): void;
  onHint(hint: Hint): void;
  /** The server is not answering, or is again. */
  onWaiting(isWaiting: boolean): void;
  onError(error: unknown): void;
}

const RETRY_MS = 1000;
/** Well inside the server's limit, even for a game whose turns are slow. */
const MAX_KEYS = 500;

function isDirection(action: Action): action is Direction {
  return action.length === 1;
}

/** `crypto.randomUUID` is missing over plain HTTP. */
function newIdempotencyKey(): string {
  return crypto.getRandomValues(new Uint32Array(4)).join('-');
}

/**
 * Sends a player's actions in order, one request at a time. Keys that pile up behind a slow answer go
 * together, and a request that gets no answer is repeated under its idempotency key.
 */
export class ActionQueue {
  private readonly waiting: Action[] = [];
  private readonly path: { readonly id: string };
  private isSending = false;
  game: WatchedGame;

  constructor(
    game: Game,
    private readonly listener: QueueListener,
    private readonly signal: AbortSignal,
  ) {
    this.game = game;
    this.path = { id: game.id };
  }

  add(action: Action): void {
    if (action === 'hint' && this.waiting.at(-1) === 'hint') return;
    this.waiting.push(action);
    if (!this.isSending) void this.sendWaiting();
  }

  /** Answers and events race each other, so only a newer version counts. */
  accept(game: WatchedGame): void {
    if (game.version <= this.game.version) return;
    this.game = game;
    this.listener.onGame(game);
  }

  allows(action: Action): boolean {
    const { canUndo, canRedo, status } = this.game;
    if (action === 'undo') return canUndo;
    if (action === 'redo') return canRedo;
    return action === 'restart' ? canUndo || canRedo : status === 'playing';
  }

  private async sendWaiting(): Promise<void> {
    this.isSending = true;
    try {
      for (let action = this.waiting.shift(); action; action = this.waiting.shift()) {
        if (this.allows(action)) await this.perform(action);
      }
    } catch (error) {
      // What follows was meant for a position that never came.
      this.waiting.length = 0;
      this.listener.onError(error);
    }
    this.isSending = false;
  }

  private async perform(action: Action): Promise<void> {
    const { path } = this;
    const query = WITH_SCENE;
    if (action === 'hint') {
      this.listener.onHint(await this.sendUntilAnswered(request('get', '/v1/games/{id}/hint', { path })));
      return;
    }
    const change = isDirection(action)
      ? request('post', '/v1/games/{id}/moves', { path, query, body: { moves: action + this.takeKeys() } })
      : request('post', `/v1/games/{id}/${action}`, { path, query });
    this.accept(await this.sendUntilAnswered({ ...change, idempotencyKey: newIdempotencyKey() }));
  }

  private takeKeys(): string {
    const end = this.waiting.findIndex((action) => !isDirection(action));
    return this.waiting.splice(0, Math.min(MAX_KEYS, end < 0 ? Infinity : end)).join('');
  }

  private async sendUntilAnswered<T>(apiRequest: ApiRequest<T>): Promise<T> {
    this.listener.onRequest(apiRequest);
    for (let isRepeat = false; ; isRepeat = true) {
      try {
        const answer = await fetchJson(apiRequest);
        if (isRepeat) this.listener.onWaiting(false);
        return answer;
      } catch (error) {
        if (!isTransient(error) || this.signal.aborted) throw error;
        if (!isRepeat) this.listener.onWaiting(true);
        await sleep(RETRY_MS);
      }
    }
  }
}
