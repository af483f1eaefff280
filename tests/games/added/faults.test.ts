import { once } from 'node:events';
import { readFileSync, writeFileSync } from 'node:fs';
import path from 'node:path';
import { corridorSource, writeModule } from '../../support/added-games';
import { scratchSqlite } from '../../support/databases';
import { runSql } from '../../support/sample-course';
import { spawnServer } from '../../support/server-process';

const FAULTY = path.join(__dirname, 'fixtures/faulty.js');
const TOO_LONG = 'it took more than a second';
const TOO_LARGE = /too much memory/;

const move = (api, { id }, moves: string) => api.post(`/v1/games/${id}/moves`, { moves });

describe('a module with a bug', () => {
  let server;
  beforeAll(async () => (server = await spawnServer(':memory:', { GRIDREF_GAMES: FAULTY })));
  afterAll(() => server.stop());
  const create = (body) =>
    server.staff.post('/v1/faulty/games', { opponent: 'idle', server: server.child.pid, ...body });

  test.each([
    ['loop', 'step', `"faulty" has a fault, so nothing was changed. step: ${TOO_LONG}`],
    ['loop', 'opponent', `opponents.idle: ${TOO_LONG}`],
    ['lateLoop', 'scene', `A promise that it left behind: ${TOO_LONG}`],
    ['slow', 'step', 'Send fewer moves at once'],
    ['grow', 'step', /fewer moves|larger than 1 MB/],
    ['recurse', 'status', 'status: Maximum call stack size exceeded'],
    ['hog', 'actions', TOO_LARGE],
    ['longList', 'step', TOO_LARGE],
    ['buffers', 'score', TOO_LARGE],
    ['reject', 'step', 'was rejected: late'],
    ['exit', 'toMove', 'toMove: it ended its process'],
  ])('%s in %s fails its own request, and the game stays as it was', async (bug, member, cause) => {
    const [game, other] = [(await create({ bug, in: member })).body, (await create({})).body];
    const { outcomes, ...before } = (await move(server.staff, game, 'right').expect(200)).body;
    expect(outcomes).toEqual(['moved']);

    const moves = ['slow', 'grow'].includes(bug) ? `right${',wait'.repeat(9_000)}` : 'right';
    const [failed, played] = await Promise.all([
      move(server.staff, game, moves),
      move(server.staff, other, 'right,right,right,right'),
    ]);
    expect(failed.body).toMatchObject({ status: 500, detail: expect.stringMatching(cause) });
    expect(played.body.status).toBe('won');
    await server.staff.get(`/v1/games/${game.id}`).expect(200, before);
    expect((await move(server.staff, game, 'wait').expect(200)).body.version).toBe(2);
  });

  test('null for the seat or opponent is the same as leaving it out', async () => {
    const { body } = await create({ seat: null, opponent: null }).expect(201);
    expect(body).toMatchObject({ seat: 1, opponent: 'random' });
  });

  test('a deal that never ends makes no game', async () => {
    const count = async () => (await server.staff.get('/v1/games')).body.items.length;
    const before = await count();
    const { body } = await create({ bug: 'loop', in: 'deal', col: 2 }).expect(500);
    expect(body.detail).toContain(`deal: ${TOO_LONG}`);
    expect(await count()).toBe(before);
  });

  test('a repeated move gets its first answer, though playing it again would meet the bug', async () => {
    const game = (await create({ bug: 'throw' })).body;
    const send = () => move(server.staff, game, 'right').set('Idempotency-Key', 'once');
    await send().expect(200, (await send().expect(200)).body);
  });

  test('no route runs the module in the server', async () => {
    const game = (await create({ seat: 1 })).body;
    await move(server.staff, game, `right${',wait'.repeat(99)}`).expect(200);
    for (const command of ['undo', 'redo']) {
      await server.staff.post(`/v1/games/${game.id}/${command}`).expect(200);
    }
    const views = [
      '?scene=true',
      '/board?turn=40',
      '/board?format=svg',
      '/board?format=png&turn=1',
      '/scene?turn=0',
    ];
    for (const view of [...views, '/moves', '/replay']) {
      await server.staff.get(`/v1/games/${game.id}${view}`).expect(200);
    }
    await server.staff.post(`/v1/games/${game.id}/restart`).expect(200);

    const task = { id: 't', type: 'play', points: 1, game: 'faulty', settings: { server: server.child.pid } };
    await server.staff.post('/v1/assignments', { id: 'a', tasks: [task] }).expect(201);
    const attempt = (await server.staff.post('/v1/assignments/a/attempts', { practice: true }).expect(201))
      .body;
    await move(server.staff, { id: attempt.games[0].gameId }, 'right,right,right,right').expect(200);
    expect((await server.staff.post(`/v1/attempts/${attempt.id}/finish`).expect(200)).body.score).toBe(1);
  });
});

