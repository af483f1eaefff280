// "pages" times grades and the leaderboard at 10,000 students and 100,000 attempts.
// "turns" finds the longest turn of the event loop in each course operation, at 50,000 students.
// "rosters" times another student's moves while 5,000 students are imported, changed and given new tokens.
// Give one of these words to run only that part. "rosters" also takes another number of students, and then the URL of
// an empty PostgreSQL database.

import { readFileSync, writeFileSync } from 'node:fs';
import { setTimeout as sleep } from 'node:timers/promises';
import { packagePath } from '../dist/platform/paths';
import { Connection, field } from './support/connection';
import {
  assignment,
  ATTEMPTS_EACH,
  type Client,
  clientOf,
  copyAttempts,
  fillLargeCourse,
  roster,
  runSql,
  sit,
  STUDENTS,
} from './support/course';
import { median, print, timed } from './support/figures';
import { startGradedGames } from './support/load';
import { main } from './support/main';
import { scratchPath, type Server, STAFF_TOKEN, startGridref } from './support/servers';

const ROSTER_ROWS = 50_000;
const COURSE_ROWS = 5_000;
const MOVE_PAUSE_MS = 5;
const ROUNDS = 7;
const UNLIMITED = { GRIDREF_RATE_LIMIT: '0' };
const TUTOR = { name: 'Tutor', role: 'tutor', sections: ['Lab 1'] };
const LAB = 'assignments/lab';

/** Milliseconds by the clock, and of the server's main thread. */
async function cost(server: Server, work: () => Promise<unknown>): Promise<[number, number]> {
  const before = server.cpuMs();
  return [await timed(work), server.cpuMs() - before];
}

async function pages(): Promise<void> {
  const file = scratchPath();
  let server = await startGridref(file, UNLIMITED);
  const as =
    (token: string): Client =>
    (...request) =>
      clientOf(server, token)(...request);
  const staff = as(STAFF_TOKEN);
  const enrolled = await fillLargeCourse(server, file);
  const student = as(field(enrolled, 'token'));
  const tutor = as(field(await staff('POST', 'staff', TUTOR), 'token'));

  const rows: [string, number, number, number][] = [];
  const measure = async (
    name: string,
    before: () => Promise<unknown>,
    work: () => Promise<unknown>,
    rounds = ROUNDS,
  ): Promise<void> => {
    const costs = [];
    for (let round = 0; round < rounds; round++) {
      await before();
      costs.push(await cost(server, work));
    }
    const cpu = costs.map(([, ms]) => ms);
    rows.push([name, median(costs.map(([ms]) => ms)), median(cpu), Math.max(...cpu)]);
  };
  const restart = async (pauseMs: number): Promise<void> => {
    await server.stop();
    server = await startGridref(file, UNLIMITED);
    await sleep(pauseMs);
  };
  let changes = 10;
  const play = (): Promise<void> => sit(student, 'lab');
  const regrade = (): Promise<string> => staff('PATCH', LAB, { tasks: [{ id: 't0', points: ++changes }] });
  const rename = (): Promise<string> =>
    staff('PATCH', `people/${field(enrolled, 'id')}`, { name: `Renamed ${++changes}` });
  const board = (): Promise<string> => student('GET', `${LAB}/leaderboard`);
  const crowd = (): Promise<string[]> => Promise.all(Array.from({ length: 20 }, board));
  const grades = (who: Client, query: string) => () => who('GET', `${LAB}/grades?${query}`);

  await measure('leaderboard, in the instant of a start', () => restart(0), board, 3);
  await measure('20 leaderboards, in that instant', () => restart(0), crowd, 3);
  await measure('leaderboard, first 3 s after a start', () => restart(3_000), board, 3);
  await measure('leaderboard', play, board);
  await measure('20 leaderboards at once', play, crowd);
  await measure('leaderboard, after a student is edited', rename, board);
  await measure('leaderboard, after a regrade', regrade, board, 3);
  await measure('100 grades', play, grades(staff, 'limit=100&cursor=5000'));
  await measure('1,000 grades', play, grades(staff, 'limit=1000&cursor=5000'));
  await measure('100 grades, for a tutor', play, grades(tutor, 'limit=100'));
  await measure('100 grades, after a regrade', regrade, grades(staff, 'limit=100'), 3);
  print(['page', 'median ms', 'median CPU ms', 'most CPU ms'], rows);
  await server.stop();
}

function hall(side: number): string {
  const [wall, floor] = ['#'.repeat(side), `#${' '.repeat(side - 2)}#`];
  return [wall, `#@$.${floor.slice(4)}`, ...Array<string>(side - 3).fill(floor), wall].join('\n');
}

