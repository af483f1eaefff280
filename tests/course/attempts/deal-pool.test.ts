import '../../../src/games';
import { DealPool } from '../../../src/course/attempts/deal-pool';
import { deal } from '../../../src/course/attempts/jobs';
import { COMMAND } from '../../../src/platform/caller';
import { setAssignment, WALK } from '../../support/course';
import { serverForTest } from '../../support/server-for-test';
import { times } from '../../support/waiting';

const TASK = { id: 'hunt', type: 'chase', points: 1, games: 1, settings: {} };

function newPool(dealOnce = deal) {
  const run = jest.fn(async (_jobs, _name, input) => dealOnce(input));
  return { run, pool: new DealPool({ deals: { run } }) };
}

let now = 0;
beforeEach(() => jest.spyOn(performance, 'now').mockImplementation(() => now));
afterEach(() => jest.restoreAllMocks());

test('a large class finds a quarter of its deals ready, and no two students get the same one', async () => {
  const { run, pool } = newPool();
  await pool.stock([TASK], 200);
  run.mockClear();
  const deals = await times(50, () => pool.deal([TASK]));
  expect(run).not.toHaveBeenCalled();
  deals.push(...(await times(10, () => pool.deal([TASK]))));
  expect(run).toHaveBeenCalled();
  expect(new Set(deals.map(([game]) => game.deal)).size).toBe(60);
});

test('the pool keeps to 16 MB, however many uploads fill it', async () => {
  const megabyte = [{ kind: 'chaser', deal: '.'.repeat(2 ** 20), par: null }];
  const { run, pool } = newPool(() => megabyte);
  const tasks = [TASK, { ...TASK, games: 2 }];
  for (const task of [TASK, ...tasks]) await pool.stock([task], 2_000);
  run.mockClear();
  await times(10, () => pool.deal(tasks));
  expect(run).toHaveBeenCalledTimes(20 - 16);
});

test('an idle pool fills up for the open tasks, and drops the spares of others', async () => {
  const { run, pool } = newPool();
  const other = { ...TASK, games: 2 };
  await pool.stock([TASK], 200);
  now += 2_500;
  expect(await pool.refill([other], 3)).toBe(false);

  now += 2_000;
  run.mockClear();
  while (await pool.refill([other], 3));
  await pool.deal([other, TASK]);
  expect(run.mock.calls.map(([, , { task }]) => task)).toEqual([other, other, other, TASK]);
});

test('a task that fails to deal gets no spares until a start has dealt it, and the others still do', async () => {
  let isFaulty = true;
  const { run, pool } = newPool((input) => {
    if (isFaulty && input.task === TASK) throw new Error('oops');
    return deal(input);
  });
  const tasks = [TASK, { ...TASK, games: 2 }];
  const refilled = async () => {
    run.mockClear();
    while (await pool.refill(tasks, 2));
    return run.mock.calls.map(([, , { task }]) => task.games);
  };
  await expect(refilled()).rejects.toThrow('oops');
  expect(await refilled()).toEqual([2, 2]);

  isFaulty = false;
  await pool.deal([TASK]);
  now += 2_000;
  expect(await refilled()).toEqual([1, 1]);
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
