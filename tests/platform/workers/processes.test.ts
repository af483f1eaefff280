import { writeFileSync } from 'node:fs';
import path from 'node:path';
import { Processes } from '../../../src/platform/workers/processes';
import { ROOT, scratchDir } from '../../support/files';

const WORKERS = JSON.stringify(path.join(ROOT, 'dist/platform/workers'));
/** `hold` keeps its process until the file that it is given exists. */
const JOBS = `
  exports.echo = (text) => text;
  exports.die = () => process.kill(process.pid, 'SIGKILL');
  exports.hold = (file) => { while (!require('fs').existsSync(file)) Atomics.wait(new Int32Array(new SharedArrayBuffer(4)), 0, 0, 10); };
  exports.arm = () => void (exports.fire = new Promise((_, reject) => (exports.reject = reject)));
  exports.trip = (text) => (exports.reject(new Error('late')), text);
  require(${WORKERS} + '/serve-jobs').serveJobs();`;

let [processes, folder] = [undefined, ''];
beforeEach(async () => {
  folder = scratchDir();
  writeFileSync(path.join(folder, 'jobs.js'), JOBS);
  const settings = { count: 2, countPerCaller: 1, megabytes: 100, isQuick: true };
  processes = new Processes(path.join(folder, 'jobs.js'), {}, settings);
  await processes.start();
});
afterEach(() => processes.destroy());

const run = (caller: object, name: string, input = '') =>
  processes.run(
    { path: path.join(folder, 'jobs.js'), name, input },
    { signal: new AbortController().signal, caller },
  );
const hold = (caller: object) => run(caller, 'hold', path.join(folder, 'go'));
const release = () => writeFileSync(path.join(folder, 'go'), '');

test('the jobs that share a batch with a slow one or a deadly one are still answered', async () => {
  const held = hold({});
  const answers = await Promise.allSettled([run({}, 'echo', 'a'), run({}, 'die'), run({}, 'echo', 'b')]);
  expect(answers.map(({ value, reason }) => value?.result ?? reason.code)).toEqual(['a', 'unavailable', 'b']);
  release();
  await held;
});

test('callers whose jobs were stopped leave a process for the others', async () => {
  const unlucky = [{}, {}];
  await Promise.allSettled(unlucky.map((caller) => run(caller, 'die')));
  const held = unlucky.map(hold);
  for (const text of ['a', 'b']) expect(await run({}, 'echo', text)).toEqual({ result: text });
  release();
  await Promise.all(held);
});

test("a promise that an earlier job left behind is not this job's fault", async () => {
  await run({}, 'arm');
  expect(await run({}, 'trip', 'a')).toEqual({ result: 'a' });
});
