import type { Request, Response } from 'express';
import { ACCESS } from '../platform/caller';
import { isUnavailable, Refusal, unavailable } from '../platform/errors';
import type { HttpSettings } from '../platform/http/settings';
import type { GameEvents } from './events';
import type { StoredGame } from './stored-game';

/** One game as one watcher may see it. */
export interface Feed {
  readonly first: StoredGame;
  reload(): Promise<StoredGame>;
  present(game: StoredGame): object;
}

const RECONNECT_MS = 2_000;
const CLIENT_SHARE = 0.1;
/** A whole lab may watch from one address, but must leave room for everyone else. */
const ADDRESS_SHARE = 0.75;

/** The share of all streams that someone may hold. */
interface Share {
  readonly holder: string;
  readonly share: number;
}

function sharesOf({ caller, ip = '' }: Request, gameId: string): Share[] {
  if (caller) return [{ holder: caller.id, share: CLIENT_SHARE }];
  return [
    { holder: `${ip} ${gameId}`, share: CLIENT_SHARE },
    { holder: ip, share: ADDRESS_SHARE },
  ];
}

/**
 * One watcher's server-sent events. It holds no queue: news only marks it stale, and it reads the game
 * afresh when the socket has room, so a slow watcher skips to the newest state.
 */
class EventStream {
  private isStale = false;
  private isReading = false;

  constructor(
    private readonly response: Response,
    private readonly feed: Feed,
    private sentVersion: number,
    private readonly onBug: (error: unknown) => void,
  ) {
    response.on('drain', () => void this.catchUp());
  }

  send(game: StoredGame): void {
    const { version } = game.head;
    if (version === this.sentVersion || this.response.writableEnded) return;
    this.sentVersion = version;
    this.response.write(`id: ${version}\ndata: ${JSON.stringify(this.feed.present(game))}\n\n`);
  }

  refresh(): void {
    this.isStale = true;
    void this.catchUp();
  }

  /** Keeps proxies from closing a quiet stream, and finds changes that came with no news. */
  heartbeat(): void {
    if (this.hasRoom) this.response.write(': heartbeat\n\n');
    this.refresh();
  }

  end(): void {
    if (this.hasRoom) this.response.end();
    else this.response.destroy();
  }

  private get hasRoom(): boolean {
    return !this.response.writableNeedDrain && !this.response.writableEnded && !this.response.destroyed;
  }

  private async catchUp(): Promise<void> {
    if (this.isReading) return;
    this.isReading = true;
    try {
      while (this.isStale && this.hasRoom) {
        this.isStale = false;
        this.send(await this.feed.reload());
      }
    } catch (error) {
      if (!(error instanceof Refusal)) this.onBug(error);
      // A database that is away will be back, and the next heartbeat asks again. A deleted game or a revoked token will not.
      if (!isUnavailable(error)) this.end();
    } finally {
      this.isReading = false;
    }
  }
}

export class EventStreams {
  private readonly streams = new Set<EventStream>();
  private readonly heldBy = new Map<string, number>();

  constructor(
    private readonly events: GameEvents,
    private readonly limits: HttpSettings,
  ) {}

  get count(): number {
    return this.streams.size;
  }

  open(request: Request, response: Response, feed: Feed, lastEventId: string | undefined): void {
    const gameId = feed.first.origin.id;
    const shares = sharesOf(request, gameId);
    this.requireRoom(shares);
    if (response.closed) return;
    response.writeHead(200, {
      'Content-Type': 'text/event-stream; charset=utf-8',
      'X-Accel-Buffering': 'no',
    });
    if (request.method === 'HEAD') {
      response.end();
      return;
    }

    const seen = /^\d+$/.test(lastEventId ?? '') ? Number(lastEventId) : NaN;
    const stream = new EventStream(response, feed, seen, (err) => {
      request.context.log.error({ requestId: request.id, err }, 'unexpected error in an event stream');
    });
    const topics = request.caller ? [gameId, ACCESS] : [gameId];
    const subscriptions = topics.map((topic) => this.events.subscribe(topic, () => stream.refresh()));
    const timer = setInterval(() => stream.heartbeat(), this.limits.heartbeatMs);
    this.streams.add(stream);
    this.hold(shares, 1);
    response.on('close', () => {
      clearInterval(timer);
      for (const unsubscribe of subscriptions) unsubscribe();
      this.streams.delete(stream);
      this.hold(shares, -1);
    });

    // With no blank line of its own, this joins the first event.
    response.write(`retry: ${RECONNECT_MS}\n`);
    stream.send(feed.first);
    // The game may have changed between its reading and the subscription.
    stream.refresh();
  }

  endAll(): void {
    for (const stream of this.streams) stream.end();
  }

  private requireRoom(shares: readonly Share[]): void {
    const { maxStreams } = this.limits;
    const isFull = ({ holder, share }: Share): boolean =>
      (this.heldBy.get(holder) ?? 0) >= Math.ceil(share * maxStreams);
    if (this.count >= maxStreams || shares.some(isFull)) {
      throw unavailable('Too many event streams are open. Close one, or fetch the game instead.');
    }
  }

  private hold(shares: readonly Share[], change: number): void {
    for (const { holder } of shares) {
      const held = (this.heldBy.get(holder) ?? 0) + change;
      if (held === 0) this.heldBy.delete(holder);
      else this.heldBy.set(holder, held);
    }
  }
}
