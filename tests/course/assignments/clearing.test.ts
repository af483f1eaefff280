import { sql } from '../../../src/platform/db/database';
import { unavailable } from '../../../src/platform/errors';
import { gamePath, refusal, start, useCourse, WALK } from '../../support/course';
import { onEachDatabase } from '../../support/databases';
import { gameRecord } from '../../support/records';
import { times } from '../../support/waiting';

afterEach(() => jest.restoreAllMocks());

onEachDatabase('an assignment with much practice', (newDatabase) => {
  const course = useCourse(newDatabase);
  const PRACTICE = { practice: true };

  async function practised() {
    const [student, id] = [await course.enrol(), await course.set()];
    const path = `/v1/assignments/${id}`;
    const open = await start(student, id, PRACTICE);
    // More than one slice of them, stored directly as that is far cheaper than playing them.
    const { assignments, attempts } = course.services.store;
    const stored = { ...(await attempts.find(open.id)), revision: (await assignments.find(id)).revision };
    await times(70, (index) => {
      const attempt = { ...stored, id: `${id}-${index}`, number: index + 2 };
      return attempts.start(attempt, [gameRecord({ owner: student.id, attemptId: attempt.id })]);
    });
    await course.staff.put(`${path}/extensions/${student.id}`, { extraAttempts: 1 }).expect(200);
    const rows = async () => {
      const [counts] = await course.services.db.read(sql`
        SELECT (SELECT COUNT(*) FROM attempts WHERE owner = ${student.id}) AS attempts,
               (SELECT COUNT(*) FROM games WHERE owner = ${student.id}) AS games,
               (SELECT COUNT(*) FROM extensions WHERE assignment_id = ${id}) AS extensions`);
      return Object.values(counts);
    };
    return { student, id, path, rows, open };
  }

  /** Lets only the commit that makes a change through. */
  async function cutOff(change: () => PromiseLike<unknown>) {
    const { db } = course.services;
    const commit = db.commit.bind(db);
    const full = jest.spyOn(db, 'commit').mockRejectedValue(unavailable('The disk is full.'));
    full.mockImplementationOnce(commit);
    await change();
    full.mockRestore();
  }

  test('is deleted with all that it had', async () => {
    const { path, rows } = await practised();
    await course.staff.delete(path).expect(204);
    expect(await rows()).toEqual([0, 0, 0]);
  });

  test('is gone from the first commit of its deletion, and its id starts afresh', async () => {
    const { student, id, path, rows, open } = await practised();
    await cutOff(() => course.staff.delete(path).expect(204));
    expect(await rows()).toEqual([71, 71, 1]);
    for (const gone of [path, `${path}/grades`, `/v1/attempts/${open.id}`]) {
      await course.staff.get(gone).expect(404);
    }
    expect((await student.get('/v1/attempts')).body.items).toEqual([]);
    expect((await student.get('/v1/assignments')).body.items.map((each) => each.id)).not.toContain(id);
    expect(await refusal(student.post(`${gamePath(open)}/moves`, { moves: 'd' }))).toBe('409 attempt-closed');

    await course.set({ id });
    expect(await rows()).toEqual([0, 0, 0]);
  });

  test('shows no old attempt from the first commit of its replacement, and loses no new one', async () => {
    const { student, id, path, rows } = await practised();
    await cutOff(() => course.staff.put(path, { id, tasks: [{ ...WALK, id: 'other' }] }).expect(200));
    expect((await student.get('/v1/attempts')).body.items).toEqual([]);
    expect(await start(student, id, PRACTICE)).toMatchObject({ number: 1, tasks: [{ id: 'other' }] });
    await course.services.store.assignments.clearSome();
    expect(await rows()).toEqual([1, 1, 1]);
  });
});
