import { parse } from 'csv-parse/sync';
import iconv from 'iconv-lite';
import { STAFF_TOKEN } from '../../support/api';
import { workbookOf } from '../../support/workbooks';
import { courseActions, PHONE } from './course-site';
import { describeInChromium, textsOf, useSite } from './site';

const CLASS = `name,email,student number,login,section
José Dvořák,jose.dvorak@students.example.edu,1001,jdvo1,Lab A
Trần Nguyễn,tran@example.edu,1002,tngu2,Lab A
Łukasz Adams,l@example.edu,1003,lada3,Lab B
Sam Sample,,1004,ssam4,Lab B
Sam Sample,,1005,ssam5,Lab B
"=SUM(""1"")",sum@example.edu,1006,sum6,Lab B
`;

describeInChromium('people, worked on a phone', () => {
  const site = useSite({}, PHONE);
  const { openAs, choose, fill, confirm, downloadBy, downloadOn, checkLayout } = courseActions(site);
  const stored = async (route: string) =>
    (await site.server.staff.get(`/v1/${route}`).expect(200)).body.items;
  const names = () =>
    textsOf(site.page.getByRole('table', { name: 'Students', exact: true }).getByRole('link'));
  const cellsOf = (name: string) => textsOf(site.page.getByRole('table', { name }).locator('td'));

  beforeAll(async () => {
    await site.server.staff.post('/v1/assignments', {
      id: 'lab',
      tasks: [{ id: 'a', type: 'solve', points: 1, level: 'starter/1' }],
    });
  });

  test('tokens lost to a reload are noticed and replaced, and students can be found', async () => {
    await openAs(STAFF_TOKEN, 'course/students');
    await choose(CLASS);
    await site.see(/6 new students, 0 known ones/);
    await checkLayout('roster-preview');
    expect(await stored('students')).toEqual([]);

    // The server stores the class, and its answer never reaches the page.
    const isStored = new Promise((resolve) => {
      void site.page.route(/dryRun=false/, (route) => route.fetch().then(resolve), { times: 1 });
    });
    await site.press('Import');
    await isStored;
    await site.page.reload();
    await site.see(/interrupted before they came/);
    await choose(CLASS);
    await site.press('Import');
    await site.see(/6 known students have never used their token/);
    expect(await site.page.locator('.notice.good').count()).toBe(0);
    expect(await site.page.locator(':focus').textContent()).toContain('Imported');
    await checkLayout('roster-retry');

    const asked = site.page.waitForEvent('dialog');
    const rows = parse(await downloadOn(() => confirm('Replace unused tokens')), { bom: true });
    expect((await asked).message()).toContain('6 tokens will stop working');
    expect(rows.slice(4)).toEqual([
      ['Sam Sample', '', '1004', expect.any(String), 'ssam4'],
      ['Sam Sample', '', '1005', expect.any(String), 'ssam5'],
      ['\'=SUM("1")', 'sum@example.edu', '1006', expect.any(String), 'sum6'],
    ]);
    expect((await site.server.as(rows[5][3]).get('/v1/me')).body.login).toBe('ssam5');
    await site.see(/Replaced 6 tokens/);
    expect(await site.page.getByText(/interrupted/).count()).toBe(0);

    await site.press('Last name');
    expect((await names()).slice(1, 4)).toEqual(['Łukasz Adams', 'José Dvořák', 'Trần Nguyễn']);
    for (const [search, name] of [
      ['Dvořák, José', 'José Dvořák'],
      ['nguyen tran', 'Trần Nguyễn'],
      ['lukasz', 'Łukasz Adams'],
      ['TRAN@example.edu', 'Trần Nguyễn'],
      ['1005', 'Sam Sample'],
    ]) {
      await site.page.getByRole('searchbox').fill(search);
      expect(await names()).toEqual([name]);
    }
    await site.follow('Sam Sample');
    await site.see('1005 · ssam5 · Lab B');
    await site.page.goBack();
    expect(await names()).toEqual(['Sam Sample']);
  });

  test('the class is filtered by section, and a preview lists the corrections that a roster undoes', async () => {
    const [, { id }] = await stored('students');
    await site.server.staff.patch(`/v1/people/${id}`, { name: 'Trần Văn Nguyễn', sections: ['Lab B'] });
    await openAs(STAFF_TOKEN, 'course/students');
    await site.page.getByLabel('Filter by sections').selectOption('Lab A');
    expect(await names()).toEqual(['José Dvořák']);
    await checkLayout('roster-filter');

    await choose(CLASS);
    await site.see('This roster will change the details of 1 known student.');
    expect((await cellsOf('Changed details')).filter((_, index) => index % 4 > 0)).toEqual([
      ...['Name', 'Trần Văn Nguyễn', 'Trần Nguyễn'],
      ...['Sections', 'Lab B', 'Lab A'],
    ]);
    expect(await site.page.getByText('Will change', { exact: true }).count()).toBe(1);
    await checkLayout('roster-changes');
  });

  test("a form names its faults by their labels, and does not undo a colleague's change", async () => {
    site.tolerated.push('412', '422');
    const [{ id }] = await stored('students');
    await openAs(STAFF_TOKEN, `course/students/${id}`);
    await fill('Email', '');
    await fill('Student number', '1'.repeat(256));
    await site.press('Save the details');
    await site.see(/^Student number: /);

    await site.server.staff.patch(`/v1/people/${id}`, { sections: ['Lab A', 'Lab E'] }).expect(200);
    await fill('Student number', '1001');
    await site.page.getByLabel('Lab B').check();
    await site.press('Save the details');
    await site.see(/Someone has changed this since you opened the page/);
    await checkLayout('student-clash');
    expect((await stored('students'))[0].sections).toEqual(['Lab A', 'Lab E']);
    await site.press('Reload');
    expect(await site.page.getByLabel('Lab E').isChecked()).toBe(true);
  });

  test('a roster is previewed in another encoding, or from a workbook', async () => {
    await openAs(STAFF_TOKEN, 'course/students');
    await choose(Buffer.from('Name,ID\nZoë Ng,3001'));
    expect(await site.page.getByLabel('Encoding').inputValue()).toBe('UTF-8');
    await choose(iconv.encode('Name,ID\n王伟,3001', 'gbk'));
    await site.page.getByText('Zoë Ng').waitFor({ state: 'detached' });
    await site.page.getByLabel('Encoding').selectOption('GB18030');
    await site.see(/王伟/);
    await choose(
      workbookOf([
        ['Name', 'ID'],
        ['Иван Петров', 3002],
      ]),
    );
    await site.see(/Иван Петров/);
    await site.see(/The sheet “Class” was read/);
  });

  test('columns are corrected, and a duplicate is merged, edited, withdrawn and revoked', async () => {
    site.tolerated.push('422');
    const { staff, as } = site.server;
    const { body } = await staff.post('/v1/students/import', 'Name,Email\nAlex Example,alex@example.edu\n');
    const [{ id, token }] = body.students;
    const alexes = async () => (await stored('students')).filter(({ name }) => name.startsWith('Alex'));
    await openAs(STAFF_TOKEN, 'course/students');
    await choose('Wer,Wohin,Marke,A,B,C,D\nAlex Example,aexample@example.edu,2001,1,2,3,4\n');
    await fill('Whole name', 'Wer');
    await fill('Email', '2');
    await site.press('Read the file again');
    await site.page.getByText('5 other columns were ignored').click();
    expect(await site.page.getByLabel('Marke').inputValue()).toBe('ignored');
    await site.page.getByLabel('Marke').selectOption('Student number');
    await site.see('2001 · aexample@example.edu');
    await site.see('Likely duplicate');
    await site.page.getByText(/missing from this roster/).click();
    await site.see('alex@example.edu');
    await checkLayout('roster-columns');
    const [, added] = parse(await downloadBy('Import'), { bom: true });
    const { body: attempt } = await as(added[3]).post('/v1/assignments/lab/attempts').expect(201);
    await as(added[3]).post(`/v1/attempts/${attempt.id}/finish`).expect(200);

    await site.follow(/to merge them/);
    await site.page.getByText('Choose the student who stays').click();
    await checkLayout('student');
    await site.page.getByRole('button', { name: 'Merge into' }).first().click();
    await site.see(/This will move 1 grade\. Nothing has changed yet/);
    expect(await cellsOf('Grades that move')).toEqual([
      'Alex Example, in lab',
      'No mark',
      expect.stringMatching(/^0/),
    ]);
    await checkLayout('merge-preview');
    expect(await alexes()).toHaveLength(2);
    await site.see(/will stop working/);
    await site.press('Merge them');
    await site.see(/Merged\./);
    expect(await site.count(/will stop working/)).toBe(0);
    expect(await alexes()).toMatchObject([{ id, studentNumber: '2001' }]);
    expect(await stored(`attempts?studentId=${id}`)).toMatchObject([{ id: attempt.id }]);

    await fill('Name', 'Alex Renamed');
    await fill('Another section', 'Lab C, late');
    await site.press('Save the details');
    await site.see('The details of Alex Renamed are saved.');
    await confirm('Withdraw the student');
    await site.see('Alex Renamed is withdrawn.');
    expect(await alexes()).toMatchObject([
      { name: 'Alex Renamed', sections: ['Lab C, late'], withdrawn: true },
    ]);
    await confirm('Reinstate the student');
    await site.see('Alex Renamed is reinstated.');
    await as(token).get('/v1/me').expect(200);
    await confirm('Revoke the token');
    await site.see('Token revoked');
    await as(token).get('/v1/me').expect(401);
    await confirm('Replace the token');
    await as(await site.page.locator('.outcome code').textContent())
      .get('/v1/me')
      .expect(200);
  });

  test('a new tutor sees only their section and what they may do, until their token is revoked', async () => {
    site.tolerated.push('401');
    await site.server.staff.post(
      '/v1/students/import',
      'name,email,section\nDee Sample,dee@example.edu,Lab D\n',
    );
    await openAs(STAFF_TOKEN, 'course/staff');
    await fill('Name', 'Sample Tutor');
    await site.page.getByLabel('Lab D').check();
    await site.press('Add');
    const token = await site.page.locator('.outcome code').textContent();
    const [tutor] = await stored('staff');
    expect(tutor).toMatchObject({ name: 'Sample Tutor', role: 'tutor', sections: ['Lab D'] });
    await checkLayout('staff');
    await site.follow('Sample Tutor');
    await site.see('Details');
    await site.page.getByLabel('Lab D').uncheck();
    await site.press('Save the details');
    await site.see(/choose at least one, or tick/);
    await checkLayout('colleague');
    expect(await stored('staff')).toMatchObject([{ sections: ['Lab D'] }]);
    const everyone = site.page.getByLabel('Every student in the course');
    await everyone.check();
    await site.press('Save the details');
    await site.see(/are saved/);
    expect([await everyone.isChecked(), (await stored('staff'))[0].sections]).toEqual([true, []]);
    await site.server.staff.patch(`/v1/people/${tutor.id}`, { sections: ['Lab D'] }).expect(200);
    await site.press('Sign out');

    await site.signIn(token);
    await site.follow('Students');
    expect(await names()).toEqual(['Dee Sample']);
    expect(await textsOf(site.page.locator('.tabs a'))).toEqual(['Assignments', 'Students']);
    expect(await site.page.locator('input[type=file]').count()).toBe(0);
    await site.follow('Dee Sample');
    await site.page.getByRole('heading', { name: 'Dee Sample' }).waitFor();
    expect(await site.page.locator('main').getByRole('button').count()).toBe(0);

    await site.follow('lab');
    await fill('More attempts', '1');
    await site.server.staff.delete(`/v1/people/${tutor.id}/token`).expect(204);
    await site.press('Preview the extension');
    await site.see('This token is unknown or revoked.');
    await site.press('Sign in');
    await site.see(/no longer works/);
  });
});
