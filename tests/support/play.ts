import type { Api } from './api';

/** Three steps right win it, the last two of them pushes. */
export const CORRIDOR = { board: ['#######', '#X O *#', '#######'] };
/** It has no target, so it never ends. */
export const HALL = { board: ['X'.padEnd(50)] };

/** Starts a game, and gives it with its path. */
export async function newGame(api: Api, body: object = CORRIDOR, kind = 'boxed-in') {
  const { body: game } = await api.post(`/v1/${kind}/games`, body).expect(201);
  return { ...game, path: `/v1/games/${game.id}`, watchPath: `/v1/watch/${game.watchId}` };
}

export async function play(api: Api, { path }, moves: string, notation?: string) {
  return (await api.post(`${path}/moves`, { moves, notation }).expect(200)).body;
}

export async function getJson(api: Api, route: string) {
  return (await api.get(route).expect(200)).body;
}

export async function getText(api: Api, route: string) {
  const { text, body } = await api.get(route).expect(200);
  return text ?? body.toString();
}

/** The status and code of an answer, as in `409 game-over`. */
export function verdictOf({ status, body }) {
  return status < 400 ? String(status) : `${status} ${body.code}`;
}

export async function verdict(request: PromiseLike<{ status: number; body: unknown }>) {
  return verdictOf(await request);
}

/** Follows `next` to the end of a list. */
export async function allPages(api: Api, route: string, limit: number) {
  const pages = [await getJson(api, `${route}?limit=${limit}`)];
  while (pages.at(-1).next !== null) {
    pages.push(await getJson(api, `${route}?limit=${limit}&cursor=${pages.at(-1).next}`));
  }
  return pages.map(({ items }) => items);
}

let students = 0;

export async function newStudent(server): Promise<Api> {
  const roster = `Name,Email\nStudent ${++students},student${students}@example.edu\n`;
  const { body } = await server.staff.post('/v1/students/import', roster).expect(200);
  return server.as(body.students[0].token);
}
