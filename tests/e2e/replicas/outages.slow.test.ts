import { watch } from '../../support/events';
import { move, newGame } from '../../support/sample-course';
import { spawnServer } from '../../support/server-process';
import { eventually, expectUnavailable, times } from '../../support/waiting';
import { startBots } from '../operations/bots';
import { describeWithPrivatePostgres, privatePostgres } from './private-postgres';

describeWithPrivatePostgres('two replicas under load lose and double nothing', () => {
  let cluster, replicas;
  let turn = 0;
  const balance = () => replicas[turn++ % 2].url;
  beforeAll(async () => {
    cluster = await privatePostgres();
    replicas = await times(2, () => spawnServer(cluster.url));
  });
  afterAll(() => cluster?.remove());

  test('when one is killed', async () => {
    const load = await startBots(replicas[0].anonymous, balance);
    await load.play(10);
    await replicas[0].stop('SIGKILL');
    await load.play(3);
    replicas[0] = await spawnServer(cluster.url);
    await load.play(10);
    await load.stopAndVerify(replicas[0].anonymous);
    expect(load.retries()).toBeGreaterThan(0);
  });

  test.each([
    ['is shut down', 'fast'],
    ['crashes', 'immediate'],
  ])('when PostgreSQL %s, and recover by themselves, listeners included', async (_what, mode) => {
    const [a, b] = replicas;
    const game = await newGame(a.anonymous);
    const watcher = await watch(b.url, game);
    const load = await startBots(a.anonymous, balance);
    await load.play(10);

    await cluster.stop(mode);
    for (const { anonymous } of replicas) {
      await anonymous.get('/healthz').expect(200);
      expectUnavailable(await anonymous.get('/readyz'));
      expectUnavailable(await anonymous.get(`/v1/games/${game.id}`));
      expectUnavailable(await move(anonymous, game));
    }
    await cluster.start();
    for (const { anonymous } of replicas) await eventually(() => anonymous.get('/readyz').expect(200));
    await load.play(10);
    await load.stopAndVerify(b.anonymous);

    // So many that heartbeats alone could not bring them all before the test is given up.
    for (let version = 1; version <= 10; version++) {
      await move(a.anonymous, game, 'da').expect(200);
      await watcher.sees(version);
    }
    watcher.close();
    expect(a.output() + b.output()).not.toContain('unexpected error');
  });

  test('and stop in good order even while PostgreSQL is away', async () => {
    await cluster.stop('fast');
    expect(await Promise.all(replicas.map(({ stop }) => stop()))).toEqual([0, 0]);
    await cluster.start();
  });
});
