import { sql } from '../../../src/platform/db/database';
import { unavailable } from '../../../src/platform/errors';
import { useClock } from '../../support/course';
import { onEachDatabase } from '../../support/databases';
import { serverForTest } from '../../support/server-for-test';

const roster = (count: number, name: string) =>
  [
    'Name,Email',
    ...Array.from({ length: count }, (_, index) => `${name} ${index},s${index}@example.edu`),
  ].join('\n');

afterEach(() => jest.restoreAllMocks());

onEachDatabase('a long roster', (newDatabase) => {
  const clock = useClock();

  async function course() {
    const { staff, services } = await serverForTest(await newDatabase());
    const { db } = services;
    await staff.post('/v1/students/import', roster(600, 'Old')).expect(200);
    const commit = db.commit.bind(db);
    return {
      staff,
      services,
      send: () => staff.post('/v1/students/import', roster(2_100, 'New')),
      /** Runs before each commit, with its number. */
      beforeCommits(work: (number: number) => unknown) {
        let number = 0;
        return jest.spyOn(db, 'commit').mockImplementation(async (statements) => {
          await work(++number);
          return commit(statements);
        });
      },
      async seen() {
        const students = await services.people.all('student');
        const { items } = await services.store.audit.list({}, { limit: 10_000 });
        return [students.length, students.filter(({ name }) => name.startsWith('New')).length, items.length];
      },
      rows: async () =>
        Object.values(
          (
            await db.read(sql`SELECT (SELECT COUNT(*) FROM people) AS a, (SELECT COUNT(*) FROM audit) AS b,
            (SELECT COUNT(*) FROM staged_students) + (SELECT COUNT(*) FROM staged_imports) AS c`)
          )[0],
        ),
    };
  }

  test('shows nothing until one commit shows everything', async () => {
    const { send, beforeCommits, seen, rows, staff } = await course();
    const meanwhile = new Set();
    beforeCommits(async () => meanwhile.add(String(await seen())));
    const { students } = (await send().expect(200)).body;
    expect([...meanwhile]).toEqual(['600,0,601', '2100,2100,2702']);
    expect(await rows()).toEqual([2_100, 2_702, 0]);
    expect(students.filter(({ token }) => token)).toHaveLength(1_500);
    const me = await staff.get('/v1/me').set('Authorization', `Bearer ${students[2_099].token}`).expect(200);
    expect(me.body.name).toBe('New 2099');
  });

  test('that is cut off shows nothing, and a later import clears it away', async () => {
    const { send, beforeCommits, seen, rows } = await course();
    const failing = beforeCommits((number) => number > 4 && Promise.reject(unavailable('The disk is full.')));
    await send().expect(503);
    expect(await seen()).toEqual([600, 0, 601]);
    failing.mockRestore();
    clock.advance(3_600);
    await send().expect(200);
    expect(await rows()).toEqual([2_100, 2_702, 0]);
  });

  test('that is cut off once it is shown stands, and undoes no later edit when it is settled', async () => {
    const { send, beforeCommits, seen, rows, staff, services } = await course();
    const failing = beforeCommits(
      async () => (await seen())[0] > 600 && Promise.reject(unavailable('The disk is full.')),
    );
    const [{ id }, other] = (await send().expect(200)).body.students;
    failing.mockRestore();
    expect((await rows())[2]).toBe(601);
    expect((await staff.get(`/v1/audit?personId=${id}`)).body.items).toMatchObject(
      Array(2).fill({ personName: 'New 0' }),
    );

    await staff.patch(`/v1/people/${id}`, { studentNumber: '7' }).expect(200);
    await services.store.people.staging.tidy();
    expect((await staff.get('/v1/students?limit=2')).body.items).toMatchObject([
      { name: 'New 0', studentNumber: '7' },
      { id: other.id, name: 'New 1' },
    ]);
    expect(await seen()).toEqual([2_100, 2_100, 2_703]);
    expect(await rows()).toEqual([2_100, 2_703, 0]);
  });

  test('starts again if another import gets in first, and adds nobody twice', async () => {
    const { send, beforeCommits, seen, rows, staff } = await course();
    beforeCommits(
      (number) => number === 4 && staff.post('/v1/students/import', roster(601, 'Old')).expect(200),
    );
    await send().expect(200);
    expect(await seen()).toEqual([2_100, 2_100, 2_704]);
    expect(await rows()).toEqual([2_100, 2_704, 0]);
  });
});
