import { readFileSync } from 'node:fs';
import path from 'node:path';
import iconv from 'iconv-lite';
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
