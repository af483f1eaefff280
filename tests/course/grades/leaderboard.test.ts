import { startHousekeeping } from '../../../src/app/housekeeping';
import { sql } from '../../../src/platform/db/database';
import { finish, play, sit, start, useClock, useCourse, WALK } from '../../support/course';
import { onEachDatabase } from '../../support/databases';
import { serverForTest } from '../../support/server-for-test';
import { eventually } from '../../support/waiting';

afterEach(() => jest.restoreAllMocks());

onEachDatabase('the leaderboard', (newDatabase) => {
  const clock = useClock();
  const course = useCourse(newDatabase);

  test('follows every change that another server makes', async () => {
    const other = await serverForTest(course.database);
    const [a, b, c] = [await course.enrolIn('A'), await course.enrolIn('B'), await course.enrolIn('B')];
    const tutor = await course.addTutor('A');
    const late = { until: clock.in(9_000), penaltyPerDay: 0.5 };
    const id = await course.set({ attempts: 5, closesAt: clock.in(100), late });
    const path = `/v1/assignments/${id}`;
    const letters = { [a.id]: 'a', [b.id]: 'b', [c.id]: 'c' };
    const board = async (api = other.staff) =>
      (await api.get(`${path}/leaderboard`).expect(200)).body.items
        .map(({ studentId, score, rank }) => `${letters[studentId]}${score}#${rank}`)
        .sort()
        .join(' ');

    await sit(a, id, []);
    const open = await start(b, id);
    expect(await board()).toBe('a0#1');
    await play(b, open, ['ddd']);
    await finish(b, open);
    expect(await board()).toBe('a0#2 b10#1');
    clock.advance(200);
    await sit(c, id, ['ddd']);
    expect(await board()).toBe('a0#3 b10#1 c5#2');
    await course.staff.put(`${path}/extensions/${c.id}`, { closesAt: clock.in(50) }).expect(200);
    expect(await board()).toBe('a0#3 b10#1 c10#1');
    await course.staff.delete(`${path}/extensions/${c.id}`).expect(204);
    await course.staff.patch(path, { tasks: [{ id: 'walk', points: 20 }] }).expect(200);
    expect(await board()).toBe('a0#3 b20#1 c10#2');
    await course.staff.patch(path, { closesAt: clock.in(10) }).expect(200);
    await course.staff.put(`${path}/overrides/${b.id}`, { score: 3, reason: 'Copied' }).expect(200);
    expect(await board()).toBe('a0#3 b3#2 c20#1');
    await course.staff.post(`/v1/people/${c.id}/merge`, { into: a.id }).expect(200);
    expect(await board()).toBe('a20#1 b3#2');
    expect(await board(other.as(tutor.token))).toBe('a20#1');
    await course.staff.patch(`/v1/people/${b.id}`, { sections: ['A'] }).expect(200);
    await course.staff.patch(`/v1/people/${a.id}`, { withdrawn: true }).expect(200);
    expect(await board(other.as(tutor.token))).toBe('b3#1');
  });

  describe('of a large class', () => {
    const STUDENTS = 2_700;
    let id: string, students;
    const board = () => everyItem(`/v1/assignments/${id}/leaderboard`);
    const graded = () => jest.spyOn(course.services.store.attempts, 'counted');
    const ownersIn = (spy) => spy.mock.calls.flatMap(([, owners]) => owners);
    /** One that earns `economy` of the marks for efficiency, so many places before the newest. */
    const attempt = (back: number, owner: string, economy: number) => sql`
      INSERT INTO attempts (seq, id, assignment_id, owner, practice, number, ignores_dates, started_at, ended_at, games, results)
      VALUES (${1e6 - back}, ${`a${back}`}, ${id}, ${owner}, 0, ${-back}, 0, 0, 0, '[]',
              ${JSON.stringify([{ games: 1, wins: 1, economy }])})`;

    async function everyItem(path: string) {
      const items = [];
      for (let cursor = '0'; cursor !== null;) {
        const { body } = await course.staff.get(`${path}?limit=1000&cursor=${cursor}`).expect(200);
        items.push(...body.items);
        cursor = body.next;
      }
      return items;
    }

    async function expectSameAsGrades() {
      const grades = (await everyItem(`/v1/assignments/${id}/grades`)).filter(({ score }) => score !== null);
      grades.sort((a, b) => b.score - a.score || (a.studentId < b.studentId ? -1 : 1));
      const scores = grades.map(({ score }) => score);
      expect((await board()).map(({ studentId, score, rank }) => [studentId, score, rank])).toEqual(
        grades.map(({ studentId, score }) => [studentId, score, scores.indexOf(score) + 1]),
      );
    }

    beforeAll(async () => {
      const rows = Array.from({ length: STUDENTS }, (_, index) => `Large ${index},large${index}@example.edu`);
      ({ students } = (
        await course.staff.post('/v1/students/import', `Name,Email\n${rows.join('\n')}`)
      ).body);
      id = await course.set({ leaderboard: true, tasks: [{ ...WALK, efficiency: 0.5 }] });
      await course.services.db.commit(
        students.slice(1).map((student, index) => attempt(2 * index, student.id, (index % 97) / 100)),
      );
    });

    test('grades everyone once for all who ask together', async () => {
      const spy = graded();
      await Promise.all([board(), board(), board()]);
      expect(ownersIn(spy)).toHaveLength(new Set(ownersIn(spy)).size);
      await expectSameAsGrades();
    });

    test('then grades only those whose work or details have changed', async () => {
      await board();
      await course.services.db.commit([attempt(-1, students[0].id, 1)]);
      await course.staff.patch(`/v1/people/${students[5].id}`, { name: 'Renamed' }).expect(200);
      const spy = graded();
      expect(await board()).toContainEqual(expect.objectContaining({ name: 'Renamed' }));
      expect(ownersIn(spy)).toEqual([students[0].id, students[5].id]);
      await expectSameAsGrades();
    });

    test.each([3, 4_001])('finds an attempt that is committed %i places out of order', async (back) => {
      await board();
      await course.services.db.commit([attempt(back, students[back % 100].id, 0.99)]);
      await expectSameAsGrades();
    });

    test('is ready when a regrade is answered', async () => {
      await course.staff.patch(`/v1/assignments/${id}`, { tasks: [{ id: 'walk', points: 7 }] }).expect(200);
      const spy = graded();
      await board();
      expect(spy).not.toHaveBeenCalled();
      await expectSameAsGrades();
    });

    test('is made ready when a server starts', async () => {
      const { services, staff } = await serverForTest(course.database);
      const spy = jest.spyOn(services.store.attempts, 'counted');
      const stop = startHousekeeping(services, () => undefined);
      await eventually(() => expect(ownersIn(spy)).toContain(students.at(-1).id));
      await stop();
      spy.mockClear();
      await staff.get(`/v1/assignments/${id}/leaderboard`).expect(200);
      expect(spy).not.toHaveBeenCalled();
    });
  });
});
