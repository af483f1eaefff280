import { randomUUID } from 'node:crypto';
import { Agent, type IncomingHttpHeaders, request } from 'node:http';
import { setTimeout as sleep } from 'node:timers/promises';

// A client for the drills that is right but for at most one bad habit. The benchmark uses it too, so it has types.

/** Each bad habit, the one drill that it must lose, and what the feedback must say. */
export const HABITS = {
  'sends a wrong key': ['plain', /Key 2 was \w again, but the route has \w there/],
  'reads one page': ['paging', /stopped reading the route at a short page/],
  'stops at an empty page': ['paging', /stopped reading the route at an empty page/],
  'reads before every move': ['economy', /You sent \d+ requests beyond one for each key/],
  'sends a malformed body': ['economy', /400 malformed-request.* was refused/],
  'sends a stale If-Match': ['economy', /412 stale-version.* was refused/],
  'tries only three times': ['unavailable', /gave up after 3 answers of 503/],
  'goes on after a 503': ['unavailable', /went on to another key after a 503/],
  'ignores Retry-After': ['rate-limited', /said Retry-After: 2, but your next request came after/],
  'reads while it waits': ['rate-limited', /GET the game.*said Retry-After: 2/],
  'repeats with no guard': ['lost-answer', /sent it again with no Idempotency-Key, and it was played twice/],
  'repeats with a new key': [
    'lost-answer',
    /sent it again with a new Idempotency-Key, and it was played twice/,
  ],
  'takes a lost answer for stored': ['lost-answer', /took a lost answer for a stored move/],
  'sends no If-Match': ['conflict', /had no If-Match with a version, so the key was played twice/],
  'repeats its key after a 412': ['conflict', /After the 412 you sent the same key again/],
} as const;

export type Habit = keyof typeof HABITS;

export interface Attempt {
  id: string;
  score: number;
  games: { gameId: string; drill: string }[];
  tasks: { feedback: string; drills: { id: string; passed: boolean }[] }[];
}

/** The fields that it reads of a game, a page and an attempt. */
interface Body extends Attempt {
  turn: number;
  version: number;
  items: string[];
  next: string | null;
}

interface Answer {
  /** 0 if the connection was closed. */
  status: number;
  headers: IncomingHttpHeaders;
  body: Body;
}

type Headers = Record<string, string>;

const MAX_TRIES = 100;

export class DrillClient {
  private readonly agent = new Agent({ keepAlive: true });

  /** `url` is asked before each request, so that a test can change the server. */
  constructor(
    private readonly url: () => string | Promise<string>,
    private readonly token: string,
    private readonly habit?: Habit,
    private readonly pause: (seconds: number) => Promise<void> | void = (seconds) => sleep(1000 * seconds),
  ) {}

  /** One whole attempt. */
  async sit(assignment: string, practice = false): Promise<Attempt> {
    const started = await this.call(
      'POST',
      `/v1/assignments/${assignment}/attempts`,
      JSON.stringify({ practice }),
    );
    for (const { gameId, drill } of started.games) await this.play(`/v1/games/${gameId}`, drill);
    const finished = await this.call('POST', `/v1/attempts/${started.id}/finish`);
    this.agent.destroy();
    return finished;
  }

