import { parse } from 'csv-parse/sync';
import { sql } from '../../../src/platform/db/database';
import { finish, refusal, sit, start, useCourse } from '../../support/course';
import { onEachDatabase } from '../../support/databases';

type Marks = Record<string, number | string>;

/** Canvas finds a column by the id in its title, then by the title, and never changes its maximum. */
function importIntoCanvas(csv: string, columns: { id: number; title: string; max: number; marks: Marks }[]) {
  const [headings, points, ...rows] = parse(csv, { bom: true });
  const title = headings.at(-1);
  const id = Number(/\((\d+)\)$/.exec(title)?.[1]);
  let column = columns.find((each) => each.id === id) ?? columns.find((each) => each.title === title);
  if (!column) columns.push((column = { id: 0, title, max: Number(points.at(-1)), marks: {} }));
  for (const row of rows) {
    const [student, cell] = [row[headings.indexOf('SIS User ID')], row.at(-1)];
    if (cell === '') delete column.marks[student];
    else column.marks[student] = cell === 'EX' ? cell : Number(cell);
  }
}

/** Moodle takes all of a file or none of it. */
function importIntoMoodle(csv: string, marks: Marks) {
  const rows = parse(csv, { bom: true, columns: true });
  const cells = rows.map((row) => [row['ID number'], Object.values(row).at(-1)]);
  if (cells.some(([student, cell]) => !(student in marks) || Number.isNaN(Number(cell)))) return;
  for (const [student, cell] of cells) {
    if (cell === '') delete marks[student];
    else marks[student] = Number(cell);
  }
}

onEachDatabase('an export', (newDatabase) => {
  const course = useCourse(newDatabase);
  const NAMES = ['full', 'zero', 'absent', 'practised', 'playing', 'unscored', 'raised', 'excused', 'gone'];
  const held = () => ({ ...Object.fromEntries(NAMES.map((name) => [name, 55])), absent: 'EX' });
  let route: string;

  beforeAll(async () => {
    const roster = `Name,Student number\n${NAMES.map((name) => `Student ${name},${name}\n`).join('')}`;
    const { students } = (await course.staff.post('/v1/students/import', roster).expect(200)).body;
    const [full, zero, , practised, playing, unscored, raised, excused, gone] = students.map(
      ({ id, token }) => ({
        ...course.as(token),
        id,
      }),
    );
    const id = await course.set({ title: 'Lab' });
    route = `/v1/assignments/${id}`;
    for (const student of [full, unscored, excused, gone]) await sit(student, id, ['ddd']);
    await sit(zero, id, []);
    await sit(practised, id, ['ddd'], { practice: true });
    await start(playing, id);
    const damaged = await start(unscored, id);
    await course.services.store.db.commit([
      sql`UPDATE games SET rules_version = 99 WHERE attempt_id = ${damaged.id}`,
    ]);
    await finish(unscored, damaged);
    await course.staff.put(`${route}/overrides/${raised.id}`, { score: 3.33, reason: '=1+1' }).expect(200);
    await course.staff.put(`${route}/overrides/${excused.id}`, { excused: true, reason: 'Ill' }).expect(200);
    await course.services.store.db.commit([sql`UPDATE people SET withdrawn = 1 WHERE id = ${gone.id}`]);
  });

  const download = (query: string) => course.staff.get(`${route}/grades?${query}`).expect(200);

  test('changes only the marks that gridref gave, in the Canvas column that it names', async () => {
    const columns = [
      { id: 7, title: 'Lab', max: 10, marks: held() },
      { id: 8, title: 'Week 3', max: 100, marks: held() },
    ];
    const { text, headers } = await download('format=canvas&title=Week%203%20(8)&maxScore=100');
    importIntoCanvas(text, columns);
    expect(columns).toEqual([
      { id: 7, title: 'Lab', max: 10, marks: held() },
      {
        id: 8,
        title: 'Week 3',
        max: 100,
        marks: { ...held(), full: 100, zero: 0, raised: 33.3, excused: 'EX' },
      },
    ]);
    expect(headers).toMatchObject({
      'x-left-out': '4',
      'x-left-out-unscored': '1',
      'x-left-out-excused': '0',
    });
  });

  test('makes a new Canvas column with its own title and maximum', async () => {
    const columns = [];
    importIntoCanvas((await download('format=canvas')).text, columns);
    expect(columns).toEqual([
      { id: 0, title: 'Lab', max: 10, marks: { full: 10, zero: 0, raised: 3.33, excused: 'EX' } },
    ]);
  });

  test('changes only the marks that gridref gave, in Moodle', async () => {
    const marks = held();
    const { text, headers } = await download('format=moodle&maxScore=100');
    importIntoMoodle(text, marks);
    expect(marks).toEqual({ ...held(), full: 100, zero: 0, raised: 33.3 });
    expect(headers).toMatchObject({
      'x-left-out': '5',
      'x-left-out-unscored': '1',
      'x-left-out-excused': '1',
    });
  });

  test('for a spreadsheet has every student who has not withdrawn, and explains overrides', async () => {
    const rows = parse((await download('format=csv')).text, { columns: true });
    expect(rows.map(({ studentNumber }) => studentNumber)).toEqual(NAMES.slice(0, -1));
    expect(rows.slice(-2)).toMatchObject([
      { score: '3.33', override: '3.33', reason: "'=1+1" },
      { score: '', override: 'excused', reason: 'Ill' },
    ]);
  });

  test.each([
    'format=canvas&maxScore=0',
    'format=moodle&title=%20',
    'format=canvas&title=a%0Ab',
    'format=csv&title=a',
    'maxScore=5',
  ])('is refused with %s', async (query) =>
    expect(await refusal(course.staff.get(`${route}/grades?${query}`))).toBe('422 invalid-input'),
  );
});
