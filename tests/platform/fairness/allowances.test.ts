import { Account } from '../../../src/platform/fairness/account';
import { RateLimited } from '../../../src/platform/fairness/allowance';
import { scratchSqlite } from '../../support/databases';
import { enrol, HALL, move, newGame } from '../../support/sample-course';
import { serverForTest } from '../../support/server-for-test';

afterEach(() => jest.restoreAllMocks());

const limitedServer = async (settings = {}) =>
  serverForTest(await scratchSqlite(), { rateLimit: 200, ...settings });

test('a repeat of a stored move is answered, even if its caller may store no more', async () => {
  const { staff } = await limitedServer();
  const game = await newGame(staff);
  const send = (key: string) => move(staff, game, 'da').set('Idempotency-Key', key);
  const first = await send('first').expect(200);
  jest.spyOn(Account.prototype, 'chargeDisk').mockImplementation(() => {
    throw new RateLimited('Nothing was stored.', 1);
  });
  expect((await send('first').expect(200)).body).toEqual(first.body);
  await send('second').expect(429);
});

test("a token that was replaced cannot use up its owner's time", async () => {
  const server = await limitedServer();
  const [{ id, token }] = await enrol(server);
  await server.as(token).get('/v1/me').expect(200);
  const owner = server.as((await server.staff.post(`/v1/people/${id}/token`).expect(200)).body.token);
  await owner.get('/v1/me').expect(200);

  const charges = jest.spyOn(Account.prototype, 'chargeTime').mockImplementation(function () {
    this.share.time?.spend(60_000);
  });
  await server.as(token).get('/openapi.json').expect(200);
  charges.mockRestore();
  await owner.get('/v1/me').expect(200);
});

test('anonymous games do not use up the quota of those with tokens', async () => {
  const { anonymous, staff } = await limitedServer({ gamesInAll: 2 });
  for (const api of [anonymous, staff]) {
    await newGame(api);
    await newGame(api);
    expect((await api.post('/v1/boxed-in/games', HALL).expect(409)).body.code).toBe('quota-exceeded');
  }
});
