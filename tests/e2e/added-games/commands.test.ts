import { appendFileSync, writeFileSync } from 'node:fs';
import path from 'node:path';
import { COINS, corridorSource, ICE, writeModule } from '../../support/added-games';
import { gridref } from '../../support/cli';
import { enrol, finish, play, refusal, setAssignment, sit, start } from '../../support/course';
import { scratchSqlite } from '../../support/databases';
import { ROOT, scratchDir } from '../../support/files';
import { spawnServer } from '../../support/server-process';
import { grade } from '../grade/support';

const WALK = { id: 'walk', type: 'play', points: 10, game: 'corridor', efficiency: 0.5 };

describe('gridref play', () => {
  test.each([
    [['play', 'ice', '--game', 'examples/games/ice.js'], {}],
    [['play', `--game=${ICE}`, 'ice'], { GRIDREF_GAMES: 'overruled.js' }],
    [['play', 'ice'], { GRIDREF_GAMES: `${COINS}, examples/games/ice.js,` }],
  ])('%j with %j plays Ice', async (args, env) => {
    const settings = ['--rows', '3', '--cols', '3', '--rocks', '0', '--seed', '1'];
    const { status, stdout } = await gridref([...args, ...settings], { cwd: ROOT, env, input: 'wasdwasd' });
    expect(status).toBe(0);
    expect(stdout).toMatch(/^Ice, seed 1\n[^]*Distance: 0\n[^]*You win/);
  });

  test('has a flag for each sort of setting, and refuses a bad value', async () => {
    const coins = (...flags: string[]) =>
      gridref(['play', 'coins', '--game', COINS, ...flags], { input: 'w' });
    expect((await coins('--no-tracks', 'true', '--fuel', '1')).stdout).toMatch(
      /^[^:]*Fuel: 1[^]*\n[.$]{3}\n[.$]{3}\nFuel: 0[^]*You lose/,
    );
    expect((await coins('--snow', ':::', ':::', ':::')).stdout).toContain(':::');
    expect(await coins('--fuel', 'lots')).toMatchObject({
      status: 2,
      stderr: expect.stringContaining('fuel: must be'),
    });
  });

  test('says how to load a game that it does not know', async () => {
    expect(await gridref(['play', 'ice'])).toMatchObject({
      status: 2,
      stderr: expect.stringContaining('--game FILE'),
    });
  });
});

test.each([
  ['a missing file', () => 'absent.js', 'Cannot read absent.js: no such file'],
  ['a syntax error', () => writeModule('\n\nmodule.exports = {,};'), 'game.js, line 3'],
  [
    'a syntax error in an ES module',
    () => writeModule('\nexport default {,};', 'game.mjs'),
    'game.mjs, line 2',
  ],
  ['a missing library', () => writeModule("require('./absent');"), "Cannot find module './absent'"],
  ['another sort of file', () => writeModule('kind: ice', 'game.yaml'), 'ends in .js, .cjs or .mjs'],
  ['no export', () => writeModule('const game = {};'), 'It exports nothing'],
  ['a missing member', () => writeModule(corridorSource('scene: undefined')), 'scene: is required'],
  ['an endless loop', () => writeModule(corridorSource('step() { for (;;); }')), 'a loop that never ends'],
])('the server does not start with %s', async (_fault, file, cause) => {
  const { status, stderr } = await gridref(['serve', '--port', '0', '--db', ':memory:', '--game', file()]);
  expect(status).toBe(2);
  expect(stderr).toContain(cause);
  expect(stderr).not.toMatch(/^\s+at /m);
});

test.each([
  ['game.cjs', corridorSource()],
  ['my game #1.mjs', corridorSource('', 'export default')],
  [
    'named.mjs',
    corridorSource('', 'export const { kind, title, description, tiles, deal, step, status, scene } ='),
  ],
  ['compiled.js', corridorSource('', 'exports.__esModule = true; exports.default =')],
  ['windows.js', `\uFEFF${corridorSource().replaceAll('\n', '\r\n')}`],
])('gridref grade marks a game from %s', async (name, source) => {
  const { stdout, stderr } = await grade({
    assignment: { tasks: [WALK] },
    files: { [name]: source },
    flags: ['--game', name, '--format', 'json'],
    client: "await finish(await play('dd'));",
  });
  expect(stderr).toBe('');
  expect(JSON.parse(stdout)).toMatchObject({ score: 10, games: [{ kind: 'corridor', par: 2 }] });
});

