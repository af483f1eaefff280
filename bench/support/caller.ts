import { once } from 'node:events';
import { Agent, type ClientRequest, type IncomingMessage, request } from 'node:http';
import { setTimeout as sleep } from 'node:timers/promises';
import type { Answer } from './connection';

/** Only the start of an answer is kept, which is where its ids are. */
const KEPT_BYTES = 4_096;

/** A client with as many connections as it has requests, and with its own loopback address. */
export class Caller {
  private readonly agent: Agent;
  private readonly counts = new Map<number, number>();

  constructor(
    readonly port: number,
    readonly address: string,
    private readonly token?: string,
  ) {
    this.agent = new Agent({ keepAlive: true, localAddress: address });
  }

  /** Its answers so far, by status. */
  get tally(): string {
    return [...this.counts].map(([status, count]) => `${count} × ${status}`).join(', ');
  }

  /** Sends a request, and leaves its answer to whoever wants it. */
  start(method: string, path: string, body?: string): ClientRequest {
    const headers = this.token ? { Authorization: `Bearer ${this.token}` } : {};
    return request({ host: '127.0.0.1', port: this.port, agent: this.agent, method, path, headers })
      .on('error', () => undefined)
      .end(body);
  }

  async send(method: string, path: string, body?: string): Promise<Answer> {
    const answer = await this.exchange(method, path, body);
    this.counts.set(answer.status, (this.counts.get(answer.status) ?? 0) + 1);
    return answer;
  }

  /** For setting up: it waits out the limits, must succeed, and is not counted. */
  async call(method: string, path: string, body?: string): Promise<string> {
    const answer = await this.exchange(method, path, body);
    if (answer.status < 300) return answer.body;
    if (answer.status !== 429) throw new Error(`${method} ${path}: ${answer.status} ${answer.body}`);
    await sleep(1_000);
    return this.call(method, path, body);
  }

  private async exchange(method: string, path: string, body?: string): Promise<Answer> {
    const response = await new Promise<IncomingMessage>((resolve, reject) => {
      this.start(method, path, body).on('response', resolve).on('error', reject);
    });
    let start = '';
    response.on('data', (chunk: Buffer) => {
      if (start.length < KEPT_BYTES) start += chunk.toString('latin1', 0, KEPT_BYTES);
    });
    await once(response, 'end');
    return { status: response.statusCode ?? 0, body: start };
  }
}
