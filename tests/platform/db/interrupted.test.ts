import { cpSync, readFileSync } from 'node:fs';
import path from 'node:path';
import { Client } from 'pg';
import { isUrl } from '../../../src/platform/db/location';
import { MIGRATIONS_FOLDER } from '../../../src/platform/db/migrations';
import { migrate } from '../../../src/platform/db/postgres/migrate';
import { openSqlite } from '../../../src/platform/db/sqlite/open';
import { onEachDatabase } from '../../support/databases';
import { scratchDir } from '../../support/files';
import { serverForTest } from '../../support/server-for-test';

// Format 10 staged long changes to people. Each file in interrupted/ holds the rows that its code left when it was cut
// off, with slices of two students, and lists the tokens that it had given out.

async function writeFormat10(location: string, rows: string) {
  const folder = scratchDir();
  const filter = (file: string) => file === MIGRATIONS_FOLDER || path.basename(file) < '011';
  cpSync(MIGRATIONS_FOLDER, folder, { recursive: true, filter });
  if (!isUrl(location)) return void openSqlite(location, folder).exec(rows).close();
  const client = new Client(location);
  await client.connect();
  try {
    await migrate(client, 'course', folder);
    await client.query(rows);
  } finally {
    await client.end();
  }
}

onEachDatabase('a database of format 10', (newDatabase) => {
  async function upgrade(state: string) {
    const rows = readFileSync(path.join(__dirname, 'interrupted', `${state}.sql`), 'utf8');
    const location = await newDatabase();
    await writeFormat10(location, rows);
    const server = await serverForTest(location);
    const list = async (route: string) => (await server.staff.get(route).expect(200)).body.items;
    const signIn = (age: string) => {
      const tokens = new RegExp(`^-- ${age} tokens: (.*)`, 'm').exec(rows)[1].split(' ');
      return Promise.all(tokens.map(async (token) => (await server.as(token).get('/v1/me')).status));
    };
    const students = (await list('/v1/students')).map(
      ({ name, studentNumber, sections }) => `${name}, ${studentNumber}, ${sections}`,
    );
    return { students, actions: (await list('/v1/audit')).map(({ action }) => action), signIn };
  }

  const four = (value) => Array(4).fill(value);
  const OLD_STUDENTS = [0, 1, 2, 3].map((index) => `Old ${index}, null, Old lab`);
  const OLD_ACTIONS = ['roster.import', ...four('person.add')];

  test.each(['import-uncommitted', 'tokens-uncommitted'])('loses all of %s', async (state) => {
    const { students, actions, signIn } = await upgrade(state);
    expect(students).toEqual(OLD_STUDENTS);
    expect(actions).toEqual(OLD_ACTIONS);
    expect(await signIn('Old')).toEqual(four(200));
  });

  test('keeps all of an import that was committed but not settled, and a later edit', async () => {
    const { students, actions, signIn } = await upgrade('import-unsettled');
    const imported = Array.from({ length: 8 }, (_, index) => `New ${index}, ${100 + index}, New lab`);
    expect(students).toEqual(imported.with(3, 'Edited, 103, New lab'));
    expect(actions).toEqual([
      ...OLD_ACTIONS,
      ...['roster.import', ...four('person.change'), ...four('person.add')],
      'person.change',
    ]);
    expect([await signIn('Old'), await signIn('New')]).toEqual([four(200), four(200)]);
  });

  test('keeps all the tokens that were committed but not settled, and a later revocation', async () => {
    const { students, actions, signIn } = await upgrade('tokens-unsettled');
    expect(students).toEqual(OLD_STUDENTS);
    expect(actions).toEqual([...OLD_ACTIONS, ...four('token.replace'), 'token.revoke']);
    expect([await signIn('Old'), await signIn('New')]).toEqual([four(401), [200, 200, 200, 401]]);
  });
});
