import { randomUUID } from 'node:crypto';
import Sqlite from 'better-sqlite3';
import { field } from './connection';
import { type Server, STAFF_TOKEN } from './servers';

export const STUDENTS = 10_000;
export const ATTEMPTS_EACH = 10;
const HALL = '########\n#@   $.#\n########';

export type Client = (method: string, path: string, body?: string | object) => Promise<string>;

/** Sends requests that must succeed, each with a new idempotency key. */
export function clientOf({ port }: Server, token: string): Client {
  return async (method, path, body) => {
    const answer = await fetch(`http://127.0.0.1:${port}/v1/${path}`, {
      method,
      headers: { Authorization: `Bearer ${token}`, 'Idempotency-Key': randomUUID() },
      body: typeof body === 'object' ? JSON.stringify(body) : body,
    });
    const text = await answer.text();
    if (!answer.ok) throw new Error(`${method} ${path}: ${answer.status} ${text}`);
    return text;
  };
}

export function roster(rows: number, name: string): string {
  const lines = Array.from(
    { length: rows },
    (_, index) => `${name} ${index},s${index}@example.edu,Lab ${index % 5}`,
  );
  return ['Name,Email,Groups', ...lines].join('\n');
}

export function assignment(id: string, tasks: number): object {
  const task = { type: 'solve', points: 10, efficiency: 0.5, xsb: HALL };
  return {
    id,
    attempts: 1_000,
    leaderboard: true,
    tasks: Array.from({ length: tasks }, (_, index) => ({ id: `t${index}`, ...task })),
  };
}

/** A whole attempt, which wins its first game after `detours` steps there and back. */
export async function sit(student: Client, id: string, detours = 0, practice = false): Promise<void> {
  const attempt = await student('POST', `assignments/${id}/attempts`, { practice });
  await student('POST', `games/${field(attempt, 'gameId')}/moves`, { moves: `${'da'.repeat(detours)}dddd` });
  await student('POST', `attempts/${field(attempt, 'id')}/finish`);
}

/** Writes straight to the database, where the API would take hours. */
export function runSql(file: string, statements: string): void {
  const db = new Sqlite(file);
  db.exec(
    `PRAGMA synchronous = OFF; PRAGMA cache_size = -200000; ${statements}; PRAGMA wal_checkpoint(TRUNCATE)`,
  );
  db.close();
}

/** Gives the other students, up to a place in the roster, copies of the first one's attempts, each in another order. */
export function copyAttempts(id: string, students: number): string {
  return `
    CREATE TEMP TABLE originals AS SELECT * FROM attempts WHERE assignment_id = '${id}';
    INSERT INTO attempts (id, assignment_id, owner, practice, number, ignores_dates, started_at, ended_at,
                          final_deadline, results, games, endings)
    SELECT hex(randomblob(11)), assignment_id, p.id, practice, a.number, 0, started_at, ended_at, final_deadline,
           (SELECT results FROM originals WHERE number = 1 + (a.number * p.seq) % (SELECT COUNT(*) FROM originals)),
           games, endings
    FROM originals a CROSS JOIN people p WHERE p.role = 'student' AND p.id <> a.owner AND p.seq <= ${students};
    DROP TABLE originals`;
}

/** Sets the assignment `lab`, and enrols STUDENTS who have made their attempts at it. Gives the import's answer. */
export async function fillLargeCourse(server: Server, file: string): Promise<string> {
  const staff = clientOf(server, STAFF_TOKEN);
  await staff('POST', 'assignments', assignment('lab', 3));
  const enrolled = await staff('POST', 'students/import', roster(STUDENTS, 'Student'));
  const student = clientOf(server, field(enrolled, 'token'));
  for (let detours = 0; detours < ATTEMPTS_EACH; detours++) await sit(student, 'lab', detours);
  runSql(file, copyAttempts('lab', STUDENTS));
  return enrolled;
}
