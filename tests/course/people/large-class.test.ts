import { guard } from '../../../src/platform/db/database';
import { unavailable } from '../../../src/platform/errors';
import { onEachDatabase } from '../../support/databases';
import { serverForTest } from '../../support/server-for-test';

/** More than a slice, and not a whole number of batches. */
const STUDENTS = 630;

const roster = (count: number, name: string) =>
  [
    'Name,Email',
    ...Array.from({ length: count }, (_, index) => `${name} ${index},s${index}@example.edu`),
  ].join('\n');

/** It fails a commit after all the other statements have run. */
const FAILING = guard`DELETE FROM people WHERE seq < 0`;

afterEach(() => jest.restoreAllMocks());

onEachDatabase('a large class', (newDatabase) => {
  /** Two servers on one database. Only the first one's commits are disturbed. */
  async function course() {
    const database = await newDatabase();
    const [{ staff, services }, other] = [await serverForTest(database), await serverForTest(database)];
    const { students } = (await staff.post('/v1/students/import', roster(STUDENTS, 'Old')).expect(200)).body;
    const commit = services.db.commit.bind(services.db);
    return {
      staff,
      other,
      students,
      beforeNextCommit: (work: () => Promise<unknown>) =>
        jest.spyOn(services.db, 'commit').mockImplementationOnce(async (statements) => {
          await work();
          return commit(statements);
        }),
      failNextCommit: () =>
        jest
          .spyOn(services.db, 'commit')
          .mockImplementationOnce((statements) =>
            commit([...statements, FAILING]).catch(() => Promise.reject(unavailable('The disk is full.'))),
          ),
      replace: (api = staff) => api.post('/v1/students/tokens', { unused: true }),
      signIn: (...holders) =>
        Promise.all(holders.map(async ({ token }) => (await other.as(token).get('/v1/me')).status)),
      names: async () => (await other.services.people.students()).map(({ name }) => name),
      async audited(action: string) {
        const { items } = await other.services.store.audit.list({}, { limit: 10_000 });
        return items.filter((entry) => entry.action === action).length;
      },
    };
  }

  const named = (count: number, name: string) =>
    Array.from({ length: count }, (_, index) => `${name} ${index}`);

  test('is changed by all of a roster or none, and never twice when another import gets in first', async () => {
    const { staff, other, students, failNextCommit, beforeNextCommit, names, audited, signIn } =
      await course();
    const send = () => staff.post('/v1/students/import', roster(2 * STUDENTS, 'New'));
    failNextCommit();
    await send().expect(503);
    expect([await names(), await audited('person.change')]).toEqual([named(STUDENTS, 'Old'), 0]);

    beforeNextCommit(() => other.staff.post('/v1/students/import', roster(STUDENTS + 1, 'Old')).expect(200));
    const imported = (await send().expect(200)).body.students;
    expect(await names()).toEqual(named(2 * STUDENTS, 'New'));
    expect([await audited('person.add'), await audited('person.change')]).toEqual([
      2 * STUDENTS,
      STUDENTS + 1,
    ]);
    expect(imported.filter(({ token }) => token)).toHaveLength(STUDENTS - 1);
    expect(await signIn(students[0], imported[STUDENTS + 1], imported.at(-1))).toEqual([200, 200, 200]);
  });

  test('keeps its tokens if their replacement fails, and can sign in at once', async () => {
    const { students, failNextCommit, replace, signIn, audited } = await course();
    failNextCommit();
    await replace().expect(503);
    expect([await signIn(students[0], students.at(-1)), await audited('token.replace')]).toEqual([
      [200, 200],
      0,
    ]);
  });

  test('gets new tokens, apart from a student who signs in meanwhile and one who is shut out', async () => {
    const { students, other, beforeNextCommit, replace, signIn, audited } = await course();
    const [begun, revoked] = [students[250], students[1]];
    beforeNextCommit(() => signIn(begun));
    beforeNextCommit(() => other.staff.delete(`/v1/people/${revoked.id}/token`).expect(204));
    const issued = (await replace().expect(200)).body.students;
    const rest = students.filter((student) => student !== begun && student !== revoked);
    expect(issued.map(({ id }) => id)).toEqual(rest.map(({ id }) => id));
    expect(await signIn(begun, issued[0], issued.at(-1))).toEqual([200, 200, 200]);
    expect(await signIn(revoked, rest[0], rest.at(-1))).toEqual([401, 401, 401]);
    expect(await audited('token.replace')).toBe(STUDENTS - 2);
  });

  test('refuses a token that is replaced during its first use', async () => {
    const { staff, students, other, beforeNextCommit, replace } = await course();
    beforeNextCommit(() => replace(other.staff).expect(200));
    await staff.get('/v1/me').set('Authorization', `Bearer ${students[0].token}`).expect(401);
  });

  test('gets new tokens once when two servers get the same request together', async () => {
    const { staff, other, replace, signIn, audited } = await course();
    const [one, two] = await Promise.all(
      [staff, other.staff].map((api) => replace(api).set('Idempotency-Key', 'k').expect(200)),
    );
    expect(two.body).toEqual(one.body);
    expect(await signIn(one.body.students[0], one.body.students.at(-1))).toEqual([200, 200]);
    expect(await audited('token.replace')).toBe(STUDENTS);
  });
});
