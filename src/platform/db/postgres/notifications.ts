import { randomUUID } from 'node:crypto';
import { setTimeout as sleep } from 'node:timers/promises';
import { Client, type ClientConfig } from 'pg';
import type { ChangeListener } from '../database';

const CHANNEL = 'gridref_games';
const GATHER_MS = 20;
const RECONNECT_MS = 500;
/** A notification holds under 8,000 bytes. */
const IDS_PER_NOTIFICATION = 300;
const MAX_UNSENT = 50_000;

/**
 * Passes the ids of changed games between replicas. They are sent in batches after their commits,
 * because a NOTIFY inside a transaction makes every commit in the database wait for the one before.
 */
export class ReplicaNotifications {
  private readonly replica = randomUUID();
  private readonly listeners: ChangeListener[] = [];
  private readonly unsent = new Set<string>();
  private readonly stop = new AbortController();
  private readonly listening: Promise<void>;
  private client?: Client;
  private timer?: NodeJS.Timeout;

  constructor(private readonly config: ClientConfig) {
    this.listening = this.keepListening();
  }

  add(listener: ChangeListener): void {
    this.listeners.push(listener);
  }

  announce(gameId: string): void {
    this.tell(gameId);
    if (this.unsent.size < MAX_UNSENT) this.unsent.add(gameId);
    this.timer ??= setTimeout(() => void this.send(), GATHER_MS);
  }

  async close(): Promise<void> {
    this.stop.abort();
    await this.send();
    await this.client?.end();
    await this.listening;
  }

  private tell(gameId: string): void {
    for (const listener of this.listeners) listener.changed(gameId);
  }

  /** News waits for a connection. If it is lost all the same, watchers find the change at their next heartbeat. */
  private async send(): Promise<void> {
    clearTimeout(this.timer);
    this.timer = undefined;
    const { client } = this;
    if (!client) return;
    const ids = [...this.unsent];
    this.unsent.clear();
    while (ids.length > 0) {
      const payload = [this.replica, ...ids.splice(0, IDS_PER_NOTIFICATION)].join(' ');
      // Ending a connection that has failed silently makes the loop below open another.
      await client.query('SELECT pg_notify($1, $2)', [CHANNEL, payload]).catch(() => client.end());
    }
  }

  private async keepListening(): Promise<void> {
    const { signal } = this.stop;
    while (!signal.aborted) {
      await this.listenUntilCutOff();
      await sleep(RECONNECT_MS, undefined, { signal }).catch(() => undefined);
    }
  }

  private async listenUntilCutOff(): Promise<void> {
    const client = new Client(this.config);
    const cutOff = new Promise<void>((resolve) => client.on('error', () => resolve()).on('end', resolve));
    client.on('notification', ({ payload = '' }) => {
      const [sender, ...ids] = payload.split(' ');
      if (sender !== this.replica) for (const id of ids) this.tell(id);
    });
    try {
      await client.connect();
      await client.query(`LISTEN ${CHANNEL}`);
      this.client = client;
      for (const listener of this.listeners) listener.missed();
      await this.send();
      if (!this.stop.signal.aborted) await cutOff;
    } catch {
      // Requests report an outage themselves; this only has to try again.
    }
    this.client = undefined;
    await client.end();
  }
}
