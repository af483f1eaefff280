import type { ChangeListener } from '../platform/db/database';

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
