import { Agent, request } from 'node:http';
import { json } from 'node:stream/consumers';
import { setTimeout as sleep } from 'node:timers/promises';
import type { Api } from '../../support/api';
import { enrol, setAssignment, start } from '../../support/course';
import { move } from '../../support/sample-course';
import type { TestServer } from '../../support/server';
import { eventually, times } from '../../support/waiting';

const BOTS = 8;
/** Too big to be won by wandering. */
const FIELD = { rows: 30, cols: 30, obstacles: 20, targets: 60, energy: 1_000_000 };
const ROUTE = 'wdsawwddssaadwas';

const agent = new Agent({ keepAlive: true });
let isOver = false;
afterAll(() => {
  isOver = true;
  agent.destroy();
});

async function deal(api: Api, seed: number) {
  return (await api.post('/v1/chaser/games', { ...FIELD, seed }).expect(201)).body;
}

/** Undefined if the connection failed, in which case the move may or may not have been made. */
function post(url: string, key: string, moves: string, token?: string) {
  const headers = { 'Idempotency-Key': key, ...(token && { Authorization: `Bearer ${token}` }) };
  return new Promise<{ status?: number; body } | undefined>((resolve) => {
    request(url, { method: 'POST', agent, headers }, (response) => {
      json(response).then(
        (body) => resolve({ status: response.statusCode, body }),
        () => resolve(undefined),
      );
    })
      .on('error', () => resolve(undefined))
      .end(JSON.stringify({ moves }));
  });
}

/** Students in counted attempts, at a room where their route pushes no box and is never blocked. */
export async function enrolBots(server: TestServer) {
  const layout = `${'032'.padEnd(210, '0')}5`.padEnd(400, '0');
  const tasks = [{ id: 'walk', type: 'solve', points: 1, rows: 20, cols: 20, layout }];
  const id = await setAssignment(server, { tasks, timeLimitSeconds: 86_400 });
  return times(BOTS, async () => {
    const student = await enrol(server);
    return { seed: 0, id: (await start(student, id)).games[0].gameId, line: '', token: student.token };
  });
}

/** Clients in tight loops, which send each move again, with its key, until it is acknowledged. */
export async function startBots(api: Api, pickUrl: () => string, students = []) {
  const anonymous = await times(BOTS, async (seed) => ({ seed, id: (await deal(api, seed)).id, line: '' }));
  const bots = [...anonymous, ...students];
  const faults: string[] = [];
  let isStopping = false;
  let retries = 0;

  const sendNext = async (bot: (typeof bots)[number]) => {
    const version = bot.line.length + 1;
    const key = ROUTE[(bot.seed + version) % ROUTE.length];
    while (!isOver) {
      const answer = await post(`${pickUrl()}/v1/games/${bot.id}/moves`, `move-${version}`, key, bot.token);
      if (answer && answer.status !== 503) {
        if (answer.body.version !== version) faults.push(`move ${version}: ${JSON.stringify(answer)}`);
        bot.line += key;
        return;
      }
      retries++;
      await sleep(50);
    }
  };
  const playing = bots.map(async (bot) => {
    while (!isStopping && !isOver) await sendNext(bot);
  });

  return {
    bots,
    retries: () => retries,

    /** Waits until each bot has had `count` more moves acknowledged. */
    async play(count: number) {
      const goals = bots.map(({ line }) => line.length + count);
      await eventually(() => expect(bots.every(({ line }, index) => line.length >= goals[index])).toBe(true));
      expect(faults).toEqual([]);
    },

    /** Each game must hold just the acknowledged moves, and go on as one that was played in a single request. */
    async stopAndVerify(reader: Api) {
      isStopping = true;
      await Promise.all(playing);
      expect(faults).toEqual([]);
      for (const { id, line, token } of bots) {
        const moves = reader.get(`/v1/games/${id}/moves`);
        expect((await (token ? moves.auth(token, { type: 'bearer' }) : moves)).text).toBe(line);
      }
      for (const bot of anonymous) {
        const twin = await deal(reader, bot.seed);
        for (const keys of bot.line.match(/.{1,10000}/g)) await move(reader, twin, keys).expect(200);
        const { board, chaser, turn, outcomes } = (await move(reader, twin, ROUTE).expect(200)).body;
        const { body } = await move(reader, bot, ROUTE).expect(200);
        expect(body).toMatchObject({ board, chaser, turn, outcomes, version: bot.line.length + 1 });
      }
    },
  };
}
