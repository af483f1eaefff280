import { setTimeout as sleep } from 'node:timers/promises';
import { unavailable } from '../../../src/platform/errors';
import { gamePath, play, refusal, start, useClock, useCourse } from '../../support/course';
import { onEachDatabase } from '../../support/databases';
import { serverForTest } from '../../support/server-for-test';
import { eventually } from '../../support/waiting';

/** Holds back the calls of a method until `release`. */
function hold(object, method: string) {
  const original = object[method].bind(object);
  let release: () => void;
  const released = new Promise<void>((resolve) => (release = resolve));
  const spy = jest.spyOn(object, method).mockImplementation(async (...args) => {
    await released;
    return original(...args);
  });
  return { release, reached: () => eventually(() => expect(spy).toHaveBeenCalled()) };
}

afterEach(() => jest.restoreAllMocks());

onEachDatabase('attempts that run out of time', (newDatabase) => {
  const clock = useClock();
  const course = useCourse(newDatabase);
  const CHANGES = {
    'an extension': (id, student) =>
      course.staff.put(`/v1/assignments/${id}/extensions/${student.id}`, { extraSeconds: 600 }),
    'a longer time limit': (id) => course.staff.patch(`/v1/assignments/${id}`, { timeLimitSeconds: 660 }),
  };
  const move = (student, attempt) => student.post(`${gamePath(attempt)}/moves`, { moves: 'd' });

  describe.each(Object.entries(CHANGES))('%s', (_name, change) => {
    test('waits for no scoring, and revives no attempt that had run out', async () => {
      const [early, late, id] = [
        await course.enrol(),
        await course.enrol(),
        await course.set({ timeLimitSeconds: 60 }),
      ];
      const over = await start(early, id);
      clock.advance(30);
      const open = await start(late, id);
      const scoring = hold(course.services.workers.deals, 'run');
      clock.advance(40);
      await change(id, late).expect(200);
      await change(id, early).expect(200);
      clock.advance(40);
      scoring.release();

      await move(late, open).expect(200);
      expect(await refusal(move(early, over))).toBe('409 attempt-closed');
      expect((await early.get(`/v1/attempts/${over.id}`)).body).toMatchObject({
        score: 0,
        deadline: over.deadline,
        finishedAt: over.deadline,
      });
    });

    test('counts from its arrival, though the deadline passes before it is stored', async () => {
      const [student, id] = [await course.enrol(), await course.set({ timeLimitSeconds: 60 })];
      const attempt = await start(student, id);
      const slow = hold(course.services.assignments, 'load');
      const changed = change(id, student).then(({ status }) => status);
      await slow.reached();
      clock.advance(70);
      const meanwhile = [course.services.scorer.sweep(new Set()), move(student, attempt).expect(200)];
      await Promise.race([Promise.all(meanwhile.slice(0, 1)), sleep(300)]);
      slow.release();
      await Promise.all(meanwhile);
      expect(await changed).toBe(200);
      expect((await student.get(`/v1/attempts/${attempt.id}`)).body.status).toBe('open');
    });

    test('counts from before its token is looked up', async () => {
      const [student, id] = [await course.enrol(), await course.set({ timeLimitSeconds: 60 })];
      const attempt = await start(student, id);
      const slow = hold(course.services.tokens, 'identify');
      const changed = change(id, student).then(({ status }) => status);
      await slow.reached();
      // The sweep lags by a second, so it leaves the attempt alone.
      clock.advance(60);
      slow.release();
      expect(await changed).toBe(200);
      await move(student, attempt).expect(200);
    });

    test('is not undone by another server that has begun to score the attempt', async () => {
      const other = await serverForTest(course.database);
      const [student, id] = [await course.enrol(), await course.set({ timeLimitSeconds: 60 })];
      const attempt = await start(student, id);
      const slow = hold(course.services.assignments, 'load');
      const changed = change(id, student).then(({ status }) => status);
      await slow.reached();
      const scoring = hold(other.services.workers.deals, 'run');
      clock.advance(70);
      const isOpen = other.services.scorer.isOpen(attempt.id);
      await scoring.reached();
      slow.release();
      expect(await changed).toBe(200);
      scoring.release();
      expect(await isOpen).toBe(true);
    });
  });

  test.each([
    ['time limit', () => ({ timeLimitSeconds: 60 })],
    ['closing time', () => ({ closesAt: clock.in(60) })],
  ])("refuse a move at their %s without a commit, whose failure would hold up others'", async (_, terms) => {
    const student = await course.enrol();
    const attempt = await start(student, await course.set(terms()));
    const change = jest.spyOn(course.services.store.games, 'change');
    clock.advance(60);
    expect(await refusal(move(student, attempt))).toBe('409 attempt-closed');
    expect(change).not.toHaveBeenCalled();
  });

  test('an extension that two servers withdraw together is withdrawn once', async () => {
    const other = await serverForTest(course.database);
    const [student, id] = [await course.enrol(), await course.set()];
    const path = `/v1/assignments/${id}/extensions/${student.id}`;
    await course.staff.put(path, { extraSeconds: 600 }).expect(200);
    const slow = hold(course.services.db, 'commit');
    const second = refusal(course.staff.delete(path));
    await slow.reached();
    await other.staff.delete(path).expect(204);
    slow.release();
    expect(await second).toBe('404 not-found');
  });

  test('are graded and listed while nothing can be stored, and are stored afterwards', async () => {
    const [student, tutor] = [await course.enrol(), await course.addTutor()];
    const id = await course.set({ timeLimitSeconds: 60, leaderboard: true });
    const attempt = await start(student, id);
    await play(student, attempt, ['ddd']);
    const read = async (api, path) => (await api.get(`/v1/assignments/${id}/${path}`).expect(200)).body;
    expect((await read(student, 'leaderboard')).items).toEqual([]);

    const full = jest.spyOn(course.services.db, 'commit').mockRejectedValue(unavailable('The disk is full.'));
    clock.advance(61);
    expect(await course.gradeOf(id, student)).toMatchObject({ score: 10 });
    expect((await read(student, 'leaderboard')).items).toMatchObject([{ score: 10, isYou: true }]);
    expect((await student.get('/v1/attempts').expect(200)).body.items).toMatchObject([
      { status: 'finished', score: 10 },
    ]);
    for (const format of ['csv', 'canvas', 'moodle']) {
      const { text } = await tutor.get(`/v1/assignments/${id}/grades?format=${format}`).expect(200);
      expect(text).toMatch(new RegExp(`${student.email},+10`));
    }
    expect((await course.services.store.attempts.find(attempt.id)).isScored).toBe(false);

    full.mockRestore();
    await eventually(async () => {
      expect(await course.gradeOf(id, student)).toMatchObject({ score: 10 });
      expect((await course.services.store.attempts.find(attempt.id)).isScored).toBe(true);
    });
  });
});