/** A copy of one game for each attempt, and an extension and an override for each student. */
function fillAssignment(id: string): string {
  return `
    INSERT INTO games (id, watch_id, owner, attempt_id, kind, rules_version, checkpoint_interval, created_at,
                       updated_at, version, keys_sent, closed, step, length, tail, saved, deal)
    SELECT hex(randomblob(11)), hex(randomblob(11)), a.owner, a.id, kind, rules_version, checkpoint_interval,
           created_at, updated_at, version, keys_sent, closed, step, length, tail, saved, deal
    FROM attempts a, (SELECT * FROM games LIMIT 1) WHERE assignment_id = '${id}' AND practice = 1;
    INSERT INTO extensions SELECT '${id}', id, 4e12 + seq, 1, 1, NULL FROM people WHERE role = 'student';
    INSERT INTO overrides SELECT '${id}', id, seq % 1000, 'Marked by hand' FROM people WHERE role = 'student'`;
}

async function turns(): Promise<void> {
  const [file, turnsFile] = [scratchPath(), scratchPath()];
  const meter = `--require ${JSON.stringify(packagePath('bench/support/turn-meter.js'))}`;
  const server = await startGridref(file, { ...UNLIMITED, NODE_OPTIONS: meter, TURNS_FILE: turnsFile });
  const staff = clientOf(server, STAFF_TOKEN);
  const rows: [string, number, number][] = [];
  const measure = async (name: string, who: Client, ...request: Parameters<Client>): Promise<string> => {
    writeFileSync(turnsFile, '');
    let answer = '';
    const [, cpuMs] = await cost(server, async () => (answer = await who(...request)));
    await sleep(20);
    rows.push([name, cpuMs, Math.max(...readFileSync(turnsFile, 'utf8').split('\n').map(Number))]);
    return answer;
  };
  const enrol = (name: string, text: string): Promise<string> =>
    measure(`roster, ${name}`, staff, 'POST', 'students/import', text);

  await enrol('all new', roster(ROSTER_ROWS, 'Student'));
  await enrol('none changed', roster(ROSTER_ROWS, 'Student'));
  await enrol('all changed', roster(ROSTER_ROWS, 'Renamed'));
  await enrol('all skipped', roster(ROSTER_ROWS, 'Student').replaceAll('@', ' '));
  const issued = await measure('unused tokens', staff, 'POST', 'students/tokens', { unused: true });
  const student = clientOf(server, field(issued, 'token'));
  const [id, otherId] = [issued, issued.slice(issued.indexOf('},{'))].map((json) => field(json, 'id'));
  const tutor = clientOf(server, field(await staff('POST', 'staff', TUTOR), 'token'));
  await measure('a tutor of 10,000, first', tutor, 'GET', 'me');
  await measure('a tutor of 10,000, again', tutor, 'GET', 'me');
  await measure('edit a student', staff, 'PATCH', `people/${id}`, { email: 'new@example.edu' });

  const description = '| *a* | [b](https://example.edu) |\n|-|-|\n'.padEnd(
    20_000,
    '| *a* | `b` www.c.edu |\n',
  );
  await measure('set 50 tasks', staff, 'POST', 'assignments', { ...assignment('wide', 50), description });
  for (let copy = 0; copy < 200; copy++) {
    const document = { ...assignment(`copy${copy}`, 1), leaderboard: false };
    await staff('POST', 'assignments', {
      ...document,
      description: `${copy}\n\n${description.slice(0, -9)}`,
    });
  }
  const hunts = ['one', 'two'].map((id) => ({ id, type: 'chase', points: 10, games: 100 }));
  await staff('POST', 'assignments', { id: 'deep', tasks: hunts });
  const attempt = await measure('start 200 games', student, 'POST', 'assignments/deep/attempts');
  await measure('finish 200 games', student, 'POST', `attempts/${field(attempt, 'id')}/finish`);
  await staff('POST', 'collections?id=pool', Array<string>(5_000).fill(hall(31)).join('\n\n'));
  const levels = { id: 'set', type: 'solve', points: 10, levels: 'pool', pick: 200 };
  await measure('set 5,000 levels of 31 × 31', staff, 'POST', 'assignments', { id: 'set', tasks: [levels] });
  await measure('start 200 of them', student, 'POST', 'assignments/set/attempts');
  for (const name of ['lab', 'replaced', 'deleted']) await staff('POST', 'assignments', assignment(name, 3));
  for (let detours = 0; detours < ATTEMPTS_EACH; detours++) {
    for (const name of ['lab', 'wide']) await sit(student, name, detours);
    for (const name of ['replaced', 'deleted']) await sit(student, name, detours, true);
  }
  runSql(
    file,
    [
      ...['lab', 'replaced', 'deleted'].flatMap((name) => [
        copyAttempts(name, STUDENTS),
        fillAssignment(name),
      ]),
      ...['wide', 'deep'].map((name) => copyAttempts(name, 200)),
    ].join(';'),
  );

  for (const [who, name, paths] of [
    [staff, '', ['students', 'staff', 'assignments', 'audit', 'attempts', `${LAB}/grades`]],
    [staff, '', ['leaderboard', 'extensions', 'overrides'].map((list) => `${LAB}/${list}`)],
    [staff, '', ['assignments/wide/grades', 'attempts?assignmentId=wide', 'attempts?assignmentId=deep']],
    [staff, '', ['audit?newestFirst=true', `audit?personId=${id}`]],
    [tutor, ', for a tutor', ['students', 'attempts', `${LAB}/grades`, `${LAB}/leaderboard`]],
  ] as const) {
    for (const path of paths) {
      const query = `${path.includes('?') ? '&' : '?'}limit=1000`;
      await measure(`list ${path.replace(id, '…')}${name}`, who, 'GET', path + query);
    }
  }
  for (const format of ['csv', 'canvas', 'moodle']) {
    await measure(`export ${format}`, staff, 'GET', `${LAB}/grades?format=${format}`);
  }
  await measure('export csv, 50 tasks', staff, 'GET', 'assignments/wide/grades?format=csv');
  const change = { keep: 'last', tasks: [{ id: 't0', points: 5 }] };
  await measure('preview a regrade', staff, 'PATCH', `${LAB}?dryRun=true`, change);
  await measure('regrade', staff, 'PATCH', LAB, change);
  await measure('merge', staff, 'POST', `people/${otherId}/merge`, { into: id });
  const replacement = assignment('replaced', 50);
  await measure('preview a replacement', staff, 'PUT', 'assignments/replaced?dryRun=true', replacement);
  await measure('replace, 100,000 practice attempts', staff, 'PUT', 'assignments/replaced', replacement);
  await measure('delete, 100,000 practice attempts', staff, 'DELETE', 'assignments/deleted');
  await measure(
    'set it again, which waits for the deletion',
    staff,
    'POST',
    'assignments',
    assignment('deleted', 1),
  );
  print(['operation', 'CPU ms', 'longest turn, CPU ms'], rows);
}

