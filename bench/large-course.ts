// Times a page of grades and of the leaderboard at 10,000 students and 100,000 attempts,
// and the longest that a move waits while a roster of 50,000 is imported. Give "pages" or "roster" to run only that part.

import { setTimeout as sleep } from 'node:timers/promises';
import Sqlite from 'better-sqlite3';
import { Connection, field } from './support/connection';
import { median, print, timed } from './support/figures';
import { main } from './support/main';
import { scratchPath, type Server, STAFF_TOKEN, startGridref } from './support/servers';

const STUDENTS = 10_000;
const ATTEMPTS_EACH = 10;
const ROSTER_ROWS = 50_000;
const ROUNDS = 7;
const HALL = { xsb: '########\n#@   $.#\n########' };
const TASKS = ['one', 'two', 'three'].map((id) => ({
  id,
  type: 'solve',
  points: 10,
  efficiency: 0.5,
  ...HALL,
}));
const LAB = '/v1/assignments/lab';

type Client = Pick<Connection, 'call'>;

/** It connects for each request, as the server closes a connection that waits through the slow steps. */
function clientOf({ port }: Server, token: string): Client {
  return {
    async call(...request) {
      const connection = await Connection.open(port, token);
      return connection.call(...request).finally(() => connection.close());
    },
  };
}

function roster(rows: number, name: string): string {
  const lines = Array.from(
    { length: rows },
    (_, index) => `${name} ${index},s${index}@example.edu,Lab ${index % 20}`,
  );
  return ['Name,Email,Groups', ...lines].join('\n');
}

/** Milliseconds by the clock, and of the server's main thread. */
async function cost(server: Server, work: () => Promise<unknown>): Promise<[number, number]> {
  const before = server.cpuMs();
  return [await timed(work), server.cpuMs() - before];
}

async function sit(student: Client, moves: string): Promise<void> {
  const attempt = await student.call('POST', `${LAB}/attempts`);
  await student.call('POST', `/v1/games/${field(attempt, 'gameId')}/moves`, JSON.stringify({ moves }));
  await student.call('POST', `/v1/attempts/${field(attempt, 'id')}/finish`);
}

/** Gives every other student copies of the first one's attempts, each time in another order. */
function copyAttempts(file: string): void {
  const db = new Sqlite(file);
  db.exec(`
    INSERT INTO attempts (id, assignment_id, owner, practice, number, ignores_dates, started_at, ended_at,
                          final_deadline, results, games, endings)
    SELECT hex(randomblob(11)), assignment_id, p.id, 0, a.number, 0, started_at, ended_at, final_deadline,
           (SELECT results FROM attempts WHERE seq = 1 + (a.number * p.seq) % ${ATTEMPTS_EACH}), games, endings
    FROM attempts a CROSS JOIN people p WHERE p.role = 'student' AND p.id <> a.owner;
    PRAGMA wal_checkpoint(TRUNCATE)`);
  db.close();
}

async function pages(): Promise<void> {
  const file = scratchPath();
  const server = await startGridref(file);
  const staff = clientOf(server, STAFF_TOKEN);
  const lab = { id: 'lab', attempts: 100, leaderboard: true, tasks: TASKS };
  await staff.call('POST', '/v1/assignments', JSON.stringify(lab));
  const student = clientOf(
    server,
    field(await staff.call('POST', '/v1/students/import', roster(STUDENTS, 'Student')), 'token'),
  );
  const tutor = clientOf(
    server,
    field(
      await staff.call('POST', '/v1/staff', '{"name":"Tutor","role":"tutor","sections":["Lab 1"]}'),
      'token',
    ),
  );
  for (let number = 0; number < ATTEMPTS_EACH; number++) await sit(student, `${'da'.repeat(number)}dddd`);
  copyAttempts(file);

  const rows: [string, number, number, number][] = [];
  const measure = async (
    name: string,
    rounds: number,
    who: Client,
    path: string,
    before: () => Promise<unknown>,
  ): Promise<void> => {
    const costs = [];
    for (let round = 0; round < rounds; round++) {
      await before();
      costs.push(await cost(server, () => who.call('GET', `${LAB}/${path}`)));
    }
    const cpu = costs.map(([, ms]) => ms);
    rows.push([name, median(costs.map(([ms]) => ms)), median(cpu), Math.max(...cpu)]);
  };
  const play = (): Promise<void> => sit(student, 'dddd');
  let points = 10;
  const regrade = (): Promise<string> =>
    staff.call('PATCH', LAB, JSON.stringify({ tasks: [{ id: 'one', points: ++points }] }));
  await measure('leaderboard, first after a start', 1, student, 'leaderboard', play);
  await measure('100 grades', ROUNDS, staff, 'grades?limit=100&cursor=5000', play);
  await measure('1,000 grades', ROUNDS, staff, 'grades?limit=1000&cursor=5000', play);
  await measure('100 grades, for a tutor', ROUNDS, tutor, 'grades?limit=100', play);
  await measure('leaderboard', ROUNDS, student, 'leaderboard', play);
  await measure('100 grades, after a regrade', 3, staff, 'grades?limit=100', regrade);
  await measure('leaderboard, after a regrade', 3, student, 'leaderboard', regrade);
  print(['page', 'median ms', 'median CPU ms', 'most CPU ms'], rows);
  await server.stop();
}

async function rosters(): Promise<void> {
  const server = await startGridref();
  const [staff, player] = [
    await Connection.open(server.port, STAFF_TOKEN),
    await Connection.open(server.port),
  ];
  const game = field(await player.call('POST', '/v1/boxed-in/games', JSON.stringify(HALL)), 'id');
  const rows = [];
  for (const [what, name] of [
    ['all new', 'Student'],
    ['none changed', 'Student'],
    ['all changed', 'Renamed'],
  ]) {
    const text = roster(ROSTER_ROWS, name);
    const importing = timed(() => staff.call('POST', '/v1/students/import', text));
    const waits: [number, number][] = [];
    while ((await Promise.race([importing, sleep(5)])) === undefined) {
      waits.push(await cost(server, () => player.call('POST', `/v1/games/${game}/moves`, '{"moves":"da"}')));
    }
    const longest = [0, 1].map((column) => Math.max(...waits.map((wait) => wait[column])));
    rows.push([what, (await importing) / 1000, waits.length, ...longest]);
  }
  print(['roster', 'seconds', 'moves', 'longest move ms', 'most CPU ms in a move'], rows);
}

main(async () => {
  const part = process.argv.at(2);
  if (part !== 'roster') await pages();
  if (part !== 'pages') await rosters();
});
