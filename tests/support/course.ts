import { sql } from '../../src/platform/db/database';
import type { Api } from './api';
import { type TestServer, useServer } from './server';

/** Par is 3: `ddd`. */
export const CORRIDOR = '#######\n#@ $ .#\n#######';
export const WALK = { id: 'walk', type: 'solve', points: 10, xsb: CORRIDOR };
/** Whatever the dice say, `w` is blocked, `a` arrests one target of two, and `add` wins. */
export const HUNT = { id: 'hunt', type: 'chase', points: 20, games: 2, board: ['TPT'] };
export const DRILLS = { id: 'manners', type: 'protocol', points: 35 };

let made = 0;

export function unique(stem: string) {
  return `${stem}${++made}`;
}

/** A server, and short ways to fill it with students and assignments. */
export function useCourse(...args: Parameters<typeof useServer>) {
  const server = useServer(...args);
  return Object.assign(server, {
    enrol: (name?: string) => enrol(server, name),
    enrolIn: (section: string) => enrolIn(server, section),
    addTutor: async (...sections: string[]) => {
      const request = { name: unique('Tutor '), role: 'tutor', sections };
      const { id, name, token } = (await server.staff.post('/v1/staff', request).expect(201)).body;
      return { ...server.as(token), id, name, token };
    },
    set: (document?: object) => setAssignment(server, document),
    /** The audit entries as they are stored, oldest first. */
    audited: async () => {
      const rows = await server.services.store.db.read(sql`SELECT * FROM audit ORDER BY seq`);
      return rows.map((row) => ({
        action: row.action,
        before: JSON.parse(row.before_change),
        after: JSON.parse(row.after_change),
      }));
    },
    gradeOf: async (id: string, student: { id: string }) => {
      const { body } = await server.staff.get(`/v1/assignments/${id}/grades?limit=1000`).expect(200);
      return body.items.find(({ studentId }) => studentId === student.id);
    },
  });
}

export async function enrol(server: TestServer, name = unique('Student ')) {
  const email = `${unique('student')}@example.edu`;
  const { body } = await server.staff.post('/v1/students/import', `Name,Email\n${name},${email}`).expect(200);
  const [{ id, token }] = body.students;
  return { ...server.as(token), id, name, email, token };
}

async function enrolIn(server: TestServer, section: string) {
  const [name, login] = [unique('Student '), `${unique('student')}@example.edu`];
  const roster = `Student,SIS Login ID,Section\n${name},${login},"${section}"`;
  const [{ id, token }] = (await server.staff.post('/v1/students/import', roster).expect(200)).body.students;
  return { ...server.as(token), id, name, email: login, token };
}

export async function setAssignment(server: TestServer, document: object = {}): Promise<string> {
  const upload = server.staff.post('/v1/assignments', { id: unique('lab'), tasks: [WALK], ...document });
  return (await upload.expect(201)).body.id;
}

export async function start(api: Api, id: string, body?: object) {
  return (await api.post(`/v1/assignments/${id}/attempts`, body).expect(201)).body;
}

export function gamePath(attempt, index = 0) {
  return `/v1/games/${attempt.games[index].gameId}`;
}

/** Sends each game of the attempt its keys, if it has any. */
export async function play(api: Api, attempt, keys: string[]) {
  for (const [index, moves] of keys.entries()) {
    if (moves) await api.post(`${gamePath(attempt, index)}/moves`, { moves }).expect(200);
  }
}

export async function finish(api: Api, attempt) {
  return (await api.post(`/v1/attempts/${attempt.id}/finish`).expect(200)).body;
}

/** A whole attempt, from start to marks. */
export async function sit(api: Api, id: string, keys: string[], body?: object) {
  const attempt = await start(api, id, body);
  await play(api, attempt, keys);
  return finish(api, attempt);
}

/** A refusal in a few words, such as `409 attempt-closed`. */
export async function refusal(request: PromiseLike<{ status: number; body: { code?: string } }>) {
  const { status, body } = await request;
  return `${status} ${body.code}`;
}

/** Stops the clock of the servers in this process, so that it moves only when a test says so. */
export function useClock() {
  const realNow = Date.now;
  let now = realNow();
  beforeAll(() => void (Date.now = () => now));
  afterAll(() => void (Date.now = realNow));
  return {
    set: (time: number) => void (now = time),
    advance: (seconds: number) => void (now += 1000 * seconds),
    in: (seconds: number) => new Date(now + 1000 * seconds).toISOString(),
  };
}
