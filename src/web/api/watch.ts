import { fetchJson, hasStatus, path } from './client.js';
import type { WatchedGame } from './types.js';

export type Connection = 'live' | 'reconnecting' | 'gone';

interface Follower {
  onGame(game: WatchedGame): void;
  onConnection?(connection: Connection): void;
}

const REOPEN_MS = 3000;
const parseGame: (text: string) => WatchedGame = JSON.parse;

export function fetchWatched(watchId: string, signal: AbortSignal): Promise<WatchedGame> {
  return fetchJson({ path: path`v1/watch/${watchId}`, token: null }, signal);
}

/** Reports each new state of a game until `signal` aborts. */
export function follow(watchId: string, follower: Follower, signal: AbortSignal): void {
  let source: EventSource | undefined;

  // A browser has six connections for a server in all, so a hidden tab gives its own back.
  function connect(): void {
    source?.close();
    if (document.hidden || signal.aborted) return;
    const opened = new EventSource(path`v1/watch/${watchId}/events`);
    opened.onopen = () => follower.onConnection?.('live');
    opened.onmessage = ({ data }: MessageEvent<string>) => follower.onGame(parseGame(data));
    opened.onerror = () => {
      follower.onConnection?.('reconnecting');
      if (opened.readyState === EventSource.CLOSED) void recover();
    };
    source = opened;
  }

  /** An EventSource gives up at any error status, and does not say which. */
  async function recover(): Promise<void> {
    try {
      follower.onGame(await fetchWatched(watchId, signal));
    } catch (error) {
      if (hasStatus(error, 404)) {
        follower.onConnection?.('gone');
        return;
      }
    }
    setTimeout(connect, REOPEN_MS);
  }

  document.addEventListener('visibilitychange', connect, { signal });
  signal.addEventListener('abort', () => source?.close());
  connect();
}
