import { setTimeout as sleep } from 'node:timers/promises';
import { Account, Share } from '../../../src/platform/fairness/account';
import { schedule } from '../../../src/platform/fairness/scheduler';
import { packagePath } from '../../../src/platform/paths';
import { JobQueue } from '../../../src/platform/workers/job-queue';
import { Pool } from '../../../src/platform/workers/pool';
import { eventually } from '../../support/waiting';

const UNAVAILABLE = { code: 'unavailable' };
const JOBS = { path: require.resolve('./fixtures/faulty-jobs.js') };
const script = packagePath('dist', 'app', 'worker.js');
const newFlag = () => new Int32Array(new SharedArrayBuffer(4));

describe('a pool of one thread', () => {
  let pool;
  beforeEach(() => {
    pool = new Pool({ script, threads: 1, maxWaiting: 3, purpose: 'with tests' });
  });
  afterEach(() => pool.close());

  test.each(['exit', 'hoard'])('replaces a thread that dies by "%s", for the job behind it', async (job) => {
    const [fatal, next] = [pool.run(JOBS, job), pool.run(JOBS, 'echo', 'next')];
    await expect(fatal).rejects.toMatchObject(UNAVAILABLE);
    expect(await next).toBe('next');
  });

  test('replaces the thread of a cancelled job, and runs the waiting jobs in order', async () => {
    const [flag, cancel, done] = [newFlag(), new AbortController(), []];
    const hung = pool.run(JOBS, 'hang', flag, { signal: cancel.signal });
    const waiting = ['a', 'b', 'c'].map(async (text) => done.push(await pool.run(JOBS, 'echo', text)));
    await expect(pool.run(JOBS, 'echo', 'one too many')).rejects.toMatchObject(UNAVAILABLE);
    await eventually(() => expect(flag[0]).toBe(1));
    cancel.abort();
    await expect(hung).rejects.toMatchObject(UNAVAILABLE);
    await Promise.all(waiting);
    expect([done, pool.load]).toEqual([['a', 'b', 'c'], 0]);
  });

  test('runs urgent jobs before those that were waiting', async () => {
    const done = [];
    const jobs = ['first', 'a', 'urgent 1', 'urgent 2'].map(async (text) =>
      done.push(await pool.run(JOBS, 'echo', text, { isUrgent: text.startsWith('urgent') })),
    );
    await Promise.all(jobs);
    expect([done, pool.load]).toEqual([['first', 'urgent 1', 'urgent 2', 'a'], 0]);
  });

  test('gives up on jobs, running or waiting, that outlast their time', async () => {
    const hung = pool.run(JOBS, 'hang', newFlag(), { withinMs: 200 });
    const late = pool.run(JOBS, 'echo', 'late', { withinMs: 1 });
    await Promise.all([
      expect(hung).rejects.toMatchObject({ ...UNAVAILABLE, message: expect.stringContaining('too slow') }),
      expect(late).rejects.toMatchObject({
        ...UNAVAILABLE,
        message: expect.stringContaining('busy with tests'),
      }),
    ]);
    expect(await pool.run(JOBS, 'echo', 'again')).toBe('again');
  });
});

describe('a pool that callers share', () => {
  let pool;
  const open = (threads: number) => {
    pool = new Pool({
      script,
      threads,
      maxWaiting: 3,
      sparesAThread: true,
      dropsAbandoned: true,
      purpose: '',
    });
  };
  afterEach(() => pool.close());
  const runAs = (account: Account, ...job) =>
    new Promise((resolve) => schedule(account, () => resolve(pool.run(JOBS, ...job))));
  const newAccount = (isAnonymous = false) => new Account(new Share(isAnonymous));
  const release = (flag) => Atomics.notify(flag, 0, Atomics.store(flag, 0, 2));

  test("runs a newcomer's job before another's backlog", async () => {
    open(1);
    const [busy, flag, counter] = [newAccount(), newFlag(), newFlag()];
    // Answers may be heard out of order, so each job counts its own place.
    const jobs = [runAs(busy, 'hang', flag), ...[1, 2, 3].map(() => runAs(busy, 'count', counter))];
    await expect(runAs(busy, 'echo', 'one too many')).rejects.toMatchObject(UNAVAILABLE);
    jobs.push(runAs(newAccount(), 'count', counter));
    await eventually(() => expect([flag[0], pool.load]).toEqual([1, 5]));
    // Long enough to use up its turn.
    await sleep(300);
    release(flag);
    const [lastOfBacklog, newcomer] = (await Promise.all(jobs)).slice(-2);
    expect(newcomer).toBeLessThan(lastOfBacklog);
  });

  test('keeps a thread from anonymous callers, and drops the waiting jobs of one who has left', async () => {
    open(2);
    const [first, second, flag] = [newAccount(true), newAccount(true), newFlag()];
    const running = runAs(first, 'hang', flag);
    await eventually(() => expect(flag[0]).toBe(1));
    const waiting = runAs(second, 'hang', newFlag());
    expect(await runAs(newAccount(), 'echo', 'served')).toBe('served');

    first.close();
    second.close();
    await expect(waiting).rejects.toMatchObject(UNAVAILABLE);
    release(flag);
    await running;
    expect(pool.load).toBe(0);
  });
});

test("one caller's few short jobs run together", async () => {
  const clock = jest.spyOn(performance, 'now').mockReturnValue(0);
  const queue = new JobQueue({ threads: 1, maxWaiting: 10, sparesAThread: false });
  const started = [];
  const ask = (...names: string[]) => {
    const account = new Account(new Share(false));
    return names.map((name) =>
      queue.run(account, async () => started.push(name), new AbortController().signal),
    );
  };
  await Promise.all([...ask('first'), ...ask('a1', 'a2', 'a3'), ...ask('b1', 'b2')]);
  clock.mockRestore();
  expect(started).toEqual(['first', 'a1', 'a2', 'a3', 'b1', 'b2']);
});