test('a course outlives its module, and carries on when the module is back', async () => {
  const [db, module] = [await scratchSqlite(), writeModule(corridorSource())];
  const file = path.join(scratchDir(), 'lab.json');
  writeFileSync(file, JSON.stringify({ id: 'lab', tasks: [WALK] }));
  expect((await gridref(['assignment', 'add', file, '--db', db, '--game', module])).status).toBe(0);

  let server = await spawnServer(db, { GRIDREF_GAMES: module });
  const [done, late] = [await enrol(server), await enrol(server)];
  await sit(done, 'lab', ['dd']);
  const unfinished = await start(late, 'lab');
  await play(late, unfinished, ['dd']);
  const route = `/v1/games/${(await server.staff.post('/v1/corridor/games')).body.id}`;
  await server.staff.post(`${route}/moves`, { moves: 'd' }).expect(200);
  await server.stop();

  server = await spawnServer(db);
  expect((await server.staff.get(route).expect(409)).body.detail).toContain('"corridor" is not loaded');
  expect(await refusal(server.as(done.token).post('/v1/assignments/lab/attempts'))).toBe(
    '409 rules-unavailable',
  );
  expect((await finish(server.as(late.token), unfinished)).score).toBeNull();
  await server.staff
    .patch('/v1/assignments/lab', { tasks: [{ id: 'walk', points: 20, efficiency: 1 }] })
    .expect(200);
  expect((await server.staff.get('/v1/assignments').expect(200)).body.items[0].tasks[0].summary).toContain(
    'Corridor',
  );
  expect((await server.staff.get('/v1/games').expect(200)).body.items).toEqual([]);
  expect((await sit(server.as(done.token), await setAssignment(server), ['ddd'])).score).toBe(10);
  expect((await gridref(['assignment', 'show', 'lab', '--db', db])).stdout).toContain('corridor');
  expect((await gridref(['grades', 'lab', '--db', db])).stdout).toMatch(new RegExp(`${done.name}.*20`));
  await server.stop();

  server = await spawnServer(db, { GRIDREF_GAMES: writeModule(corridorSource('rulesVersion: 2')) });
  expect((await server.staff.get(route).expect(409)).body.detail).toContain('version 1');
  await server.stop();

  server = await spawnServer(db, { GRIDREF_GAMES: module });
  expect((await server.staff.post(`${route}/moves`, { moves: 'd' })).body.status).toBe('won');
  expect((await server.staff.get(`/v1/attempts/${unfinished.id}`)).body.score).toBe(20);
  await server.stop();
});

test('a module that is edited under a running server is not mixed with the one in use', async () => {
  const module = writeModule(corridorSource());
  const server = await spawnServer(':memory:', { GRIDREF_GAMES: `${module},${ICE}` });
  appendFileSync(module, "module.exports.status = () => 'won';");
  const hintFor = async (kind: string) =>
    server.staff.get(`/v1/games/${(await server.staff.post(`/v1/${kind}/games`)).body.id}/hint`);
  expect((await hintFor('corridor')).body.detail).toContain('has changed or gone since the server started');
  expect((await hintFor('ice')).body.status).toBe('solved');
  await server.stop();
});

test('games that a changed module cannot show are left out of the list', async () => {
  const db = await scratchSqlite();
  let server = await spawnServer(db, { GRIDREF_GAMES: writeModule(corridorSource()) });
  for (const kind of ['corridor', 'chaser']) await server.staff.post(`/v1/${kind}/games`).expect(201);
  await server.stop();
  const changed =
    "deal: () => ({ col: 0, board: ['...'] }), step: () => null, scene: ({ board }) => ({ board, player: { row: 0, col: 0 } })";
  server = await spawnServer(db, { GRIDREF_GAMES: writeModule(corridorSource(changed)) });
  expect((await server.staff.get('/v1/games').expect(200)).body.items).toMatchObject([{ kind: 'chaser' }]);
  await server.stop();
});
