// The start of a lab: 1,000 students start the example assignment within ten seconds of its upload.
// Meanwhile, five times a second, a student of another assignment finishes an attempt.
// Usage: npx tsx bench/lab-start.ts [ROUNDS]
import { readFileSync } from 'node:fs';
import { setTimeout as sleep } from 'node:timers/promises';
import { packagePath } from '../dist/platform/paths';
import { Connection, field } from './support/connection';
import { assignment } from './support/course';
import { median, print, quantile, timed } from './support/figures';
import { enrol } from './support/load';
import { main } from './support/main';
import { type Build, BUILDS, processCpuMs, STAFF_TOKEN } from './support/servers';

const STUDENTS = 1_000;
const OTHERS = 50;
const ARRIVAL_MS = 10_000;

interface Post {
  readonly token: string;
  readonly path: string;
}

/** Sends each on a connection of its own, evenly spread over the time of arrival, and gives how long they took. */
function arrive(port: number, posts: readonly Post[]): Promise<number[]> {
  return Promise.all(
    posts.map(async ({ token, path }, index) => {
      await sleep((ARRIVAL_MS * index) / posts.length);
      return timed(() => post(port, { token, path }));
    }),
  );
}

async function post(port: number, { token, path }: Post, body?: string): Promise<string> {
  const connection = await Connection.open(port, token);
  return connection.call('POST', path, body).finally(() => connection.close());
}

async function measure({ name, start }: Build): Promise<(string | number)[]> {
  const server = await start();
  const { port } = server;
  const staff = await Connection.open(port, STAFF_TOKEN);
  const tokens = await enrol(staff, STUDENTS + OTHERS);
  staff.close();
  const upload = { token: STAFF_TOKEN, path: '/v1/assignments' };
  await post(port, upload, JSON.stringify(assignment('other', 1)));
  const finishes: Post[] = [];
  for (const token of tokens.splice(STUDENTS)) {
    const attempt = await post(port, { token, path: '/v1/assignments/other/attempts' });
    finishes.push({ token, path: `/v1/attempts/${field(attempt, 'id')}/finish` });
  }

  const uploadedAt = performance.now();
  const lab = await post(port, upload, readFileSync(packagePath('examples/assignment.yaml'), 'utf8'));
  const uploadMs = performance.now() - uploadedAt;
  const path = `/v1/assignments/${field(lab, 'id')}/attempts`;
  const before = { all: processCpuMs(server.pid), requests: server.cpuMs() };
  const starts = tokens.map((token) => ({ token, path }));
  const [started, finished] = await Promise.all([arrive(port, starts), arrive(port, finishes)]);
  const row = [
    name,
    uploadMs,
    median(started),
    quantile(started, 0.99),
    Math.max(...finished),
    (processCpuMs(server.pid) - before.all) / STUDENTS,
    (server.cpuMs() - before.requests) / STUDENTS,
    server.megabytes('VmHWM'),
  ];
  await server.stop();
  return row;
}

main(async () => {
  const rows = [];
  for (let round = 0; round < Number(process.argv.at(2) ?? 3); round++) {
    for (const build of BUILDS) rows.push(await measure(build));
  }
  print(
    [
      '',
      'upload ms',
      'start p50 ms',
      'p99 ms',
      'slowest finish ms',
      'CPU ms a student',
      'in the request thread',
      'peak MB',
    ],
    rows,
  );
});