  private async play(path: string, drill?: string): Promise<void> {
    const route = await this.readRoute(path);
    if (this.habit === 'sends a wrong key' && drill === 'plain') route[1] = route[0];
    if (this.habit === 'sends a malformed body') await this.send('POST', `${path}/moves`, '{moves: d}');
    if (this.habit === 'sends a stale If-Match') await this.move(path, route[0], { 'If-Match': '"99"' });

    // If-Match is guard enough, but a client that is bad at it needs keys to get over a lost answer.
    const sendsKeys = this.habit !== undefined && HABITS[this.habit][0] === 'conflict';
    let version: number | undefined = 0;
    for (let turn = 0; turn < route.length; turn++) {
      if (this.habit === 'reads before every move') await this.call('GET', path);
      const headers: Headers = sendsKeys ? { 'Idempotency-Key': randomUUID() } : {};
      if (version !== undefined && this.habit !== 'sends no If-Match') headers['If-Match'] = `"${version}"`;
      const answer = await this.move(path, route[turn], headers);
      version = answer.status === 200 ? answer.body.version : undefined;
      if (answer.status === 412) {
        const game = await this.call('GET', path);
        version = game.version;
        turn = (this.habit === 'repeats its key after a 412' ? turn : game.turn) - 1;
      } else if (
        answer.status === 409 ||
        (answer.status === 503 && this.habit === 'tries only three times')
      ) {
        return;
      }
    }
  }

  private async readRoute(path: string): Promise<string[]> {
    const route: string[] = [];
    for (let query = ''; ;) {
      const { items, next } = await this.call('GET', `${path}/route${query}`);
      route.push(...items);
      const stops =
        this.habit === 'reads one page' || (this.habit === 'stops at an empty page' && items.length === 0);
      if (next === null || stops) return route;
      query = `?cursor=${next}`;
    }
  }

  private async move(path: string, moves: string, first: Headers): Promise<Answer> {
    let headers = first;
    for (let tries = 1; tries <= MAX_TRIES; tries++) {
      const answer = await this.send('POST', `${path}/moves`, JSON.stringify({ moves }), headers);
      if (answer.status === 0 || answer.status === 502) {
        if (this.habit === 'takes a lost answer for stored') return answer;
        if (this.habit === 'repeats with no guard') headers = {};
        if (this.habit === 'repeats with a new key') headers = { 'Idempotency-Key': randomUUID() };
      } else if (answer.status === 503) {
        if (
          this.habit === 'goes on after a 503' ||
          (this.habit === 'tries only three times' && tries === 3)
        ) {
          return answer;
        }
        await this.wait(answer);
      } else if (answer.status === 429) {
        if (this.habit === 'reads while it waits') await this.send('GET', path);
        if (this.habit !== 'ignores Retry-After') await this.wait(answer);
      } else if (answer.status !== 408) {
        return answer;
      }
    }
    throw new Error(`A move in ${path} kept failing.`);
  }

  /** A request that must succeed. */
  private async call(method: string, path: string, body?: string): Promise<Body> {
    for (;;) {
      const answer = await this.send(method, path, body);
      if (answer.status === 200 || answer.status === 201) return answer.body;
      if (answer.status !== 429 && answer.status !== 503) {
        throw new Error(`${method} ${path}: ${answer.status}`);
      }
      await this.wait(answer);
    }
  }

  private async wait({ headers }: Answer): Promise<void> {
    await this.pause(Number(headers['retry-after']));
  }

  private async send(method: string, path: string, body = '', extra: Headers = {}): Promise<Answer> {
    const url = (await this.url()) + path;
    const options = {
      method,
      agent: this.agent,
      headers: { Authorization: `Bearer ${this.token}`, ...extra },
    };
    return new Promise((resolve) => {
      const answer = (status: number, headers: IncomingHttpHeaders, text: string): void =>
        resolve({ status, headers, body: JSON.parse(text.startsWith('{') ? text : '{}') });
      request(url, options, (response) => {
        let text = '';
        response.setEncoding('utf8').on('data', (chunk: string) => (text += chunk));
        response.on('end', () => answer(response.statusCode ?? 0, response.headers, text));
      })
        .on('error', () => answer(0, {}, ''))
        .end(body);
    });
  }
}

export function failedDrills({ tasks }: Attempt): string[] {
  return tasks.flatMap(({ drills }) => drills.filter(({ passed }) => !passed).map(({ id }) => id));
}

/** The feedback on one line, since a sentence may be wrapped anywhere. */
export function feedbackOf({ tasks }: Attempt): string {
  return tasks[0].feedback.replace(/\s+/g, ' ');
}
