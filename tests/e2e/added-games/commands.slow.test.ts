import { appendFileSync } from 'node:fs';
import { COINS, corridorSource, ICE, writeModule } from '../../support/added-games';
import { gridref } from '../../support/cli';
import { scratchSqlite } from '../../support/databases';
import { ROOT } from '../../support/files';
import { runSql } from '../../support/sample-course';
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

test('a game that a changed module cannot show is listed by its snapshot, or else left out', async () => {
  const db = await scratchSqlite();
  let server = await spawnServer(db, { GRIDREF_GAMES: writeModule(corridorSource()) });
  for (const kind of ['corridor', 'chaser', 'corridor']) {
    await server.staff.post(`/v1/${kind}/games`).expect(201);
  }
  await server.stop();
  await runSql(db, `UPDATE games SET saved = '0 {"col":0}' WHERE seq = (SELECT MIN(seq) FROM games)`);
  const changed =
    "deal: () => ({ col: 0, board: ['...'] }), step: () => null, scene: ({ board }) => ({ board, player: { row: 0, col: 0 } })";
  server = await spawnServer(db, { GRIDREF_GAMES: writeModule(corridorSource(changed)) });
  expect((await server.staff.get('/v1/games').expect(200)).body.items).toMatchObject([
    { kind: 'chaser' },
    { kind: 'corridor', board: ['P..'] },
  ]);
  await server.stop();
});
