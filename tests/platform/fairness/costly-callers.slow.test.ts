import { Account } from '../../../src/platform/fairness/account';
import { Allowance } from '../../../src/platform/fairness/allowance';
import { scratchSqlite } from '../../support/databases';
import { enrol, move, newGame } from '../../support/sample-course';
import { serverForTest } from '../../support/server-for-test';
import { times } from '../../support/waiting';

const LARGEST_ROOM = { rows: 256, cols: 256, layout: '500030002'.padEnd(256 * 256, '0') };

// No allowance refills, or a busy machine would earn it back as fast as the tests could spend it.
beforeEach(() => void jest.spyOn(Allowance.prototype, 'refill').mockReturnValue());
afterEach(() => jest.restoreAllMocks());

const limitedServer = async (settings = {}) =>
  serverForTest(await scratchSqlite(), { rateLimit: 200, ...settings });

/** Sends a few requests at a time until one gets a 429 that gives this cause. */
async function untilRefused(
  cause: RegExp,
  send: (index: number) => PromiseLike<{ status: number; body; headers }>,
) {
  for (let round = 0; round < 500; round++) {
    const refused = (await times(8, send)).find(
      ({ status, body }) => status === 429 && cause.test(body.detail),
    );
    if (refused) return refused;
  }
  throw new Error('Nothing was refused.');
}

test('a token that uses too much time is refused, and others are not', async () => {
  const server = await limitedServer();
  const [costly, polite] = (await enrol(server)).map(({ token }) => server.as(token));
  const games = await times(8, () => newGame(costly));
  const { headers, body } = await untilRefused(/server's time/, (index) =>
    move(costly, games[index], 'dz'.repeat(50_000)),
  );
  expect(body.code).toBe('rate-limited');
  expect(Number(headers['retry-after'])).toBeLessThanOrEqual(10);
  await move(polite, await newGame(polite)).expect(200);
  await move(server.anonymous, await newGame(server.anonymous)).expect(200);
});

test("refused work is charged too, and the address's other games go on", async () => {
  const { anonymous } = await limitedServer();
  const game = await newGame(anonymous);
  const text = JSON.stringify({ board: Array(500_000).fill(0) });
  await anonymous.post('/v1/chaser/games', text).expect(422);
  await untilRefused(/server's time/, () => anonymous.post('/v1/chaser/games', text));
  await move(anonymous, game).expect(200);
  await anonymous.get('/openapi.json').expect(200);
});

test('a caller that stores too much is refused, stores nothing more, and can still make plain moves', async () => {
  const { staff, anonymous, services } = await limitedServer();
  const game = await newGame(staff);
  // Otherwise its time could run out before its storage does.
  jest.spyOn(Account.prototype, 'chargeTime').mockReturnValue();
  let stored = 1;
  await untilRefused(/storing/, async () => {
    const answer = await staff.post('/v1/boxed-in/games', LARGEST_ROOM);
    if (answer.status === 201) stored++;
    return answer;
  });
  expect((await services.store.games.countPractice(null)).total).toBe(stored);
  expect((await move(staff, game, 'da'.repeat(50_000)).expect(429)).body.detail).toContain(
    'Nothing was stored',
  );
  await move(staff, game).expect(200).expect('ETag', '"1"');
  await anonymous.post('/v1/boxed-in/games', LARGEST_ROOM).expect(201);
});
