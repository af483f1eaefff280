import { get, getAll, hasStatus } from './client.js';
import { urlOf } from './request.js';
import type { Kind, Scene, WatchedGame } from './types.js';

export type Connection = 'live' | 'reconnecting' | 'gone';

interface GameListener {
  onGame(game: WatchedGame): void;
  onConnection?(connection: Connection): void;
}

const REOPEN_MS = 3000;
const parseGame: (text: string) => WatchedGame = JSON.parse;

/** The query that adds the scene to a game or a level. */
export const WITH_SCENE = { scene: true };

/** The scene of a game or a level that was asked for `WITH_SCENE`. */
export function sceneOf({ scene }: { readonly scene?: Scene }): Scene {
  if (!scene) throw new Error('The server sent no scene to draw. Reload the page.');
  return scene;
}

export function fetchKinds(signal: AbortSignal): Promise<Kind[]> {
  return getAll('/v1/kinds', { token: null, signal });
}

export async function fetchKindTitle(kind: string, signal: AbortSignal): Promise<string> {
  return (await fetchKinds(signal)).find((each) => each.kind === kind)?.title ?? kind;
}

export function fetchWatched(watchId: string, signal: AbortSignal): Promise<WatchedGame> {
  return get('/v1/watch/{watchId}', { path: { watchId }, query: WITH_SCENE, token: null, signal });
}

/** Reports each new state of a game until `signal` aborts. */
export function followGame(watchId: string, listener: GameListener, signal: AbortSignal): void {
  let source: EventSource | undefined;

  // A browser has six connections for a server in all, so a hidden tab gives its own back.
  function connect(): void {
    source?.close();
    if (document.hidden || signal.aborted) return;
    const opened = new EventSource(
      urlOf('/v1/watch/{watchId}/events', { path: { watchId }, query: WITH_SCENE }),
    );
    opened.onopen = () => listener.onConnection?.('live');
    opened.onmessage = ({ data }: MessageEvent<string>) => listener.onGame(parseGame(data));
    opened.onerror = () => {
      listener.onConnection?.('reconnecting');
      if (opened.readyState === EventSource.CLOSED) void recover();
    };
    source = opened;
  }

  /** An EventSource gives up at any error status, and does not say which. */
  async function recover(): Promise<void> {
    try {
      listener.onGame(await fetchWatched(watchId, signal));
    } catch (error) {
      if (hasStatus(error, 404)) {
        listener.onConnection?.('gone');
        return;
      }
    }
    setTimeout(connect, REOPEN_MS);
  }

  document.addEventListener('visibilitychange', connect, { signal });
  signal.addEventListener('abort', () => source?.close());
  connect();
}