async function rosters(students = COURSE_ROWS, db = scratchPath()): Promise<void> {
  const server = await startGridref(db, UNLIMITED);
  const staff = clientOf(server, STAFF_TOKEN);
  const player = await staff('POST', 'students/import', 'Name,Email\nPlayer,player@example.edu');
  const [game] = await startGradedGames(server.port, [field(player, 'token')]);
  const connection = await Connection.open(server.port);
  const rows: (string | number)[][] = [];
  const measure = async (name: string, work: () => Promise<unknown>): Promise<void> => {
    const state = { isOver: false };
    const waits: number[] = [];
    const keepMoving = async (): Promise<void> => {
      while (!state.isOver) {
        waits.push(await timed(() => game.move(connection)));
        await sleep(MOVE_PAUSE_MS);
      }
    };
    const [ms] = await Promise.all([timed(work).finally(() => (state.isOver = true)), keepMoving()]);
    rows.push([name, ms, waits.length, median(waits), Math.max(...waits)]);
  };
  const [first, renamed] = ['Student', 'Renamed'].map((name) => roster(students, name));

  await game.move(connection);
  await measure('nothing', () => sleep(1_000));
  await measure('import, all new', () => staff('POST', 'students/import', first));
  await measure('import, all changed', () => staff('POST', 'students/import', renamed));
  await measure('replace all tokens', () => staff('POST', 'students/tokens', { unused: true }));
  print([`${students} students`, 'ms', 'moves meanwhile', 'median move, ms', 'slowest move, ms'], rows);
  connection.close();
  await server.stop();
}

main(async () => {
  const [part, students, db] = [2, 3, 4].map((place) => process.argv.at(place));
  const parts = { pages, turns, rosters: () => rosters(students ? Number(students) : undefined, db) };
  const chosen = Object.entries(parts).filter(([name]) => name === (part ?? name));
  if (chosen.length === 0) throw new Error(`The parts are ${Object.keys(parts).join(', ')}.`);
  for (const [, run] of chosen) await run();
});
