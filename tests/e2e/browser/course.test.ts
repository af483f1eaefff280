import { stringify } from 'csv-stringify/sync';
import { STAFF_TOKEN } from '../../support/api';
import { courseActions, PHONE } from './course-site';
import { describeInChromium, HOSTILE, textsOf, useSite } from './site';

const STUDENTS = 1_010;
const LAB = {
  id: 'lab',
  title: `Lab ${HOSTILE}`,
  leaderboard: true,
  tasks: [
    { id: 'first', type: 'solve', points: 10, level: 'starter/1' },
    { id: 'second', type: 'solve', points: 10, efficiency: 0.5, level: 'starter/2' },
  ],
};

describeInChromium('the course pages', () => {
  const site = useSite();
  let students: { id: string; token: string }[];

  const { openAs, downloadBy, checkLayout } = courseActions(site);

  beforeAll(async () => {
    const { staff, as } = site.server;
    const rows = Array.from({ length: STUDENTS }, (_, i) => [
      i ? `Student ${i}` : HOSTILE,
      `s${i}@example.edu`,
    ]);
    ({ students } = (await staff.post('/v1/students/import', stringify([['name', 'email'], ...rows]))).body);
    await staff.post('/v1/assignments', LAB).expect(201);
    // They score 20, 17.5, 10 and 0.
    const work = [
      [0, 'd', 'aazadddd'],
      [1, 'd', 'swswswaadddd'],
      [2, 'd', 'a'],
      [STUDENTS - 1, 'a', 'a'],
    ] as const;
    for (const [index, ...lines] of work) {
      const student = as(students[index].token);
      const { body: attempt } = await student.post('/v1/assignments/lab/attempts');
      for (const [game, moves] of lines.entries()) {
        await student.post(`/v1/games/${attempt.games[game].gameId}/moves`, { moves });
      }
      await student.post(`/v1/attempts/${attempt.id}/finish`).expect(200);
    }
  });

  test('staff read the gradebook, export it, and click through to a game', async () => {
    await openAs(STAFF_TOKEN, 'course');
    await site.follow(LAB.title);
    await site.figure('Graded', '4 of 1,010');
    await site.figure('Median', '13.75 / 20');
    expect(await textsOf(site.page.locator('.bar'))).toEqual(['1', '', '', '', '', '1', '', '', '1', '1']);
    expect(await textsOf(site.page.locator('.rates .muted'))).toEqual([
      '75% passed · 75% full marks',
      '50% passed · 25% full marks',
    ]);
    expect(await downloadBy('Canvas')).toBe(
      (await site.server.staff.get('/v1/assignments/lab/grades?format=canvas')).text,
    );

    const names = site.page.getByRole('table', { name: 'Grades' }).locator('td:first-child a');
    const byScore = site.page.getByRole('table', { name: 'Grades' }).getByRole('button', { name: 'Score' });
    await byScore.click();
    await byScore.click();
    expect((await textsOf(names)).slice(0, 4)).toEqual([HOSTILE, 'Student 1', 'Student 2', 'Student 1009']);
    await site.page.getByRole('searchbox').fill('ONERROR');
    expect(await textsOf(names)).toEqual([HOSTILE]);

    await site.follow(HOSTILE);
    await site.follow('Attempt 1');
    await site.follow('Replay 1');
    await site.follow('Next game');
    await site.figure('Turn', '6 of 6');
    expect(await textsOf(site.page.locator('.history code'))).toEqual(['aazadddd']);
    expect(await textsOf(site.page.locator('.trail a'))).toEqual(['Course', LAB.title, HOSTILE, 'Attempt 1']);
    await site.page.setViewportSize({ width: 360, height: 640 });
    await checkLayout('game');
    await site.follow(LAB.title);
    expect(await textsOf(names)).toEqual([HOSTILE]);
    await checkLayout('gradebook-large', [PHONE]);
    expect(site.requested.join() + site.page.url()).not.toContain(STAFF_TOKEN);
  });

  test('a student sees their grade, place and feedback on a phone, and signs out', async () => {
    await site.page.setViewportSize({ width: 360, height: 640 });
    await openAs(students[1].token, 'course/assignments/lab');
    await site.figure('Your grade', '17.5 / 20');
    await site.see('You are number 2 of 4.');
    await checkLayout('student-leaderboard');
    await site.follow('Attempt 1');
    await site.see(/Solved in 12 moves; par is 6/);
    await site.press('Sign out');
    await site.see('Enter your token to see your course.');
    expect(await site.page.evaluate(() => sessionStorage.length)).toBe(0);
    expect(site.page.url()).toMatch(/#\/course$/);

    // Back leads the next person to the last one's attempt.
    site.tolerated.push('404');
    await site.page.goBack();
    await site.page.waitForURL(/attempts/);
    await site.signIn(students[2].token);
    await site.see('Signed in as Student 2');
  });

  test('a student still sees their attempts when the opening is put off', async () => {
    const open = (opensAt: string | null) =>
      site.server.staff.patch('/v1/assignments/lab', { opensAt }).expect(200);
    await open('2999-01-01T00:00:00Z');
    await openAs(students[0].token, 'course');
    await site.follow(LAB.title);
    await site.figure('Your grade', '20 / 20');
    await open(null);
  });

  test('a replaced token is asked for again', async () => {
    site.tolerated.push('401');
    await openAs(students[5].token, 'course');
    await site.see('Signed in as Student 5');
    await site.server.staff.post(`/v1/people/${students[5].id}/token`).expect(200);
    await site.follow(LAB.title);
    await site.see(/no longer works/);
  });
});
