import { readFileSync } from 'node:fs';
import path from 'node:path';
import { baseline } from '../../../src/games/chaser/task/baseline';
import {
  finish,
  gamePath,
  HUNT,
  refusal,
  sit,
  start,
  unique,
  useClock,
  WALK,
  enrol,
  setAssignment,
  CORRIDOR,
} from '../../support/course';
import { onEachDatabase } from '../../support/databases';
import { ROOT } from '../../support/files';
import { useServer } from '../../support/server';
import { serverForTest } from '../../support/server-for-test';

const EXAMPLE = readFileSync(path.join(ROOT, 'examples/assignment.yaml'), 'utf8');

const clock = useClock();
const server = useServer(async () => ':memory:');

async function hintFor(api, board = ['P.T']) {
  const { body } = await api.post('/v1/chaser/games', { board }).expect(201);
  return api.get(`/v1/games/${body.id}/hint`);
}

describe('the marks of a chase task', () => {
  test('are scaled by fullMarksAt, which can be changed, and add up as printed', async () => {
    const task = { ...HUNT, points: 100, partial: 1, board: ['TPTT'], energy: 50 };
    const id = await setAssignment(server, { tasks: [{ ...task, games: 1 }] });
    const student = await enrol(server);
    const attempt = await sit(student, id, ['a']);
    const marksAt = async (fullMarksAt: number) => {
      await server.staff.patch(`/v1/assignments/${id}`, { tasks: [{ id: 'hunt', fullMarksAt }] }).expect(200);
      return (await student.get(`/v1/attempts/${attempt.id}`)).body.tasks[0].feedback.split('\n')[1];
    };
    const mean = '(0 won + 1 × 1 ÷ 3 for the share arrested in the rest) ÷ 1';
    expect(await marksAt(1)).toBe(`Marks: 100 × ${mean} = 33.33 of 100.`);
    expect(await marksAt(0.5)).toBe(`Marks: 100 × min(1, ${mean} ÷ 0.5) = 66.67 of 100.`);
    expect(await marksAt(0.25)).toBe(`Marks: 100 × min(1, ${mean} ÷ 0.25) = 100 of 100.`);
    expect((await student.get(`/v1/assignments/${id}`)).body.tasks[0].summary).toContain('divided by 0.25');
    for (const fullMarksAt of [0, 1.1]) {
      await server.staff.patch(`/v1/assignments/${id}`, { tasks: [{ id: 'hunt', fullMarksAt }] }).expect(422);
    }
  });
});

describe('the example assignment', () => {
  let uploaded;
  beforeAll(async () => (uploaded = (await server.staff.post('/v1/assignments', EXAMPLE).expect(201)).body));

  test('tells a path-finder from the starter, whatever their luck', async () => {
    const isHunt = ({ id }) => id === 'hunt';
    expect(uploaded.warnings).toEqual([expect.stringContaining('no closesAt')]);
    expect(uploaded.tasks.find(isHunt).baseline).toMatchObject({ high: 20 });

    // A busy machine cuts the upload's trial short, so this one is played with the clock stopped.
    const task = (await server.services.assignments.load('lab3')).tasks.find(isHunt);
    const now = jest.spyOn(performance, 'now').mockReturnValue(0);
    const trial = baseline(task);
    now.mockRestore();
    expect(trial).toMatchObject({ low: 20, high: 20 });
    expect(trial.games).toBeGreaterThanOrEqual(300);
    expect(trial.starter.high).toBeLessThan(10);
  });

  test('gives no hint to a client that copies its board', async () => {
    const student = await enrol(server);
    const attempt = await start(student, 'lab3');
    const { board } = (await student.get(gamePath(attempt, attempt.games.length - 1))).body;
    for (const api of [student, server.anonymous]) {
      const { status, body } = await hintFor(api, board);
      const detail = 'CHASER hints are for staff only while the assignment is open.';
      expect([status, body.code, body.detail]).toEqual([403, 'solver-closed', detail]);
    }
    expect((await hintFor(server.staff, board)).status).toBe(200);
  });
});

describe('the upload of a chase task', () => {
  test.each([
    [{ closeHints: false }, ['closeHints: true', 'cannot tell']],
    [{ energy: 5, games: 3, partial: 0 }, ['cannot tell', 'luck is worth']],
    [{ closeHints: false, void: true }, []],
  ])('with %j warns: %p', async (settings, warnings) => {
    const tasks = [{ id: 'hunt', type: 'chase', points: 20, closeHints: true, ...settings }];
    const { body } = await server.staff.post('/v1/assignments', { id: unique('lab'), tasks }).expect(201);
    expect(body.warnings).toEqual(warnings.map((text) => expect.stringContaining(text)));
  });
});

onEachDatabase('closed hints', (newDatabase) => {
  // Any assignment can close them, so each test has a database of its own.
  test('follow closeHints and closesAt, and leave the solver open', async () => {
    const server = await serverForTest(await newDatabase());
    const closesAt = clock.in(60);
    const id = await setAssignment(server, { closesAt, tasks: [HUNT] });
    expect((await hintFor(server.anonymous)).status).toBe(200);
    await server.staff
      .patch(`/v1/assignments/${id}`, { tasks: [{ id: 'hunt', closeHints: true }] })
      .expect(200);
    expect((await hintFor(server.anonymous)).body.detail).toContain(`only until ${closesAt}`);
    await server.anonymous.post('/v1/boxed-in/solve', { xsb: CORRIDOR }).expect(200);
    clock.advance(60);
    expect((await hintFor(server.anonymous)).status).toBe(200);
  });

  test('stay closed when the opening is put off, which hides nothing from those who have begun', async () => {
    const server = await serverForTest(await newDatabase());
    const tasks = [WALK, { ...HUNT, closeHints: true }];
    const id = await setAssignment(server, { closesAt: clock.in(900), leaderboard: true, tasks });
    const [student, idle] = [await enrol(server), await enrol(server)];
    const [done, live] = [await sit(student, id, ['ddd']), await start(student, id)];
    await server.staff.patch(`/v1/assignments/${id}`, { opensAt: clock.in(300) }).expect(200);

    expect(await refusal(student.post('/v1/boxed-in/solve', { xsb: CORRIDOR }))).toBe('403 solver-closed');
    expect(await refusal(hintFor(student))).toBe('403 solver-closed');
    expect((await student.get('/v1/assignments')).body.items).toMatchObject([{ id, status: 'upcoming' }]);
    await student.get(`/v1/assignments/${id}`).expect(200);
    const { body } = await student.get(`/v1/attempts?assignmentId=${id}`);
    expect(body.items).toMatchObject([{ id: done.id, score: 10 }, { id: live.id }]);
    expect((await student.post(`/v1/assignments/${id}/attempts`).expect(200)).body.id).toBe(live.id);

    await finish(student, live);
    await student.post(`/v1/assignments/${id}/attempts`).expect(404);
    await student.post(`/v1/assignments/${id}/attempts`, { practice: true }).expect(404);
    await idle.get(`/v1/assignments/${id}`).expect(404);
    expect((await idle.get('/v1/assignments')).body.items).toEqual([]);
  });

  test('stay open while only staff have tried an upcoming assignment', async () => {
    const server = await serverForTest(await newDatabase());
    const id = await setAssignment(server, { opensAt: clock.in(60), tasks: [{ ...HUNT, closeHints: true }] });
    await start(server.staff, id, { practice: true });
    expect((await hintFor(server.anonymous)).status).toBe(200);
  });
});
