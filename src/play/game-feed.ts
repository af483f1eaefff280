import type { ChangeListener } from '../platform/db/database';
import type { StoredGame } from './stored-game';
import { presentGame, presentWatched } from './wire';

/** Tells watchers that a game has changed, and leaves them to read it. */
export class GameEvents implements ChangeListener {
  private readonly watchers = new Map<string, Set<() => void>>();

  /** Returns the function that ends the subscription. */
  subscribe(gameId: string, watcher: () => void): () => void {
    const watchers = this.watchers.get(gameId) ?? new Set();
    this.watchers.set(gameId, watchers.add(watcher));
    return () => {
      watchers.delete(watcher);
      if (watchers.size === 0) this.watchers.delete(gameId);
    };
  }

  changed(gameId: string): void {
    this.watchers.get(gameId)?.forEach((watcher) => watcher());
  }

  missed(): void {
    for (const gameId of this.watchers.keys()) this.changed(gameId);
  }
}

/** The form in which a stream shows its game. */
export interface View {
  /** Whether it was opened by the game's id, and not its watch id. */
  readonly showsId: boolean;
  readonly withScene: boolean;
}

export interface Watcher {
  /** The game may have changed. */
  refresh(): void;
  heartbeat(): void;
}

/** What the streams of one game share: each version is read once, and encoded once for each view. */
export class GameFeed {
  private readonly watchers = new Set<Watcher>();
  private readonly unsubscribe: () => void;
  private readonly timer: NodeJS.Timeout;
  private reading?: Promise<StoredGame>;
  private encoded = { version: NaN, byView: new Map<string, Buffer>() };

  constructor(
    id: string,
    private readonly read: () => Promise<StoredGame>,
    events: GameEvents,
    heartbeatMs: number,
  ) {
    this.unsubscribe = events.subscribe(id, () => this.tell((watcher) => watcher.refresh()));
    this.timer = setInterval(() => this.tell((watcher) => watcher.heartbeat()), heartbeatMs);
  }

  add(watcher: Watcher): void {
    // The newcomer may have read a later version than the others know of.
    this.reading = undefined;
    this.watchers.add(watcher);
  }

  /** Says whether that was the last, in which case this is closed. */
  remove(watcher: Watcher): boolean {
    this.watchers.delete(watcher);
    if (this.watchers.size > 0) return false;
    this.unsubscribe();
    clearInterval(this.timer);
    return true;
  }

  /** The game as of the last news of it. */
  latest(): Promise<StoredGame> {
    return (this.reading ??= this.read());
  }

  event(game: StoredGame, { showsId, withScene }: View): Buffer {
    const { version } = game.head;
    if (version !== this.encoded.version) this.encoded = { version, byView: new Map() };
    const view = `${showsId} ${withScene}`;
    let event = this.encoded.byView.get(view);
    if (!event) {
      const data = JSON.stringify((showsId ? presentGame : presentWatched)(game, withScene));
      this.encoded.byView.set(view, (event = Buffer.from(`id: ${version}\ndata: ${data}\n\n`)));
    }
    return event;
  }

  private tell(news: (watcher: Watcher) => void): void {
    this.reading = undefined;
    this.watchers.forEach(news);
  }
}
