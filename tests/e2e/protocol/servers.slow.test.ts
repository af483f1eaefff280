import { once } from 'node:events';
import { createServer, request } from 'node:http';
import type { AddressInfo } from 'node:net';
import { startDrill } from '../../play/drills/support';
import { gridref } from '../../support/cli';
import { DRILLS, enrol, setAssignment } from '../../support/course';
import { onEachDatabase, scratchSqlite } from '../../support/databases';
import { DrillClient, failedDrills } from '../../support/drill-client';
import { serverForTest } from '../../support/server-for-test';
import { spawnServer } from '../../support/server-process';

const WITH_FAULTS = ['unavailable', 'rate-limited', 'lost-answer', 'conflict'];
const FAULTS = [
  'closed-after-storing',
  'closed-before-storing',
  'partner-moved',
  'rate-limited',
  'unavailable',
  'unavailable',
  'unavailable',
];

/** A right client's attempt, and the log of all its games. */
async function sit(server, url: () => string | Promise<string>, drills = WITH_FAULTS, pause?) {
  const student = await enrol(server);
  const lab = await setAssignment(server, { tasks: [{ ...DRILLS, drills }] });
  const attempt = await new DrillClient(url, student.token, undefined, pause).sit(lab);
  pause?.(1); // to refill the rate limit
  const log = [];
  for (const { gameId } of attempt.games) {
    const headers = { Authorization: `Bearer ${student.token}` };
    log.push(
      ...(await (await fetch(`${await url()}/v1/games/${gameId}/requests`, { headers })).json()).items,
    );
  }
  return {
    student,
    lab,
    failed: failedDrills(attempt),
    log,
    faults: log.flatMap(({ fault }) => fault ?? []).sort(),
  };
}

/** Stops the clock that refills rate limits, and gives the function that moves it on by so many seconds. */
function stopRateClock() {
  let now = performance.now();
  jest.spyOn(performance, 'now').mockImplementation(() => now);
  return (seconds: number) => void (now += 1000 * seconds);
}

afterEach(() => jest.restoreAllMocks());

onEachDatabase('drills', (newDatabase) => {
  test('have each fault once on two replicas that take turns', async () => {
    const database = await newDatabase();
    const replicas = [await serverForTest(database), await serverForTest(database)];
    let requests = 0;
    expect(await sit(replicas[0], () => replicas[requests++ % 2].url)).toMatchObject({
      failed: [],
      faults: FAULTS,
    });
  });
});

test('a server that is killed between two 503s gives just the rest of them', async () => {
  let server = await spawnServer(await scratchSqlite());
  const first = server;
  const url = async () => {
    if (server === first && first.output().includes('"drillFault"')) {
      await first.stop('SIGKILL');
      server = await spawnServer(first.database);
    }
    return server.url;
  };
  expect(await sit(first, url, ['unavailable'])).toMatchObject({ failed: [], faults: FAULTS.slice(-3) });
  expect(server).not.toBe(first);
  await server.stop();
});

test('faults raise no alarm in the log or the metrics, and assignment review shows them', async () => {
  const server = await spawnServer(await scratchSqlite());
  const { student, lab, faults } = await sit(server, () => server.url);
  expect(faults).toEqual(FAULTS);
  const metrics = await (await fetch(`${server.url}/metrics`)).text();
  expect(metrics).toMatch(/_count\{.*status="drill"\} 7\n/);
  // The one refusal is the client's own repeat of the move that was stored.
  expect(metrics.match(/(?<=_count\{.*)status="[45].*/g)).toEqual(['status="412"} 1']);
  await server.stop();
  expect(server.output().match(/"drillFault"/g)).toHaveLength(7);
  expect(server.output()).not.toMatch(/"status":(?!412)[45]|"level":("warn"|"error"|[45]0)/);

  const { stdout } = await gridref(['assignment', 'review', lab, student.email, '--db', server.database]);
  expect(stdout).toMatch(/Game 2 \(rate-limited, won\)[^]*429 rate-limited, Retry-After: 2/);
  expect(stdout).not.toContain(student.token);
});

test('real 429s cost no drill', async () => {
  const server = await serverForTest(await scratchSqlite(), { rateLimit: 12 });
  const { failed, log } = await sit(server, () => server.url, ['plain', 'economy'], stopRateClock());
  expect(log.filter(({ status }) => status === 429).length).toBeGreaterThan(0);
  expect(failed).toEqual([]);
});

test('faults spend none of the rate limit', async () => {
  const unlimited = await serverForTest(await scratchSqlite());
  const { student, turns, move, play } = await startDrill(unlimited, 'unavailable');
  await play(0, turns[0]);
  stopRateClock();
  // This one allows a burst of only two requests.
  const limited = (await serverForTest(unlimited.database, { rateLimit: 1 })).as(student.token);
  for (const status of [503, 503, 503, 200]) await move(turns[0], limited).expect(status);
});

test.each([
  ['lost-answer', 'close'],
  ['plain', 'keep-alive'],
])('in %s, the answers say Connection: %s', async (drill, connection) => {
  const { student, path, move } = await startDrill(await serverForTest(await scratchSqlite()), drill);
  for (const send of [() => student.get(`${path}/route`), () => move(0)]) {
    await send().set('Connection', 'keep-alive').expect('Connection', connection);
  }
});

test.each([
  { trustProxy: 0, closed: 2 },
  { trustProxy: 1, closed: 0 },
])(
  'behind a proxy, a lost answer is a 502, and the proxy sees no failure if it is trusted: %j',
  async ({ trustProxy, closed }) => {
    const server = await serverForTest(await scratchSqlite(), { trustProxy });
    const seen = { closed: 0, badGateway: 0 };
    const proxy = createServer((incoming, outgoing) => {
      const headers = { ...incoming.headers, 'x-forwarded-for': '127.0.0.1' };
      const upstream = request(server.url + incoming.url, { method: incoming.method, headers }, (answer) =>
        answer.pipe(outgoing.writeHead(answer.statusCode, answer.headers)),
      );
      upstream.on('error', () => {
        seen.closed++;
        outgoing.writeHead(502).end();
      });
      outgoing.on('finish', () => (seen.badGateway += Number(outgoing.statusCode === 502)));
      incoming.pipe(upstream);
    });
    await once(proxy.listen(0, '127.0.0.1'), 'listening');
    const url = `http://127.0.0.1:${(proxy.address() as AddressInfo).port}`;
    const result = await sit(server, () => url, ['lost-answer']).finally(() => proxy.close());
    expect(result).toMatchObject({ failed: [], faults: FAULTS.slice(0, 2) });
    expect(seen).toEqual({ closed, badGateway: 2 });
  },
);
