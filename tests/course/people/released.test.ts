import { readFileSync } from 'node:fs';
import path from 'node:path';
import Sqlite from 'better-sqlite3';
import { scratchSqlite } from '../../support/databases';
import { ROOT } from '../../support/files';
import { serverForTest } from '../../support/server-for-test';

test('a student stored in format 3 gets a login and sections from Canvas, and their token counts as used', async () => {
  const file = await scratchSqlite();
  const db = new Sqlite(file).exec(
    readFileSync(path.join(ROOT, 'tests/platform/db/fixtures/format-3.sql'), 'utf8'),
  );
  const canvas = {
    student: 'Two',
    id: '9',
    sisUserId: '2',
    sisLoginId: 'stwo002',
    section: 'Lab A and Lab B',
  };
  db.prepare("UPDATE people SET canvas = ? WHERE student_number = '2'").run(JSON.stringify(canvas));
  db.close();

  const server = await serverForTest(file);
  const { token } = (
    await server.staff.post('/v1/staff', { name: 'Tutor', role: 'tutor', sections: ['Lab B'] })
  ).body;
  expect((await server.as(token).get('/v1/students')).body.items).toMatchObject([
    { login: 'stwo002', sections: ['Lab A', 'Lab B'], withdrawn: false, tokenUsed: true },
  ]);
  await server.staff.post('/v1/students/tokens', { unused: true }).expect(200, { students: [] });
});
