import { COINS, corridorSource, followHints, ICE, useGames, writeModule } from '../../support/added-games';
import { refusal } from '../../support/course';
import { useServer } from '../../support/server';

const BRITTLE = corridorSource(`
  settings: { breaks: { default: 'never', choices: ['never', 'step', 'scene'] } },
  deal: ({ breaks }) => ({ col: 0, breaks }),
  step(state, key) {
    if (state.breaks === 'step' && state.col === 1) throw new Error('oops');
    return key === 'd' ? { ...state, col: state.col + 1 } : null;
  },
  scene: ({ col, breaks }) => ({ board: ['...'], player: { row: breaks === 'scene' ? col : 0, col } }),`);

const WORDY = corridorSource(`
  kind: 'wordy',
  actions: () => ['z', 'z ', ' go on '],
  step: ({ col }, action) => ({ col: col + Number(action === ' go on ') }),`);

useGames(ICE, COINS, writeModule(BRITTLE), writeModule(WORDY));
const server = useServer(async () => ':memory:');
const create = async (kind: string, body = {}) =>
  (await server.anonymous.post(`/v1/${kind}/games`, body).expect(201)).body;

test('a seed deals the same game again, and a game tells its seed', async () => {
  const first = await create('ice', { rows: 5 });
  const again = await create('ice', { rows: 5, seed: first.details.seed });
  expect(again).toMatchObject({ kind: 'ice', rows: 5, cols: 10, board: first.board, details: first.details });
  expect((await create('ice', { rows: 5, seed: first.details.seed + 1 })).board).not.toEqual(first.board);
});

test('creation takes an Idempotency-Key and scene=true', async () => {
  const send = (body = {}) =>
    server.staff.post('/v1/coins/games?scene=true', body).set('Idempotency-Key', 'k');
  const { body } = await send().expect(201);
  expect((await send()).body).toEqual(body);
  expect(await refusal(send({ fuel: 3 }))).toBe('422 idempotency-key-reused');
  expect(body.scene.pieces.map(({ tile }) => tile)).toEqual(['coins_coin', 'coins_player']);
  expect(body.scene.figures).toContainEqual({ label: 'Coins taken', value: '0' });
});

// Only an added game's settings reach the service in the order in which they were sent.
test('a repeated creation may give its settings in another order', async () => {
  const send = (body) => server.staff.post('/v1/ice/games', body).set('Idempotency-Key', 'k');
  const { body } = await send({ rows: 5, cols: 6, rocks: 3 }).expect(201);
  await send({ rocks: 3, cols: 6, rows: 5 }).expect(201, body);
});

test.each([
  ['ice', { rows: 2 }, 'rows: must be a whole number from 3 to 30'],
  ['ice', { rows: '8' }, 'rows: must be a whole number'],
  ['ice', { rock: 1 }, 'rock: is not a known field; did you mean rocks?'],
  ['ice', { rocks: 41 }, 'rocks: must be at most 40, which is half of the rink'],
  ['ice', { seed: -1 }, 'seed: must be at least 0'],
  ['coins', { noTracks: 1 }, 'noTracks: must be true or false'],
  ['coins', { snow: '...' }, 'snow: must be a list of texts'],
  ['corridor', { breaks: 'x' }, 'breaks: must be never or step or scene'],
])('%s refuses %j', async (kind, settings, detail) => {
  const { body } = await server.anonymous.post(`/v1/${kind}/games`, settings).expect(422);
  expect(body.detail).toContain(detail);
  expect(body.errors[0].field).toBe(Object.keys(settings)[0]);
});

test('every level of the smallest and fullest rink can be won', async () => {
  for (let seed = 0; seed < 20; seed++) {
    const game = await create('ice', { rows: 3, cols: 3, rocks: 4, seed });
    expect([game.status, (await followHints(server.anonymous, game)).status]).toEqual(['playing', 'won']);
  }
});