test('a stored game outlives changes to its module', async () => {
  const [database, file] = [await scratchSqlite(), writeModule(corridorSource())];
  const restartWith = (members: string) => {
    writeFileSync(file, corridorSource(members));
    return spawnServer(database, { GRIDREF_GAMES: file });
  };
  let server = await restartWith(
    `deal: ({ mark }) => ({ col: 0, mark }), settings: { mark: { default: '' } },`,
  );
  const create = async (mark) => (await server.staff.post('/v1/corridor/games', { mark }).expect(201)).body;
  const [plain, marked, old] = [await create(''), await create('loop'), await create('')];

  // The running server keeps the rules that it started with.
  writeFileSync(file, `${readFileSync(file, 'utf8')} // edited`);
  await move(server.staff, plain, 'd').expect(200);
  await server.stop();

  // Earlier releases stored no snapshot.
  const deal = '{"rows":1,"cols":3,"randomSeed":{"seed":1},"glyphs":"..."}\n0 {"col":0}';
  await runSql(database, `UPDATE games SET saved = '0 {"col":0}', deal = '${deal}' WHERE id = '${old.id}'`);
  server = await restartWith('figures({ mark }) { while (mark); return { edited: true }; },');
  const listed = (await server.staff.get('/v1/games').expect(200)).body.items;
  expect(listed.map(({ board, details }) => [board[0], details.edited])).toEqual([
    ['.P.', undefined],
    ['P..', undefined],
    ['P..', true],
  ]);
  expect((await server.staff.get(`/v1/games/${plain.id}`)).body.details.edited).toBe(true);
  expect((await server.staff.get(`/v1/games/${marked.id}`).expect(500)).body.detail).toContain(TOO_LONG);
  expect((await move(server.staff, old, 'dd').expect(200)).body.status).toBe('won');
  await server.stop();
});

test('a promise that a module rejects as it loads is named', async () => {
  const file = writeModule(corridorSource(`figures() { Promise.reject(new Error('late')); return {}; },`));
  await expect(spawnServer(':memory:', { GRIDREF_GAMES: file })).rejects.toThrow(
    'cannot be used.\nA promise that it left behind was rejected: late (game.js, line 8)',
  );
});

/** A server whose corridor has no end, and a game in which each step first runs `code`. */
async function serveEndless(code: string) {
  const source = corridorSource(`
    settings: { isOdd: { default: false } },
    deal: ({ isOdd }) => ({ col: 3, isOdd }),
    step({ col, isOdd }, key) { if (isOdd) { ${code} } return key === 'd' ? { col: col + 1, isOdd } : null; },
    scene: () => ({ board: ['.'] }),`);
  const server = await spawnServer(':memory:', { GRIDREF_GAMES: writeModule(source) });
  const game = (await server.staff.post('/v1/corridor/games', { isOdd: true }).expect(201)).body;
  const printed = async (text: string) => {
    while (!server.output().includes(text)) await once(server.child.stdout, 'data');
  };
  return { server, game, printed };
}

test("a loop in a module's timer does not hold its process for ever", async () => {
  const { server, printed } = await serveEndless(
    `setTimeout(() => { console.log('looping'); for (;;); }, 1_000);`,
  );
  await printed('looping');
  const create = () => server.staff.post('/v1/corridor/games');
  // The process may be given one more request before it is stopped.
  expect([201, 500]).toContain((await create()).status);
  await create().expect(201);
  await server.stop();
});

test('a search does not outlive a server that is killed', async () => {
  const { server, game, printed } = await serveEndless(
    `console.log('column', col); for (const until = Date.now() + 25; Date.now() < until; );`,
  );
  const hint = server.staff.get(`/v1/games/${game.id}/hint?timeLimitMs=60000`).catch(() => 'cut off');
  await printed('column 5');
  // This waits for every process that shares the server's output.
  await server.stop('SIGKILL');
  expect(await hint).toBe('cut off');
  expect(server.output()).not.toContain('column 200');
});
