import { hasStatus } from './client.js';
import { type Patience, pauseAfter, readEvents, untilAnswered } from './connection.js';
import { watchRequest, WITH_SCENE } from './games.js';
import { type ApiRequest, request } from './request.js';
import type { WatchedGame } from './types.js';

/**
 * - `connecting`: the event stream has not said anything yet, or has just been lost.
 * - `live`: each change arrives as it happens.
 * - `delayed`: there is no stream, but the game can be fetched every few seconds.
 * - `waiting`: a request is late, and will be repeated until it is answered.
 * - `gone`: the server itself says that it has no such game.
 */
export type Connection = 'connecting' | 'live' | 'delayed' | 'waiting' | 'gone';

export interface GameListener {
  onGame(game: WatchedGame): void;
  onConnection(): void;
}

const parseGame: (text: string) => WatchedGame = JSON.parse;

function isSameState(a: WatchedGame, b: WatchedGame): boolean {
  return a.version === b.version && a.turn === b.turn && JSON.stringify(a.scene) === JSON.stringify(b.scene);
}

/** The server's newest state of one game, and how far the page can trust it. Play and Watch both show one. */
export class LiveGame {
  /** Whether the last change took the game back, as a restore from a backup does. */
  hasGoneBack = false;
  /** Why the server will not show the game, if it still has it. */
  refusal: unknown;
  private stream: 'connecting' | 'live' | 'delayed' = 'connecting';
  private isGone = false;
  private readonly lateRequests = new Set<ApiRequest>();
  private listener?: GameListener;

  constructor(public game: WatchedGame) {}

  get connection(): Connection {
    if (this.isGone) return 'gone';
    return this.lateRequests.size > 0 ? 'waiting' : this.stream;
  }

  /** Listens to the server until `signal` aborts. `listener` takes the place of any earlier one. */
  follow(listener: GameListener, signal: AbortSignal): void {
    this.listener = listener;
    let listening = new AbortController();
    // A browser has six connections for a server in all, so a hidden tab gives its own back.
    const restart = (): void => {
      listening.abort();
      listening = new AbortController();
      this.stream = 'connecting';
      if (document.hidden || signal.aborted) return;
      listener.onConnection();
      void this.listen(listening.signal);
    };
    document.addEventListener('visibilitychange', restart, { signal });
    signal.addEventListener('abort', restart);
    restart();
  }

  /** Sends a request about this game until it is answered. */
  async ask<T>(apiRequest: ApiRequest<T>, patience: Patience = {}): Promise<T> {
    const onLate = (): void => {
      this.lateRequests.add(apiRequest);
      this.listener?.onConnection();
    };
    try {
      return await untilAnswered(apiRequest, { ...patience, onLate });
    } catch (error) {
      if (hasStatus(error, 404)) this.isGone = true;
      throw error;
    } finally {
      if (this.lateRequests.delete(apiRequest) || this.isGone) this.listener?.onConnection();
    }
  }

  /** As `ask`, for a request whose answer is the game. */
  async update<T extends WatchedGame>(apiRequest: ApiRequest<T>, signal?: AbortSignal): Promise<T> {
    const known = this.game;
    const answer = await this.ask(apiRequest, { signal });
    this.accept(answer, known);
    return answer;
  }

  /** Fetches the game. A failure shows in `connection` or `refusal`. */
  async refresh(signal?: AbortSignal): Promise<void> {
    try {
      await this.update(watchRequest(this.game.watchId), signal);
      this.refusal = undefined;
    } catch (error) {
      if (!signal?.aborted) this.refusal = error;
    }
    this.listener?.onConnection();
  }

  /**
   * Answers and events race each other, so a version that is no higher is usually just late. It is news only
   * if the server sent it after the state on show: `known` is one that it had certainly sent before.
   */
  private accept(game: WatchedGame, known: WatchedGame): void {
    const isHigher = game.version > this.game.version;
    if (!isHigher && (known !== this.game || isSameState(game, known))) return;
    this.game = game;
    this.hasGoneBack = !isHigher;
    this.listener?.onGame(game);
  }

  private async listen(signal: AbortSignal): Promise<void> {
    const isWanted = (): boolean => !signal.aborted && !this.isGone;
    for (let failures = 0; isWanted(); failures++) {
      const failure = await this.readStream(signal).catch((error: unknown) => error);
      if (!isWanted()) return;
      if (this.stream === 'live') {
        failures = 0;
        this.setStream('connecting');
      }
      const pause = pauseAfter(failure, failures);
      await this.refresh(signal);
      if (isWanted()) this.setStream('delayed');
      await pause;
    }
  }

  private readStream(signal: AbortSignal): Promise<void> {
    const path = { watchId: this.game.watchId };
    const events = request('get', '/v1/watch/{watchId}/events', { path, query: WITH_SCENE, token: null });
    let known = this.game;
    const onData = (data: string): void => {
      const game = parseGame(data);
      this.accept(game, known);
      if (game.version === this.game.version) known = this.game;
      this.refusal = undefined;
      this.setStream('live');
    };
    return readEvents(events, onData, signal);
  }

  private setStream(stream: LiveGame['stream']): void {
    if (stream === this.stream) return;
    this.stream = stream;
    this.listener?.onConnection();
  }
}
