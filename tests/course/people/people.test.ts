import Sqlite from 'better-sqlite3';
import { parse } from 'csv-parse/sync';
import iconv from 'iconv-lite';
import { isPostgres } from '../../../src/platform/db/open';
import { CORRIDOR, refusal, sit, useCourse } from '../../support/course';
import { onEachDatabase } from '../../support/databases';
import { queryPostgres } from '../../support/postgres';

const ROSTER =
  'Name,Email,Student number\n"Öne, Student",one@example.edu,00123\nStudent Two,two@example.edu,00456\n';

/** Everything that the database holds, as text. */
async function dump(database: string) {
  if (isPostgres(database)) {
    const query = "SELECT schema_to_xml(current_schema()::name, true, false, '')::text AS everything";
    return (await queryPostgres(database, query))[0].everything;
  }
  // Reading the file itself would release the locks of the server in this process.
  const reader = new Sqlite(database, { readonly: true });
  const pages = reader.serialize().toString('latin1');
  reader.close();
  return pages;
}

onEachDatabase('people, with anonymous play off', (newDatabase) => {
  const course = useCourse(newDatabase, { anonymous: false });
  const importRoster = async (file: string | Buffer, query = '') =>
    (await course.staff.post(`/v1/students/import${query}`).type('text/csv').send(file).expect(200)).body;
  const statusOf = async (token: string) => (await course.as(token).get('/v1/me')).status;

  test('a game needs a token, but watching it does not', async () => {
    expect(await refusal(course.anonymous.post('/v1/boxed-in/games', { xsb: CORRIDOR }))).toBe(
      '401 unauthorized',
    );
    const { body } = await (await course.enrol()).post('/v1/boxed-in/games', { xsb: CORRIDOR }).expect(201);
    await course.anonymous.get(`/v1/watch/${body.watchId}`).expect(200);
    await course.anonymous.get('/healthz').expect(200);
  });

  describe('a roster', () => {
    test('is only read in a dry run, with its faults by line', async () => {
      const before = await course.staff.get('/v1/students');
      expect(await importRoster(`${ROSTER}Again,ONE@example.edu,\nNobody,,\n`, '?dryRun=true')).toMatchObject(
        {
          students: [
            { id: null, isNew: true, name: 'Student Öne', email: 'one@example.edu', studentNumber: '00123' },
            { id: null, isNew: true, name: 'Student Two', email: 'two@example.edu', studentNumber: '00456' },
          ],
          skipped: [4, 5].map((line) => ({ line, reason: expect.any(String) })),
        },
      );
      await course.staff.get('/v1/students').expect(200, before.body);
    });

    test('is refused with the cause if it is ambiguous', async () => {
      const { body } = await course.staff
        .post('/v1/students/import', 'Name,SID,Student number\nStudent One,1,2\n')
        .expect(422);
      expect(body.detail).toMatch(/SID.*Student number/);
    });

    test.each([
      ['a byte-order mark and CRLF', Buffer.from(`\ufeff${ROSTER.replaceAll('\n', '\r\n')}`)],
      ['semicolons in Windows-1252', iconv.encode(ROSTER.replace(/,(?! )/g, ';'), 'win1252')],
      ['tabs in UTF-16', iconv.encode(ROSTER.replace(/,(?! )/g, '\t'), 'utf16')],
      ['a title and empty rows', Buffer.from(`Class list,,\n,,\n${ROSTER},,\n`)],
      ['the leading zeros lost', Buffer.from(ROSTER.replaceAll(',00', ','))],
    ])('saved again with %s gives the same students', async (_, file) => {
      const { students } = await importRoster(ROSTER);
      const known = students.map((student) => ({ ...student, token: undefined, isNew: false }));
      expect(await importRoster(file)).toEqual(expect.objectContaining({ students: known, skipped: [] }));
    });

    test('imported again adds late students, and keeps tokens and marks', async () => {
      const [id, student] = [await course.set(), await course.enrol()];
      await sit(student, id, ['ddd']);
      const { students } = await importRoster(
        `Name,Email\nStudent Late,late@example.edu\nStudent Renamed,${student.email}`,
      );

      expect(students.map(({ token }) => typeof token)).toEqual(['string', 'undefined']);
      expect((await student.get('/v1/me')).body).toMatchObject({ id: student.id, name: 'Student Renamed' });
      expect(await course.gradeOf(id, student)).toMatchObject({ score: 10, attempts: 1 });
      expect(await course.gradeOf(id, students[0])).toMatchObject({ score: null, attempts: 0 });
    });

    test('imported twice at once gives each student one token', async () => {
      const file = 'Name,Email\nStudent Raced,raced@example.edu';
      const both = (await Promise.all([importRoster(file), importRoster(file)])).flatMap(
        ({ students }) => students,
      );
      expect(both[0].id).toBe(both[1].id);
      expect(await Promise.all(both.flatMap(({ token }) => token ?? []).map(statusOf))).toEqual([200]);
    });
  });

  describe('a token', () => {
    test('is stored only as a hash', async () => {
      const student = await course.enrol();
      const colleague = (await course.staff.post('/v1/staff', { name: 'Lab tutor' })).body;
      const replaced = (await course.staff.post(`/v1/people/${student.id}/token`).set('Idempotency-Key', 'k'))
        .body;
      const stored = await dump(course.database);
      expect(stored).toContain(student.email);
      for (const { token } of [student, colleague, replaced]) expect(stored).not.toContain(token.slice(3));
    });

    test.each([
      ['a student', () => course.enrol()],
      ['a colleague', async () => (await course.staff.post('/v1/staff', { name: 'Lab tutor' })).body],
    ])('of %s can be replaced and revoked', async (_, add) => {
      const { id, token: old } = await add();
      const { token } = (await course.staff.post(`/v1/people/${id}/token`).expect(200)).body;
      expect([await statusOf(old), await statusOf(token)]).toEqual([401, 200]);
      await course.staff.delete(`/v1/people/${id}/token`).expect(204);
      expect(await statusOf(token)).toBe(401);
    });
  });

  test.each(['csv', 'canvas', 'moodle'])(
    'a name or title like =1+1 stays text in the %s export',
    async (format) => {
      const [id, student] = [await course.set({ title: '=2+2' }), await course.enrol('=1+1')];
      await sit(student, id, ['ddd']);
      const { text } = await course.staff.get(`/v1/assignments/${id}/grades?format=${format}`).expect(200);
      const rows: string[][] = parse(text, { bom: true });

      expect(rows.at(-1)).toEqual(expect.arrayContaining(["'=1+1", student.email, '10']));
      expect(rows.flat().filter((cell) => /^[=+@-]/.test(cell))).toEqual([]);
      expect((await course.gradeOf(id, student)).name).toBe('=1+1');
    },
  );
});
