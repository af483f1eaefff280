import { startHousekeeping } from '../../../src/app/housekeeping';
import { sql } from '../../../src/platform/db/database';
import { useCourse, WALK } from '../../support/course';
import { onEachDatabase } from '../../support/databases';
import { serverForTest } from '../../support/server-for-test';
import { eventually } from '../../support/waiting';

afterEach(() => jest.restoreAllMocks());

onEachDatabase('the leaderboard of a large class', (newDatabase) => {
  const course = useCourse(newDatabase);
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
    ({ students } = (await course.staff.post('/v1/students/import', `Name,Email\n${rows.join('\n')}`)).body);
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
