import { STAFF_TOKEN } from '../../support/api';
import { courseActions, PHONE } from './course-site';
import { describeInChromium, HOSTILE, textsOf, useSite } from './site';

const HOUR = 3_600_000;
const fromNow = (hours: number) => new Date(Date.now() + hours * HOUR).toISOString();
const lab = (year: number, points = '10') => `
id: lab
title: Boxes and chases
description: |
  # Goal
  Read **all** of [the rules](https://example.edu/rules). ${HOSTILE}
closesAt: ${year}-03-01T09:00:00+13:00
timeLimitSeconds: 690
tasks:
  - { id: own, type: solve, points: ${points}, efficiency: 0.5, level: starter/1 }
  - { id: hunt, type: chase, points: 4, games: 1, board: [PT] }`;

describeInChromium('assignments, worked on a phone', () => {
  const site = useSite({}, PHONE);
  const { openAs, choose, fill, confirm, downloadBy, checkLayout } = courseActions(site);
  const stored = async (route: string) => (await site.server.staff.get(`/v1/${route}`).expect(200)).body;
  let students: { id: string; token: string }[];

  const setRooms = (id: string, settings: object) => {
    const tasks = ['first', 'second'].map((id) => ({ id, type: 'solve', points: 10, level: 'starter/1' }));
    return site.server.staff
      .post('/v1/assignments', { id, title: `Rooms ${id}`, tasks, ...settings })
      .expect(201);
  };
  const attempt = async (token: string, id: string, solved: number, practice = false) => {
    const client = site.server.as(token);
    const { body } = await client.post(`/v1/assignments/${id}/attempts`, { practice }).expect(201);
    for (const { gameId } of body.games.slice(0, solved)) {
      await client.post(`/v1/games/${gameId}/moves`, { moves: 'd' });
    }
    await client.post(`/v1/attempts/${body.id}/finish`).expect(200);
  };

  beforeAll(async () => {
    const roster =
      'name,email,section\nAda Sample,ada@example.edu,Lab A\nBo Sample,bo@example.edu,Lab A\nCy Sample,cy@example.edu,Lab B\n';
    ({ students } = (await site.server.staff.post('/v1/students/import', roster)).body);
  });

  test('a file is previewed, published, replaced and deleted', async () => {
    site.tolerated.push('422');
    await openAs(STAFF_TOKEN, 'course/upload');
    await choose(lab(2001, 'many'));
    expect(await site.page.getByRole('alert').textContent()).toContain('points');
    await choose(lab(2001));
    await site.see(/has passed, so no student can start/);
    await site.see(/a path-finder scores 4 \(4 to 4\), and the unedited starter 4/);
    await checkLayout('upload');
    await site.server.staff.get('/v1/assignments/lab').expect(404);
    await site.press('Publish');
    await site.see('Published: Boxes and chases');

    await site.open('course/upload');
    await choose(lab(2099));
    await site.press('Replace it');
    await site.see(/Closes 1 Mar 2099, 9:00\sam NZDT · 3 attempts of 11 minutes 30 seconds/);
    expect((await stored('assignments/lab')).closesAt).toBe('2099-02-28T20:00:00.000Z');
    expect(await textsOf(site.page.locator('.description p'))).toEqual([
      expect.stringContaining('<img src=x'),
    ]);
    expect(await site.page.getByRole('link', { name: 'the rules' }).getAttribute('href')).toBe(
      'https://example.edu/rules',
    );
    await checkLayout('assignment-new');

    await site.follow('Edit');
    await confirm('Delete the assignment');
    await site.see('Deleted: Boxes and chases');
    await site.server.staff.get('/v1/assignments/lab').expect(404);
  });

  test('a change says how many grades it will move, and an export who is left out', async () => {
    await setRooms('edit', { opensAt: '2001-01-01T00:00:30Z' });
    await attempt(students[0].token, 'edit', 2);
    await attempt(students[0].token, 'edit', 0);
    await attempt(students[1].token, 'edit', 1);
    await attempt(STAFF_TOKEN, 'edit', 1, true);
    await openAs(STAFF_TOKEN, 'course/assignments/edit/edit');
    await fill('Closes', '2099-09-27T02:30');
    await site.press('Preview the change');
    await site.see(/the clocks skip that time/);
    await fill('Closes', '2099-07-01T17:00');
    await fill('Counted attempts', '1');
    await site.page.getByLabel('Students see the leaderboard').check();
    await site.page.getByRole('group', { name: 'Task second' }).getByLabel('Voided').check();
    await site.press('Preview the change');
    await site.page.getByRole('row', { name: /Bo Sample.*10 \/ 20 \(50%\).*10 \/ 10 \(100%\)/ }).waitFor();
    await fill('Points', '50');
    expect(await site.page.getByRole('button', { name: 'Save the change' }).count()).toBe(0);
    await site.press('Preview the change');
    await site.see(/This will move 2 grades\./);
    await checkLayout('edit');
    expect((await stored('assignments/edit')).maxScore).toBe(20);
    await site.press('Save the change');
    await site.see('Saved. 2 grades moved.');
    expect(await stored('assignments/edit')).toMatchObject({
      opensAt: '2001-01-01T00:00:30.000Z',
      closesAt: '2099-07-01T05:00:00.000Z',
      attempts: 1,
      leaderboard: true,
      tasks: [{ points: 50 }, { points: 10, void: true }],
    });

    await site.see('Practice 1');
    const leaders = site.page.getByRole('table', { name: 'Leaderboard' }).getByRole('link');
    expect((await textsOf(leaders)).sort()).toEqual(['Ada Sample', 'Bo Sample']);
    await site.page.getByText('Match a column').click();
    await fill('Column title', 'Lab 3');
    await fill('Column maximum', '100');
    expect(await downloadBy('Moodle')).toBe(
      (
        await site.server.staff
          .get('/v1/assignments/edit/grades?format=moodle&title=Lab+3&maxScore=100')
          .expect(200)
      ).text,
    );
    await site.see(/It leaves out 1 student, .*: 1 with no mark\./);
    await checkLayout('gradebook');

    await site.press('Sign out');
    await openAs(students[0].token, 'course/assignments/edit');
    await site.figure('Attempts used', '2 (the limit is now 1)');
    await site.page.getByRole('row', { name: /Attempt 1.*Gives the grade/ }).waitFor();
    await site.follow('Attempt 2');
    const board = site.page.locator('.feedback .board').first();
    expect(await board.evaluate((each) => getComputedStyle(each).whiteSpace)).toBe('pre');
    await checkLayout('attempt');
  });

  test('a tutor gives and withdraws an extension and an override, and the student sees why', async () => {
    await setRooms('late', { closesAt: fromNow(-30), late: { until: fromNow(48), penaltyPerDay: 0.1 } });
    await attempt(students[0].token, 'late', 2);
    const { body: tutor } = await site.server.staff.post('/v1/staff', {
      name: 'Sample Tutor',
      role: 'tutor',
      sections: ['Lab A'],
    });
    const grade = () => stored(`assignments/late/grades/${students[0].id}`);
    await openAs(students[0].token, 'course/assignments/late');
    await site.see('Attempt 1 began 2 days late, so it loses 20% of its score: 20 becomes 16.');
    await checkLayout('student-late');
    await site.press('Sign out');

    await openAs(tutor.token, 'course/assignments/late');
    expect(
      await textsOf(site.page.getByRole('table', { name: 'Grades' }).locator('td:first-child a')),
    ).toEqual(['Ada Sample', 'Bo Sample']);
    expect(await site.page.getByRole('link', { name: 'Edit' }).count()).toBe(0);
    await site.follow('Ada Sample');
    await fill('Closes for this student', '2099-01-05T12:00');
    await fill('More time for each attempt', '5');
    await site.press('Preview the extension');
    await site.press('Save the extension');
    await site.figure('Grade', '20 / 20');
    expect((await stored('assignments/late/extensions')).items).toEqual([
      {
        studentId: students[0].id,
        closesAt: '2099-01-04T23:00:00.000Z',
        extraAttempts: 0,
        extraSeconds: 300,
        version: expect.any(Number),
      },
    ]);
    await fill('Score out of 20', '17.5');
    await fill('Reason, which the student can read', HOSTILE);
    await site.press('Preview the override');
    await site.press('Save the override');
    await site.figure('Grade', '17.5 / 20');
    expect(await grade()).toMatchObject({ score: 17.5, override: { reason: HOSTILE } });
    await checkLayout('student-grade');

    await site.server.staff.patch('/v1/assignments/late', { late: null }).expect(200);
    await site.follow('Rooms late');
    await site.see('Extensions running');
    await site.see(/Grades can still change until 5 Jan 2099.* 1 student has an extension\./);
    await checkLayout('tutor');
    await site.press('Sign out');
    await openAs(students[0].token, 'course/assignments/late');
    await site.see(`Staff set the grade to 17.5, in place of the 20 that was earned. The reason: ${HOSTILE}`);
    await site.press('Sign out');

    await openAs(tutor.token, `course/assignments/late/students/${students[0].id}`);
    await site.page.getByLabel('Excused').check();
    await site.press('Preview the override');
    await site.press('Save the override');
    await site.figure('Grade', 'Excused');
    expect(await grade()).toMatchObject({ score: null, excused: true });
    await site.press('Withdraw the override');
    await site.press('Withdraw it');
    await site.figure('Grade', '20 / 20');
    await site.press('Withdraw the extension');
    await site.press('Withdraw it');
    await site.see('Ada Sample is back on the usual terms.');
    expect(await grade()).toMatchObject({ score: 20, excused: false });
    expect((await stored('assignments/late/extensions')).items).toEqual([]);
    await site.press('Sign out');

    await setRooms('next', { opensAt: '2099-01-01T00:00:00Z', closesAt: '2099-07-01T00:00:00Z' });
    await openAs(STAFF_TOKEN, 'course');
    await site.see(/Opens 1 Jan 2099.*NZDT · Closes 1 Jul 2099.*NZST/);
    await checkLayout('home');
    await site.follow('Audit list');
    await site.page
      .getByRole('row', { name: /Gave an extension.*Ada Sample.*5 minutes.*Sample Tutor/ })
      .waitFor();
    await checkLayout('audit');
  });
});
