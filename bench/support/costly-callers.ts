// Callers that stay inside every limit on input, and try to take the whole server.
import { connect } from 'node:net';
import { setTimeout as sleep } from 'node:timers/promises';
import type { Caller } from './caller';
import { field } from './connection';
import { timed } from './figures';
import {
  HARD_SEARCH,
  LARGEST_FIELD,
  LARGEST_ROOM,
  LONGEST_CHASE,
  LONGEST_WALK,
  UNKNOWN_FIELDS,
} from './largest';
import { ROOM } from './load';

export interface Callers {
  readonly anonymous: Caller;
  readonly student: Caller;
  /** These two only check that they are still served. */
  readonly classmate: Caller;
  readonly staff: Caller;
}

/** Sets itself up, and gives what it then does. That says what came of it. */
type CostlyCaller = (callers: Callers) => Promise<() => Promise<string>>;

const SECONDS = 8;
const BATCH = JSON.stringify({ moves: LONGEST_WALK });

function times<T>(count: number, make: (index: number) => T): T[] {
  return Array.from({ length: count }, (_, index) => make(index));
}

/** Runs so many loops at once. None heeds Retry-After. */
async function repeat(loops: number, work: (loop: number) => Promise<unknown>, pauseMs = 5): Promise<void> {
  const until = performance.now() + 1000 * SECONDS;
  const loop = async (index: number): Promise<void> => {
    while (performance.now() < until) {
      await work(index);
      await sleep(pauseMs);
    }
  };
  await Promise.all(times(loops, loop));
}

async function newGames(
  caller: Caller,
  count: number,
  settings: object,
  kind = 'boxed-in',
): Promise<string[]> {
  const paths: string[] = [];
  while (paths.length < count) {
    paths.push(
      `/v1/games/${field(await caller.call('POST', `/v1/${kind}/games`, JSON.stringify(settings)), 'id')}`,
    );
  }
  return paths;
}

function flood(
  caller: Caller,
  loops: number,
  request: (loop: number) => Parameters<Caller['send']>,
): () => Promise<string> {
  return async () => {
    await repeat(loops, (loop) => caller.send(...request(loop)), 5 * loops);
    return caller.tally;
  };
}

export const COSTLY_CALLERS: Readonly<Record<string, CostlyCaller>> = {
  'floods one game from 64 connections': async ({ anonymous }) => {
    const [game] = await newGames(anonymous, 1, ROOM);
    return async () => {
      await repeat(64, () => anonymous.send('POST', `${game}/moves`, '{"moves":"dz"}'), 20);
      return anonymous.tally;
    };
  },

  'pipelines 1,000 GET /openapi.json on each of 4 connections, and never reads': ({ anonymous }) =>
    Promise.resolve(async () => {
      const requests = 'GET /openapi.json HTTP/1.1\r\nHost: localhost\r\n\r\n'.repeat(1_000);
      const address = { host: '127.0.0.1', port: anonymous.port, localAddress: anonymous.address };
      const sockets = times(4, () => connect(address).on('error', () => undefined));
      for (const socket of sockets) socket.pause().write(requests);
      await sleep(1000 * SECONDS);
      for (const socket of sockets) socket.destroy();
      return '';
    }),

  'sends 100,000-key batches to 80 games at once': async ({ anonymous }) => {
    const games = await newGames(anonymous, 80, ROOM);
    return flood(anonymous, 80, (loop) => ['POST', `${games[loop]}/moves`, BATCH]);
  },

  'lists 64 games of 256 × 256': async ({ student }) => {
    await newGames(student, 64, LARGEST_ROOM);
    return flood(student, 8, () => ['GET', '/v1/games?limit=64']);
  },

  'sends bodies of 90,000 unknown fields': ({ anonymous }) =>
    Promise.resolve(flood(anonymous, 8, () => ['POST', '/v1/chaser/games', UNKNOWN_FIELDS])),

  'asks for an early turn with 1,000 targets': async ({ anonymous }) => {
    const [game] = await newGames(anonymous, 1, LARGEST_FIELD, 'chaser');
    await anonymous.call('POST', `${game}/moves`, JSON.stringify({ moves: LONGEST_CHASE }));
    return flood(anonymous, 8, () => ['GET', `${game}/board?turn=350`]);
  },

  'opens 200 streams on a game of 256 × 256, and plays it': async ({ anonymous }) => {
    const [game] = await newGames(anonymous, 1, LARGEST_ROOM);
    return async () => {
      const streams = times(200, () =>
        anonymous.start('GET', `${game}/events`).on('response', (events) => events.resume()),
      );
      let moves = 0;
      await repeat(1, () => anonymous.send('POST', `${game}/moves`, `{"moves":"${'da'[moves++ % 2]}"}`), 100);
      for (const stream of streams) stream.destroy();
      return anonymous.tally;
    };
  },

  'creates a game and sends it a batch, again and again': ({ anonymous }) =>
    Promise.resolve(async () => {
      await repeat(1, async () => {
        const { status, body } = await anonymous.send('POST', '/v1/boxed-in/games', JSON.stringify(ROOM));
        if (status === 201) await anonymous.send('POST', `/v1/games/${field(body, 'id')}/moves`, BATCH);
      });
      return anonymous.tally;
    }),

  'asks for 140 large PNGs, and hangs up': async ({ anonymous, classmate, staff }) => {
    const [large] = await newGames(anonymous, 1, LARGEST_FIELD, 'chaser');
    const [small] = await newGames(classmate, 1, ROOM);
    return async () => {
      const requests = times(140, () => anonymous.start('GET', `${large}/board?format=png`));
      await sleep(2_000);
      for (const request of requests) request.destroy();
      const ms = await timed(() => classmate.call('GET', `${small}/board?format=png`));
      await staff.call('POST', '/v1/collections', '#####\n#@$.#\n#####');
      return `a classmate's picture took ${Math.round(ms)} ms`;
    };
  },

  'asks for the leaderboard of 10,000 students': ({ student }) =>
    Promise.resolve(flood(student, 8, () => ['GET', '/v1/assignments/lab/leaderboard?limit=1000'])),

  'fills the quota with anonymous games': ({ anonymous, classmate }) =>
    Promise.resolve(async () => {
      await repeat(8, () => anonymous.send('POST', '/v1/boxed-in/games', JSON.stringify(ROOM)));
      await newGames(classmate, 1, ROOM);
      return anonymous.tally;
    }),

  "fills the solver's queue": ({ anonymous, classmate }) =>
    Promise.resolve(async () => {
      const searches = times(40, () =>
        anonymous.start('POST', '/v1/boxed-in/solve', JSON.stringify(HARD_SEARCH)),
      );
      await sleep(500 * SECONDS);
      const ms = await timed(() => classmate.call('POST', '/v1/boxed-in/solve', JSON.stringify(ROOM)));
      for (const search of searches) search.destroy();
      return `a classmate's search took ${Math.round(ms)} ms`;
    }),
};
