import { Shares } from '../../../src/platform/fairness/shares';
import { RateLimits } from '../../../src/platform/http/rate-limits';
import { collectGarbage } from '../../../src/platform/memory';
import { scratchSqlite } from '../../support/databases';
import { enrol, move, newGame } from '../../support/sample-course';
import { serverForTest } from '../../support/server-for-test';
import { tally, times } from '../../support/waiting';

const RATE = 5;
const BURST = 2 * RATE;

// The limits' clock stands still unless a test moves it.
let now = 0;
beforeAll(() => jest.spyOn(performance, 'now').mockImplementation(() => now));
afterAll(() => jest.restoreAllMocks());

const limitedServer = async (settings = {}) =>
  serverForTest(await scratchSqlite(), { rateLimit: RATE, ...settings });

test("a flooding token gets 429 until Retry-After, and its address's other clients go on", async () => {
  const server = await limitedServer();
  const [flooder, polite] = (await enrol(server)).map(({ token }) => server.as(token));
  expect(tally(await times(50, () => flooder.get('/v1/me')))).toEqual({ 200: BURST, 429: 50 - BURST });
  await move(polite, await newGame(polite)).expect(200);
  await move(server.anonymous, await newGame(server.anonymous)).expect(200);
  await flooder.get('/readyz').expect(200);

  const { headers, body } = await flooder.get('/v1/me').expect(429);
  expect([body.code, headers['retry-after']]).toEqual(['rate-limited', '1']);
  now += 1000;
  expect(tally(await times(BURST, () => flooder.get('/v1/me')))).toEqual({ 200: RATE, 429: BURST - RATE });
});

test('each anonymous game has its own limit, and a refused move is not made', async () => {
  const { anonymous, staff } = await limitedServer();
  const [flooded, polite] = await times(2, () => newGame(anonymous));
  expect(tally(await times(50, () => move(anonymous, flooded, 'w')))).toEqual({
    200: BURST,
    429: 50 - BURST,
  });
  await move(anonymous, polite).expect(200);
  await anonymous.get(`/v1/watch/${flooded.watchId}`).expect(200).expect('ETag', `"${BURST}"`);
  await staff.get(`/v1/games/${flooded.id}`).expect(200);
});

test('one address has a ceiling, which refused requests and other addresses do not touch', () => {
  const limits = new RateLimits(RATE);
  const admitted = (count: number, clientOf) =>
    Array.from({ length: count }).filter((_, index) => {
      try {
        return limits.admit(clientOf(index));
      } catch {
        return false;
      }
    }).length;
  expect(admitted(2_000, () => ({ address: 'lab', gameId: 'flooded' }))).toBe(BURST);
  expect(admitted(2_000, (index) => ({ address: 'lab', gameId: `game ${index}` }))).toBe(99 * BURST);
  expect(admitted(1, () => ({ address: 'lab', memberId: 'student' }))).toBe(1);
  expect(admitted(1, () => ({ address: 'home', gameId: 'another' }))).toBe(1);
});

test.each([
  [0, 429],
  [['192.0.2.1'], 429],
  [1, 200],
  [['loopback'], 200],
])('with the trusted proxies %j, a second forwarded address gets %d', async (trustProxy, status) => {
  const { anonymous } = await limitedServer({ rateLimit: 1, trustProxy });
  const from = (addresses: string) =>
    anonymous.get('/v1/collections/starter').set('X-Forwarded-For', addresses);
  expect(tally(await times(21, () => from('198.51.100.1')))).toEqual({ 200: 20, 429: 1 });
  await from('198.51.100.2').expect(status);
  // Only the proxy's own entry counts, not what the client put before it.
  await from('198.51.100.3, 198.51.100.1').expect(429);
});

test('0 turns the limits off', async () => {
  const { staff } = await limitedServer({ rateLimit: 0 });
  const game = await newGame(staff);
  await move(staff, game, 'da'.repeat(2_500)).expect(200);
  expect(tally(await times(50, () => move(staff, game, 'w')))).toEqual({ 200: 50 });
});

test("a game's allowances do not keep the long URL that its id was cut from", () => {
  const [limits, shares] = [new RateLimits(200), new Shares(200)];
  const heapMb = () => (collectGarbage(), process.memoryUsage().heapUsed / 1024 / 1024);
  const before = heapMb();
  for (let count = 0; count < 5_000; count++) {
    const [gameId] = /^\w+/.exec(Buffer.from(`${count}`.padStart(22, 'a').padEnd(15_000, '?')).toString());
    limits.admit({ address: 'lab', gameId });
    shares.timeOfGame(gameId).spend(100);
  }
  // The URLs come to 70 MB.
  expect(heapMb() - before).toBeLessThan(20);
  expect(limits.admit({ address: 'lab', gameId: 'other' })).toHaveLength(2);
  expect(shares.timeOfGame('0'.padStart(22, 'a')).hasTime()).toBe(false);
});
