import { STAFF_TOKEN } from '../../support/api';
import { courseActions, DESKTOP } from './course-site';
import { describeInChromium, textsOf, useSite } from './site';

const LONG = 'Llanfair'.repeat(12);
const ROSTER = `name,email,section\nAda Sample,ada@example.edu,Lab B\nBo Sample,bo@example.edu,Lab A\n${LONG},cy@example.edu,Lab AB\n`;

describeInChromium("the staff's tables", () => {
  const site = useSite({}, DESKTOP);
  const { openAs, fill, checkLayout } = courseActions(site);
  const rowsOf = (name: string) => site.page.getByRole('table', { name }).locator('tbody tr');

  beforeAll(async () => {
    const { staff } = site.server;
    const { students } = (await staff.post('/v1/students/import', ROSTER)).body;
    const tasks = [{ id: 'push', type: 'solve', points: 10, level: 'starter/1' }];
    await staff.post('/v1/assignments', { id: 'lab', closesAt: '2099-03-02T20:00:00Z', tasks }).expect(201);
    await staff
      .put(`/v1/assignments/lab/extensions/${students[0].id}`, { closesAt: '2099-03-12T20:00:00Z' })
      .expect(200);
    await staff
      .put(`/v1/assignments/lab/overrides/${students[2].id}`, { score: 9, reason: 'An appeal.' })
      .expect(200);
  });

  test('the gradebook shows one section, and a long name fits the leaderboard', async () => {
    await openAs(STAFF_TOKEN, 'course/assignments/lab');
    await site.page.getByRole('table', { name: 'Leaderboard' }).getByText(LONG).waitFor();
    await checkLayout('long-name');
    const names = rowsOf('Grades').locator('td:first-child a');
    await site.page.getByLabel('Filter by sections').selectOption('Lab A');
    expect(await textsOf(names)).toEqual(['Bo Sample']);
    await site.page.reload();
    expect(await textsOf(names)).toEqual(['Bo Sample']);
    await site.page.getByLabel('Filter by sections').selectOption('All sections');
    await site.page.getByRole('searchbox').fill('Lab B');
    expect(await textsOf(names)).toEqual(['Ada Sample']);
  });

  test('the audit list finds each row by whatever it shows', async () => {
    await openAs(STAFF_TOKEN, 'course/audit');
    const rows = await textsOf(rowsOf('Changes'));
    const cells = await rowsOf('Changes').evaluateAll((all: HTMLTableRowElement[]) =>
      all.map((row) => [...row.cells].map((cell) => cell.innerText)),
    );
    const search = async (text: string) => {
      await site.page.getByRole('searchbox').fill(text.replaceAll('\n', ' '));
      return rowsOf('Changes').allTextContents();
    };
    await checkLayout('audit-search');
    for (const [index, shown] of cells.entries()) {
      expect(await search(shown.join(' '))).toContain(rows[index]);
    }
    expect(await search('override')).toEqual([expect.stringMatching(/^Overrode a grade/)]);
    expect(await search('3 Mar 2099')).toEqual([expect.stringMatching(/^Set an assignment/)]);
    expect(await search('13 Mar 2099')).toEqual([expect.stringMatching(/^Gave an extension/)]);
  });

  test('a long preview can be searched, and stays', async () => {
    const { staff } = site.server;
    const rows = Array.from({ length: 26 }, (_, index) => `Student ${index},s${index}@example.edu`);
    const { students } = (await staff.post('/v1/students/import', `name,email\n${rows.join('\n')}`)).body;
    for (const { id } of students) {
      await staff.put(`/v1/assignments/lab/overrides/${id}`, { score: 5, reason: 'On paper.' }).expect(200);
    }
    await openAs(STAFF_TOKEN, 'course/assignments/lab/edit');
    await fill('Points', '20');
    await site.press('Preview the change');
    await site.page.getByRole('searchbox').fill('Student 25');
    expect(await rowsOf('Grades that move').locator('td').allTextContents()).toEqual([
      'Student 25',
      '5 / 10 (50%)',
      '5 / 20 (25%)',
    ]);
  });
});
