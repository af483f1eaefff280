import '../../../src/games';
import { DealPool } from '../../../src/course/attempts/deal-pool';
import { deal } from '../../../src/course/attempts/jobs';
import { COMMAND } from '../../../src/platform/caller';
import { setAssignment, WALK } from '../../support/course';
import { serverForTest } from '../../support/server-for-test';

const TASK = { id: 'hunt', type: 'chase', points: 1, games: 1, settings: {} };

function newPool() {
  const run = jest.fn(async (_jobs, _name, input) => deal(input));
  return { run, pool: new DealPool({ deals: { run } }) };
}

test('a large class finds a quarter of its deals ready, and no two students get the same one', async () => {
  const { run, pool } = newPool();
  await pool.stock([TASK], 200);
  expect(run).toHaveBeenCalledTimes(50);

  const deals = await Promise.all(Array.from({ length: 60 }, () => pool.deal([TASK])));
  expect(run).toHaveBeenCalledTimes(60);
  expect(new Set(deals.map(([game]) => game.deal)).size).toBe(60);
});

test("a small class's upload waits for no deals", async () => {
  const { run, pool } = newPool();
  await pool.stock([TASK], 199);
  expect(run).not.toHaveBeenCalled();
});

test('a server deals ahead at an upload, and a command does not', async () => {
  const server = await serverForTest(':memory:');
  const stock = jest.spyOn(server.services.dealPool, 'stock');
  const file = Buffer.from(JSON.stringify({ id: 'lab', tasks: [WALK] }));
  await server.services.uploads.add(COMMAND, file, {});
  expect(stock).not.toHaveBeenCalled();
  await setAssignment(server);
  expect(stock).toHaveBeenCalledTimes(1);
});
