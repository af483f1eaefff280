import { unavailable } from '../../../src/platform/errors';
import { useClock } from '../../support/course';
import { onEachDatabase } from '../../support/databases';
import { serverForTest } from '../../support/server-for-test';

const STUDENTS = 700;

afterEach(() => jest.restoreAllMocks());

onEachDatabase('the unused tokens of a large class', (newDatabase) => {
  const clock = useClock();

  /** `beforeCommit` gets the number of each commit by the first server. The second is not disturbed. */
  async function course(beforeCommit: (number: number) => unknown = () => undefined) {
    const database = await newDatabase();
    const [{ staff, services }, other] = [await serverForTest(database), await serverForTest(database)];
    const rows = Array.from({ length: STUDENTS }, (_, index) => `Student ${index},s${index}@example.edu`);
    const { students } = (await staff.post('/v1/students/import', `Name,Email\n${rows.join('\n')}`)).body;
    const commit = services.db.commit.bind(services.db);
    let number = 0;
    jest.spyOn(services.db, 'commit').mockImplementation(async (statements) => {
      await beforeCommit(++number);
      return commit(statements);
    });
    const signIn = async ({ token }) => (await other.as(token).get('/v1/me')).status;
    return {
      other,
      students,
      signIn,
      send: (api = staff) => api.post('/v1/students/tokens', { unused: true }).set('Idempotency-Key', 'k'),
      ends: (list) => Promise.all([list[0], list.at(-1)].map(signIn)),
      async audited() {
        const { items } = await other.services.store.audit.list({}, { limit: 10_000 });
        return items.filter(({ action }) => action === 'token.replace').length;
      },
    };
  }

  test('are all replaced, and audited at one moment', async () => {
    const meanwhile = new Set();
    const { send, students, ends, audited } = await course(async () => meanwhile.add(await audited()));
    const issued = (await send().expect(200)).body.students;
    expect(issued.map(({ id }) => id)).toEqual(students.map(({ id }) => id));
    expect([...meanwhile]).toEqual([0, STUDENTS]);
    expect([await ends(students), await ends(issued)]).toEqual([
      [401, 401],
      [200, 200],
    ]);
  });

  test('spare a student who begins meanwhile, and let nobody back in who is shut out meanwhile', async () => {
    const statuses = [];
    const { send, students, signIn, other } = await course(async (number) => {
      if (number !== 3) return;
      statuses.push(await signIn(students[0]), await signIn(students[250]));
      await other.staff.delete(`/v1/people/${students[1].id}/token`).expect(204);
    });
    const issued = (await send().expect(200)).body.students;
    expect(statuses).toEqual([503, 200]);
    expect(issued).toHaveLength(STUDENTS - 1);
    expect(await Promise.all([students[250], issued[0], issued[1]].map(signIn))).toEqual([200, 200, 401]);
  });

  test('all stay if the change is cut off before it is shown', async () => {
    const { send, students, ends, audited, other } = await course(
      (number) => number > 3 && Promise.reject(unavailable('The disk is full.')),
    );
    await send().expect(503);
    clock.advance(61);
    await other.services.store.people.staging.tidy();
    expect([await ends(students), await audited()]).toEqual([[200, 200], 0]);
  });

  test('all go if it is cut off afterwards, and a repeat gives tokens that work', async () => {
    const { send, students, ends, audited, other } = await course(
      async () => (await audited()) > 0 && Promise.reject(unavailable('The disk is full.')),
    );
    const first = (await send().expect(200)).body;
    expect(await ends(students)).toEqual([503, 503]);
    expect((await send(other.staff).expect(200)).body).toEqual(first);
    expect([await ends(students), await ends(first.students)]).toEqual([
      [401, 401],
      [200, 200],
    ]);
  });

  test('are replaced once when two servers get the same request together', async () => {
    const { send, ends, audited, other } = await course();
    const [one, two] = await Promise.all([send().expect(200), send(other.staff).expect(200)]);
    expect(two.body).toEqual(one.body);
    expect([await ends(one.body.students), await audited()]).toEqual([[200, 200], STUDENTS]);
  });
});
