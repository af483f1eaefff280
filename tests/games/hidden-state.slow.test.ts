// Two deals that differ only in what is hidden must get the same answers on every route, until their scenes differ.
import path from 'node:path';
import { isDeepStrictEqual } from 'node:util';
import type { AddedPosition } from '../../src/games/added/position';
import { useGames } from '../support/added-games';
import { operations } from '../support/contract';
import { start, useCourse } from '../support/course';
import { scratchSqlite } from '../support/databases';
import { firstEvent } from '../support/events';
import { MODULES } from './deals';
import { startOf, stepOf } from './foresight';

const FIXTURES = ['cave.js', 'hide-and-seek.js'].map((name) => path.join(__dirname, 'added/fixtures', name));
const HIDDEN = [...MODULES, ...FIXTURES].filter((file) => jest.requireActual(file).hidesState);

const MOVES = 6;
/** By a route's last part, the queries to try besides none. Some are out of range, so that limits are told. */
const QUERIES = {
  '{id}': ['scene=true'],
  '{watchId}': ['scene=true'],
  board: ['format=svg', 'format=png', 'turn=1', 'turn=999'],
  scene: ['turn=1'],
  replay: ['from=1', 'to=999'],
};
const READS = operations
  .filter(({ method, template }) => method === 'GET' && /^\/v1\/(games|watch)\b/.test(template))
  .flatMap(({ template }) => [
    template,
    ...(QUERIES[path.basename(template)] ?? []).map((query) => `${template}?${query}`),
  ]);

useGames(...HIDDEN);
const course = useCourse(scratchSqlite, { dealsKey: 'hidden state' });

/** A student with one game. Its `names` are all that may differ from another student's answers. */
async function playerOf(student, id: string, names: string[] = []) {
  const { watchId } = (await student.get(`/v1/games/${id}`).expect(200)).body;
  const position = await startOf(course, id);
  return { student, id, watchId, position, names: [id, watchId, student.id, ...names] };
}

type Player = Awaited<ReturnType<typeof playerOf>> & { attemptId?: string; created?: string };

async function practising(kind: string, seed: number): Promise<Player> {
  const student = await course.enrol();
  const { body, text } = await student.post(`/v1/${kind}/games`, { seed }).expect(201);
  return { ...(await playerOf(student, body.id)), created: text };
}

/** A task's id decides its deal. */
async function beingGraded(kind: string, seed: number): Promise<Player> {
  const [student, taskId] = [await course.enrol(), `deal${seed}`];
  const id = await course.set({ tasks: [{ id: taskId, type: 'play', points: 10, game: kind }] });
  const attempt = await start(student, id);
  const player = await playerOf(student, attempt.games[0].gameId, [attempt.id, `"${id}"`, taskId]);
  return { ...player, attemptId: attempt.id, created: JSON.stringify(attempt) };
}

/** It drops times too. */
function withoutNames(text: string, { names }: Player) {
  const general = text.replace(/\d{4}-\d\d-\d\dT[\d:.]+Z|"requestId":"[\w-]+"/g, '');
  return names.reduce((rest, name) => rest.replaceAll(name, ''), general);
}

async function answerTo(player: Player, method: string, template: string, body?: object) {
  const { student, id, watchId, attemptId } = player;
  const route = template.replace('{id}', id).replace('{watchId}', watchId).replace('{attemptId}', attemptId);
  if (route.endsWith('/events')) {
    return withoutNames(JSON.stringify(await firstEvent(course.url + route, student.token)), player);
  }
  const { status, headers, text, body: bytes } = await student[method](route, body);
  const head = [status, headers.etag, ...Object.keys(headers)].join(' ');
  return withoutNames(`${head}\n${text ?? bytes.toString('latin1')}`, player);
}

/** An action after which both games go on, with the same scene. Its sorts, such as `open` and `flag`, take turns. */
function actionThatShowsTheSame([one, other]: AddedPosition[], turn: number) {
  const showsTheSame = (action: string) => {
    const [a, b] = [one, other].map((position) => stepOf(position, action));
    const goesOn = [a, b].every(({ position, logged }) => logged !== '' && position.status === 'playing');
    return goesOn && isDeepStrictEqual(a.position.layout, b.position.layout);
  };
  const sorts = [...new Set(one.actions().map((action) => action.split(' ')[0]))];
  const preferred = one.actions().filter((action) => action.startsWith(sorts[turn % sorts.length]));
  return [...preferred, ...one.actions()].find(showsTheSame);
}

describe.each(HIDDEN.map((file) => jest.requireActual(file).kind))('%s', (kind) => {
  test.each([
    ['practice', practising],
    ['graded', beingGraded],
  ])('gives nothing hidden away in a %s game', async (_sort, begin) => {
    const players = [await begin(kind, 1), await begin(kind, 2)];
    const compare = async (method: string, route: string, body?: object) => {
      const [one, other] = await Promise.all(players.map((player) => answerTo(player, method, route, body)));
      expect(`${route} ${one}`).toBe(`${route} ${other}`);
      return Number(one.slice(0, 3));
    };
    const move = (moves: string) => compare('post', '/v1/games/{id}/moves', { moves });
    const [created, createdToo] = players.map((player) => withoutNames(player.created, player));
    expect(created).toBe(createdToo);

    let positions = players.map(({ position }) => position);
    for (let turn = 0; turn < MOVES; turn++) {
      const action = actionThatShowsTheSame(positions, turn);
      expect(await move(action)).toBe(200);
      positions = positions.map((position) => stepOf(position, action).position);
    }
    expect(positions[0].identity).not.toBe(positions[1].identity);

    await move('no such action');
    expect(await move('é')).toBe(422);
    expect(await move('w,'.repeat(100_001))).toBe(422);
    for (const route of READS) await compare('get', route);
    const isGraded = begin === beingGraded;
    for (const command of ['undo', 'redo', 'restart']) {
      expect(await compare('post', `/v1/games/{id}/${command}`)).toBe(isGraded ? 403 : 200);
    }
    if (isGraded) {
      await compare('get', '/v1/attempts/{attemptId}');
      expect(await compare('post', '/v1/attempts/{attemptId}/finish')).toBe(200);
      await compare('get', '/v1/games/{id}?scene=true');
    }
    await compare('delete', '/v1/games/{id}');
  });
});
