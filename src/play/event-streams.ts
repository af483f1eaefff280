import type { Request, Response } from 'express';
import { ACCESS, maySee } from '../platform/caller';
import { Counter } from '../platform/counter';
import { isUnavailable, Refusal, unavailable } from '../platform/errors';
import { Account } from '../platform/fairness/account';
import { resume, schedule } from '../platform/fairness/scheduler';
import type { HttpSettings } from '../platform/http/settings';
import { type GameEvents, GameFeed, type View, type Watcher } from './game-feed';
import type { Games } from './service';
import type { StoredGame } from './stored-game';

export interface StreamRequest {
  readonly first: StoredGame;
  readonly view: View;
  readonly lastEventId?: string;
}

/** Throws if the request's token has stopped working. */
type TokenCheck = (request: Request) => Promise<void>;

/** How long an event waits when its caller has too many bytes unsent already. */
const RETRY_MS = 250;
const RECONNECT_MS = 2_000;
const CLIENT_SHARE = 0.1;
/** A whole lab may watch from one address, but must leave room for everyone else. */
const ADDRESS_SHARE = 0.75;

/** The share of all streams that someone may hold. */
interface Portion {
  readonly holder: string;
  readonly share: number;
}

function sharesOf({ caller, ip = '' }: Request, gameId: string): Portion[] {
  if (caller) return [{ holder: caller.id, share: CLIENT_SHARE }];
  return [
    { holder: `${ip} ${gameId}`, share: CLIENT_SHARE },
    { holder: ip, share: ADDRESS_SHARE },
  ];
}

/**
 * One watcher's server-sent events. It holds no queue: news only marks it stale, and it takes the latest game
 * when its last event has been sent, so a slow watcher skips to the newest state.
 */
class EventStream implements Watcher {
  private isStale = false;
  /** From when it is scheduled until its event has been sent. */
  private isBusy = false;
  private sentVersion: number;

  constructor(
    private readonly request: Request,
    private readonly response: Response,
    private readonly feed: GameFeed,
    private readonly wanted: StreamRequest,
    private readonly checkToken: TokenCheck,
  ) {
    this.sentVersion = /^\d+$/.test(wanted.lastEventId ?? '') ? Number(wanted.lastEventId) : NaN;
  }

  start(): void {
    // With no blank line of its own, this joins the first event.
    this.response.write(`retry: ${RECONNECT_MS}\n`);
    // The game may have changed between its reading and the subscription.
    this.isStale = this.isBusy = true;
    this.send(this.wanted.first);
  }

  refresh(): void {
    this.isStale = true;
    if (this.isBusy || !this.isOpen) return;
    this.isBusy = true;
    // Each event is charged as a request of its own would be.
    schedule(new Account(this.request.account.share), () => void this.catchUp());
  }

  /** Keeps proxies from closing a quiet stream, and finds changes that came with no news. */
  heartbeat(): void {
    if (this.isOpen && this.response.writableLength === 0) this.response.write(': heartbeat\n\n');
    this.refresh();
  }

  end(): void {
    if (this.response.writableNeedDrain) this.response.destroy();
    else this.response.end();
  }

  private get isOpen(): boolean {
    return !this.response.writableEnded && !this.response.destroyed;
  }

  private async catchUp(): Promise<void> {
    this.isStale = false;
    try {
      await this.checkToken(this.request);
      const game = await resume(this.feed.latest());
      if (this.wanted.view.showsId && !maySee(this.request.caller, game.origin.owner)) this.end();
      else this.send(game);
    } catch (error) {
      const { log, id } = this.request;
      if (!(error instanceof Refusal)) {
        log.error({ requestId: id, err: error }, 'unexpected error in an event stream');
      }
      // A database that is away will be back, and the next heartbeat asks again. A deleted game or a revoked token will not.
      if (isUnavailable(error)) this.done();
      else this.end();
    }
  }

  private send(game: StoredGame): void {
    if (game.head.version === this.sentVersion || !this.isOpen) {
      this.done();
      return;
    }
    const event = this.feed.event(game, this.wanted.view);
    if (this.request.account.hold(event.length)) {
      this.sentVersion = game.head.version;
      this.response.write(event, () => this.done());
    } else {
      this.isStale = true;
      setTimeout(() => this.done(), RETRY_MS);
    }
  }

  private done(): void {
    this.request.account.release();
    this.isBusy = false;
    if (this.isStale) this.refresh();
  }
}

export class EventStreams {
  private readonly streams = new Set<EventStream>();
  private readonly feeds = new Map<string, GameFeed>();
  private readonly heldBy = new Counter<string>();

  constructor(
    private readonly games: Games,
    private readonly events: GameEvents,
    private readonly limits: HttpSettings,
    private readonly checkToken: TokenCheck,
  ) {}

  get count(): number {
    return this.streams.size;
  }

  open(request: Request, response: Response, wanted: StreamRequest): void {
    const { id: gameId, watchId } = wanted.first.origin;
    const shares = sharesOf(request, gameId);
    this.requireRoom(shares);
    if (response.closed) return;
    response.writeHead(200, {
      'Content-Type': 'text/event-stream; charset=utf-8',
      // Tells nginx not to buffer the stream.
      'X-Accel-Buffering': 'no',
    });
    if (request.method === 'HEAD') {
      response.end();
      return;
    }

    const feed =
      this.feeds.get(gameId) ??
      new GameFeed(gameId, () => this.games.watch(watchId), this.events, this.limits.heartbeatMs);
    const stream = new EventStream(request, response, feed, wanted, this.checkToken);
    const unsubscribe = request.caller && this.events.subscribe(ACCESS, () => stream.refresh());
    this.feeds.set(gameId, feed);
    feed.add(stream);
    this.streams.add(stream);
    for (const { holder } of shares) this.heldBy.add(holder, 1);
    response.on('close', () => {
      unsubscribe?.();
      if (feed.remove(stream)) this.feeds.delete(gameId);
      this.streams.delete(stream);
      for (const { holder } of shares) this.heldBy.add(holder, -1);
    });
    stream.start();
  }

  endAll(): void {
    for (const stream of this.streams) stream.end();
  }

  private requireRoom(shares: readonly Portion[]): void {
    const { maxStreams } = this.limits;
    const isFull = ({ holder, share }: Portion): boolean =>
      this.heldBy.get(holder) >= Math.ceil(share * maxStreams);
    if (this.count >= maxStreams || shares.some(isFull)) {
      throw unavailable('Too many event streams are open. Close one, or fetch the game instead.');
    }
  }
}
