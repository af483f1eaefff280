import { writeFileSync } from 'node:fs';
import path from 'node:path';
import { COINS, corridorSource, writeModule } from '../../support/added-games';
import { gridref } from '../../support/cli';
import { enrol, finish, play, refusal, setAssignment, sit, start } from '../../support/course';
import { scratchSqlite } from '../../support/databases';
import { scratchDir } from '../../support/files';
import { spawnServer } from '../../support/server-process';

const WALK = { id: 'walk', type: 'play', points: 10, game: 'corridor', efficiency: 0.5 };

describe('gridref play', () => {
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
