import { setTimeout as sleep } from 'node:timers/promises';
import { Account, Share } from '../../../src/platform/fairness/account';
import { Allowance } from '../../../src/platform/fairness/allowance';
import {
  currentAccount,
  currentTurn,
  nextSlice,
  resume,
  resumeRead,
  schedule,
} from '../../../src/platform/fairness/scheduler';

// Both clocks move only when a step says that it has worked, or that it was kept waiting for a core.
const clocks = { now: 0, cpu: 0 };
function work(ms: number, waitedMs = 0) {
  clocks.now += ms + waitedMs;
  clocks.cpu += ms;
}
beforeAll(() => {
  jest.spyOn(performance, 'now').mockImplementation(() => clocks.now);
  jest.spyOn(process, 'cpuUsage').mockImplementation(() => ({ user: 1000 * clocks.cpu, system: 0 }));
});
afterAll(() => jest.restoreAllMocks());

const newShare = () => new Share(false, new Allowance(250, 1_000));

function run(share: Share | Account, task: () => unknown) {
  const account = share instanceof Account ? share : new Account(share);
  return new Promise((resolve) => schedule(account, () => resolve(task())));
}

test("a light caller's steps go before the backlog of a heavy one", async () => {
  const [heavy, light, order] = [newShare(), newShare(), []];
  const backlog = Array.from({ length: 5 }, () => run(heavy, () => (work(20), order.push('heavy'))));
  await run(light, async () => {
    for (let slice = 0; slice < 3; slice++) {
      work(0.1);
      order.push('light');
      await nextSlice();
    }
  });
  await Promise.all(backlog);
  expect(order.join(' ')).toBe('heavy light light light heavy heavy heavy heavy');
});

test('two heavy callers get equal time, however they cut their work', async () => {
  const used = [0, 0];
  const grind = (index: number, ms: number) =>
    run(newShare(), async () => {
      while (used[0] + used[1] < 1_000) {
        work(ms);
        used[index] += ms;
        await nextSlice();
      }
    });
  await Promise.all([grind(0, 20), grind(1, 1)]);
  expect(Math.abs(used[0] - used[1])).toBeLessThanOrEqual(20);
});

test("for two seconds after a long step, a caller's steps do not share a turn with those before them", async () => {
  const [first, second, slow] = [newShare(), newShare(), newShare()];
  const turnsAfterFirst = async () => {
    const turns = await Promise.all([first, second, slow].map((share) => run(share, currentTurn)));
    return turns.map((turn) => turn - turns[0]);
  };
  await run(slow, () => work(20));
  expect(await turnsAfterFirst()).toEqual([0, 0, 1]);
  work(0, 2_000);
  expect(await turnsAfterFirst()).toEqual([0, 0, 0]);
});

test.each([
  ['slices', nextSlice],
  ['reads', () => resumeRead(sleep(1))],
])('a caller has only two pieces of work under way, between %s', async (_waits, wait) => {
  const share = newShare();
  let [underWay, most] = [0, 0];
  const task = async () => {
    most = Math.max(most, ++underWay);
    for (let slice = 0; slice < 10; slice++) await wait();
    underWay--;
  };
  await Promise.all(Array.from({ length: 20 }, () => run(share, task)));
  expect(most).toBe(2);
});

test("reads that have stalled do not hold back the caller's other requests", async () => {
  const share = newShare();
  let answer;
  const database = new Promise((resolve) => (answer = resolve));
  const stalled = Array.from({ length: 10 }, () => run(share, () => resumeRead(database)));
  expect(await run(share, () => 'healthy')).toBe('healthy');
  answer();
  await Promise.all(stalled);
});

test('work keeps its account across waits and failures, and is charged for what it used', async () => {
  const accounts = [new Account(newShare()), new Account(newShare())];
  const charges = accounts.map((account) => jest.spyOn(account, 'chargeTime'));
  const shared = sleep(5);
  await Promise.all(
    accounts.map((account, index) =>
      run(account, async () => {
        await resume(shared);
        work(10 * (index + 1), 500);
        await expect(resume(Promise.reject(new Error('lost')))).rejects.toThrow('lost');
        expect(currentAccount()).toBe(account);
      }),
    ),
  );
  await sleep(1);
  expect(currentAccount()).toBeUndefined();
  expect(charges.map(({ mock }) => mock.calls.reduce((sum, [ms]) => sum + ms, 0))).toEqual([10, 20]);
});

test('a caller in debt is refused until it has paid, which takes ten seconds at most', () => {
  const share = newShare();
  for (let plain = 0; plain < 10_000; plain++) new Account(share).chargeTime(0.9);
  new Account(share).requireTime();

  new Account(share).chargeTime(60_000);
  expect(() => new Account(share).requireTime()).toThrow(expect.objectContaining({ retryAfter: 10 }));
  work(0, 10_000);
  new Account(share).requireTime();
});