test('a hint for a lost game counts the undos', async () => {
  const hint = async (route: string) => (await server.anonymous.get(`${route}/hint?timeLimitMs=60000`)).body;
  const { movesLeft } = await hint(`/v1/games/${(await create('coins', { seed: 1, fuel: 30 })).id}`);
  const tight = `/v1/games/${(await create('coins', { seed: 1, fuel: movesLeft })).id}`;
  await server.anonymous.post(`${tight}/moves`, { moves: 'ad'.repeat(movesLeft) });
  const { status, undos } = await hint(tight);
  expect(status).toBe('unsolvable');
  await server.anonymous.post(`${tight}/undo`, { steps: undos - 1 }).expect(200);
  expect(await hint(tight)).toMatchObject({ status, undos: 1 });
  await server.anonymous.post(`${tight}/undo`).expect(200);
  expect((await hint(tight)).status).toBe('solved');
});

test.each([
  ['step', 'dd', 'step: oops (game.js, line 12)'],
  ['scene', 'd', 'scene: player is at row 1, col 1, which is off the 1 × 3 board'],
])('a fault in %s during play is explained, and changes nothing', async (breaks, moves, cause) => {
  const game = await create('corridor', { breaks });
  const route = `/v1/games/${game.id}`;
  const { body } = await server.anonymous.post(`${route}/moves`, { moves }).expect(500);
  expect(body.detail).toContain(cause);
  expect((await server.anonymous.get(route)).body).toEqual(game);
});

test.each([
  ['get', '/v1/ice/games', '405 method-not-allowed'],
  ['post', '/v1/snake/games', '404 not-found'],
  ['get', '/v1/snake/games', '404 not-found'],
  ['post', '/v1/games/games', '405 method-not-allowed'],
  ['post', '/v1/collections/games', '405 method-not-allowed'],
  ['post', '/v1/assignments/games', '405 method-not-allowed'],
  ['get', '/v1/chaser/games', '405 method-not-allowed'],
])('%s %s answers %s', async (method, route, expected) => {
  expect(await refusal(server.staff[method](route))).toBe(expected);
});

test('the served OpenAPI file has an operation for each game, whose example works', async () => {
  const { paths, components } = (await server.anonymous.get('/docs/openapi.json')).body;
  const { items } = (await server.anonymous.get('/v1/kinds')).body;
  expect(components.schemas.GameKind.enum).toEqual(items.map(({ kind }) => kind));
  const bodyOf = (kind: string) => paths[`/v1/${kind}/games`].post.requestBody.content['application/json'];
  expect(bodyOf('ice').schema.properties.rows).toMatchObject({ type: 'integer', minimum: 3, default: 8 });
  for (const kind of ['ice', 'coins', 'corridor']) await create(kind, bodyOf(kind).example);
});

test("a game's own actions are parted by commas, and none of them is an undo", async () => {
  const route = `/v1/games/${(await create('wordy')).id}`;
  const { body } = await server.anonymous.post(`${route}/moves`, { moves: 'go on, z,Z,d\n' }).expect(200);
  expect(body).toMatchObject({ turn: 2, legalMoves: [], outcomes: ['moved', 'moved', 'blocked', 'blocked'] });
  expect((await server.anonymous.get(`${route}/moves`)).text).toBe(' go on ,z');
  await server.anonymous.post(`${route}/moves`, { moves: 'z ' }).expect(200);
  expect((await server.anonymous.get(`${route}/moves`)).text).toBe(' go on ,z,z ');
  for (const moves of ['z\tz', 'é', 'z'.repeat(33), ', ,']) {
    expect(await refusal(server.anonymous.post(`${route}/moves`, { moves }))).toBe('422 invalid-input');
  }
});

test("a hint may be one of a game's own actions, which the served OpenAPI file allows", async () => {
  expect(await followHints(server.anonymous, await create('wordy'))).toMatchObject({
    status: 'won',
    turn: 2,
  });
  const { schemas } = (await server.anonymous.get('/openapi.json')).body.components;
  expect(schemas.BoxedInHint.properties.key).toEqual({
    type: 'string',
    nullable: true,
    description: expect.any(String),
  });
});
