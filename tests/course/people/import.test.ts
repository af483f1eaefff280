import { readFileSync } from 'node:fs';
import path from 'node:path';
import iconv from 'iconv-lite';
import { setAssignment, sit } from '../../support/course';
import { onEachDatabase, scratchSqlite } from '../../support/databases';
import { serverForTest } from '../../support/server-for-test';
import { workbookOf } from '../../support/workbooks';

const sample = (name: string) => readFileSync(path.join(__dirname, 'roster/cases', `${name}.csv`), 'utf8');

onEachDatabase('an import', (newDatabase) => {
  async function importer() {
    const { staff } = await serverForTest(await newDatabase());
    return async (text: string, query = '') =>
      (await staff.post(`/v1/students/import${query}`, text).expect(200)).body;
  }

  test('warns of a likely duplicate, and lists who is missing', async () => {
    const send = await importer();
    const [{ id }] = (await send(sample('email-before'))).students;
    for (const query of ['?dryRun=true', '']) {
      expect(await send(sample('email-after'), query)).toMatchObject({
        students: [{ isNew: true, duplicateOf: id }],
        missing: [{ id }],
        warnings: [expect.stringMatching(/asample@.*duplicate of Alex Sample \(alex\.sample@/)],
      });
    }
  });

  test('takes namesakes on one roster, or with other numbers, for different people', async () => {
    const send = await importer();
    await send('Name,ID\nAlex Sample,1');
    expect(await send('Name,ID\nAlex Sample,1\nAlex Sample,2')).toMatchObject({ warnings: [], missing: [] });
    expect(await send('Name,ID\nAlex Sample,3')).toMatchObject({ warnings: [], missing: [{}, {}] });
  });

  test('knows a student of a German Moodle by their number, and says that teachers may be in it', async () => {
    const send = await importer();
    const { students, warnings } = await send(sample('moodle-de'));
    expect(warnings).toEqual([expect.stringContaining('teachers')]);
    expect((await send(sample('moodle-de-later'))).students).toMatchObject([
      { id: students[0].id, studentNumber: '1001', email: 'e.beispiel@example.edu' },
    ]);
  });

  test('reads French, and says what it made of each column', async () => {
    const send = await importer();
    const { students, columns } = await send(sample('moodle-fr'));
    expect(students).toMatchObject([
      { name: 'Anne Exemple', studentNumber: '1001', email: 'anne@example.edu' },
    ]);
    expect(columns.map(({ field }) => field)).toEqual(['firstName', 'lastName', 'studentNumber', 'email']);
  });

  test.each([
    ['as it was', (rows: string[]) => rows],
    ['in the other order', (rows: string[]) => rows.toReversed()],
  ])('of the same roster, %s, leaves the marks with the account that stayed in a merge', async (_, order) => {
    const server = await serverForTest(await newDatabase());
    const send = async (...rows: string[]) =>
      (await server.staff.post('/v1/students/import', [header, ...rows].join('\n')).expect(200)).body;
    const [header, ...rows] = sample('one-person-twice').trim().split(/\r?\n/);
    const [guest, sam] = (await send(...rows)).students;
    const id = await setAssignment(server);
    await sit(server.as(guest.token), id, ['ddd']);
    await server.staff.post(`/v1/people/${guest.id}/merge`, { into: sam.id }).expect(200);
    const exported = async () =>
      (await server.staff.get(`/v1/assignments/${id}/grades?format=canvas`)).text.trim().split('\n').slice(2);

    const again = await send(...order(rows));
    expect(again).toMatchObject({
      students: [{ id: sam.id, login: 'slee1', sections: ['Lab A', 'Lab B'] }],
      skipped: [{ line: 2 + order(rows).indexOf(rows[0]) }],
      warnings: [],
    });
    expect(again.students[0].changes).toBeUndefined();
    expect(await exported()).toEqual(['"Lee, Sam",4711,900001,slee1,Lab A,10']);

    // A roster with only the other account moves the marks, and says so. The whole roster moves them back.
    expect((await send(rows[0])).warnings).toEqual([expect.stringContaining('to 4700, and none to 4711')]);
    await send(...order(rows));
    expect(await exported()).toEqual(['"Lee, Sam",4711,900001,slee1,Lab A,10']);
  });

  test.each([
    ['Canvas', sample('one-person-twice'), { login: 'guest77' }],
    [
      'Moodle',
      'First name,Last name,ID number,Email address\nSam,Lee,,sam@example.org\nSam,Lee,900001,slee1@example.edu',
      { email: 'sam@example.org' },
    ],
  ])(
    'from %s keeps the account that stayed, though its student number came from the other',
    async (_, roster, kept) => {
      const { staff } = await serverForTest(await newDatabase());
      const send = async () => (await staff.post('/v1/students/import', roster).expect(200)).body;
      const [stays, goes] = (await send()).students;
      await staff.post(`/v1/people/${goes.id}/merge`, { into: stays.id }).expect(200);
      const { students, skipped } = await send();
      expect(students).toMatchObject([{ id: stays.id, studentNumber: '900001', ...kept }]);
      expect([students[0].changes, skipped[0].line]).toEqual([undefined, 3]);
    },
  );

  test('lists each detail that it will change, and then changes just those', async () => {
    const { staff } = await serverForTest(await newDatabase());
    const roster =
      'Name,Email,ID,Section\nAlx Sample,alex@example.edu,,Lab A\nKim Two,kim@example.edu,2,Lab A';
    const [alex] = (await staff.post('/v1/students/import', roster)).body.students;
    await staff
      .patch(`/v1/people/${alex.id}`, { name: 'Alex Sample', sections: ['Lab C', 'Lab B'] })
      .expect(200);
    const changes = [
      { field: 'name', before: 'Alex Sample', after: 'Alx Sample' },
      { field: 'studentNumber', before: '', after: '1' },
      { field: 'sections', before: 'Lab B; Lab C', after: 'Lab A' },
    ];
    for (const [query, expected] of [
      ['?dryRun=true', changes],
      ['', changes],
      ['?dryRun=true', undefined],
    ]) {
      const { body } = await staff.post(`/v1/students/import${query}`, roster.replace(',,', ',1,'));
      expect(body.students.map((student) => student.changes)).toEqual([expected, undefined]);
    }
  });

  test('takes one correction or several', async () => {
    const send = await importer();
    const text = 'Name,Email,Kennung,Team\nAlex Sample,alex@example.edu,007,Red';
    expect((await send(text, '?dryRun=true&column=Kennung%3DstudentNumber')).columns.slice(2)).toEqual([
      { number: 3, heading: 'Kennung', field: 'studentNumber' },
      { number: 4, heading: 'Team', field: 'ignored' },
    ]);
    expect((await send(text, '?column=Kennung=studentNumber&column=4=sections')).students).toMatchObject([
      { studentNumber: '007', sections: ['Red'] },
    ]);
  });
});

test('each upload takes an encoding, and a roster may be a workbook', async () => {
  const { staff } = await serverForTest(await scratchSqlite());
  const upload = (url: string, file: Buffer) => staff.post(url).type('application/octet-stream').send(file);
  const cyrillic = (text: string) => iconv.encode(text, 'windows-1251');
  const roster = cyrillic('Name,ID\nИван Петров,7');

  const send = (query: string) => upload(`/v1/students/import${query}`, roster).set('Idempotency-Key', 'one');
  expect((await send('?encoding=klingon').expect(422)).body.errors).toMatchObject([{ field: 'encoding' }]);
  expect((await send('?encoding=windows-1251').expect(200)).body).toMatchObject({
    students: [{ name: 'Иван Петров' }],
    encoding: 'windows-1251',
  });
  expect((await send('?encoding=koi8-r')).body.code).toBe('idempotency-key-reused');

  const levels = cyrillic('Collection: Склад\n\n#####\n#@$.#\n#####\n');
  expect((await upload('/v1/collections?encoding=cp1251', levels).expect(201)).body).toMatchObject({
    title: 'Склад',
    encoding: 'cp1251',
  });
  const assignment = cyrillic(
    'id: a\ntitle: Склад\ntasks: [{id: t, type: solve, points: 1, level: starter/1}]',
  );
  expect((await upload('/v1/assignments?encoding=cp1251', assignment).expect(201)).body.title).toBe('Склад');

  const workbook = workbookOf([
    ['Class list'],
    [],
    ['Name', 'ID'],
    ['王伟', 123456789],
    ['Łukasz', '008'],
    ['Total'],
  ]);
  expect((await upload('/v1/students/import', workbook).expect(200)).body).toMatchObject({
    students: [
      { name: '王伟', studentNumber: '123456789' },
      { name: 'Łukasz', studentNumber: '008' },
    ],
    skipped: [{ line: 6 }],
    sheet: 'Class',
  });
});
