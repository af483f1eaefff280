import { readdirSync, statSync } from 'node:fs';
import path from 'node:path';
import { gridref } from '../../support/cli';
import { onEachDatabase, scratchSqlite } from '../../support/databases';
import {
  buildCourse,
  expectReceiptHonoured,
  move,
  newGame,
  readCourse,
  readRoutes,
  runSql,
} from '../../support/sample-course';
import { serverForTest } from '../../support/server-for-test';
import { spawnServer } from '../../support/server-process';
import { times } from '../../support/waiting';
import { startBots } from './bots';

describe('gridref backup', () => {
  test('of a server under load restores the course, with every move acknowledged before it began', async () => {
    const server = await spawnServer(await scratchSqlite());
    const { token, receipt } = await buildCourse(server);
    const course = await readCourse(server);
    const load = await startBots(server.anonymous, () => server.url);
    await load.play(5);
    const acknowledged = load.bots.map(({ line }) => line.length);

    const file = await scratchSqlite();
    const result = await gridref(['backup', file], { env: { GRIDREF_DB: server.database } });
    expect(result).toMatchObject({ status: 0, stderr: '' });
    await load.stopAndVerify(server.anonymous);
    expect(readdirSync(path.dirname(file))).toEqual([path.basename(file)]);
    expect(statSync(file).mode & 0o777).toBe(0o600);

    const restored = await serverForTest(file);
    expect(await readRoutes(restored.staff, Object.keys(course))).toEqual(course);
    await expectReceiptHonoured(restored, receipt);
    await newGame(restored.as(token));
    for (const [index, bot] of load.bots.entries()) {
      const { text } = await restored.anonymous.get(`/v1/games/${bot.id}/moves`);
      expect(text).toBe(bot.line.slice(0, Math.max(text.length, acknowledged[index])));
      await move(restored.anonymous, bot).expect('ETag', `"${text.length + 1}"`);
    }
  });
});

onEachDatabase('gridref prune', (newDatabase) => {
  test('deletes only idle anonymous games, while a server is under load', async () => {
    const { anonymous, staff, url, database } = await spawnServer(await newDatabase());
    const [idle, resumed] = await times(2, () => newGame(anonymous));
    const owned = await newGame(staff);
    await move(anonymous, idle).expect(200);
    await runSql(database, `UPDATE games SET created_at = 0, updated_at = ${Date.now() - 31 * 86_400_000}`);
    await move(anonymous, resumed).expect(200);
    const load = await startBots(anonymous, () => url);
    const prune = async (...flags: string[]) => (await gridref(['prune', '--db', database, ...flags])).stdout;

    expect(await prune('--older-than', '32')).toMatch(/^Deleted 0 anonymous games /);
    expect(await prune('--older-than', '30', '--dry-run')).toMatch(/^Would delete 1 anonymous game /);
    expect(await prune('--older-than', '30')).toMatch(/^Deleted 1 anonymous game /);
    await move(anonymous, idle).expect(404);
    await move(anonymous, resumed).expect(200);
    await move(staff, owned).expect(200);
    expect(await runSql(database, `SELECT * FROM history WHERE game_id = '${idle.id}'`)).toEqual([]);
    await load.stopAndVerify(anonymous);
  });
});
