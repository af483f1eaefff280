import { enrol, setAssignment, sit } from '../../support/course';
import { courseActions, DESKTOP } from './course-site';
import { describeInChromium, HOSTILE, textsOf, useSite } from './site';
import { STAFF_TOKEN } from '../../support/api';

const CLASH = /^Someone has changed this since you opened the page/;
const WILL_MOVE = 'This will move 1 grade. Nothing has changed yet.';

describeInChromium("changing one student's grade", () => {
  const site = useSite({}, DESKTOP);
  const { openAs, fill, checkLayout, downloadBy } = courseActions(site);
  const movedGrades = () => textsOf(site.page.getByRole('table', { name: 'Grades that move' }).locator('td'));

  /** A student whose 10 marks came one day late, and so count as 8. */
  async function openLateWork(name: string) {
    const closesAt = new Date(Date.now() - 60_000).toISOString();
    const late = { until: '2100-01-01T00:00Z', penaltyPerDay: 0.2 };
    const [student, id] = [
      await enrol(site.server, name),
      await setAssignment(site.server, { closesAt, late }),
    ];
    await sit(student, id, ['ddd']);
    await openAs(STAFF_TOKEN, `course/assignments/${id}/students/${student.id}`);
    await site.figure('Grade', '8 / 10');
    site.tolerated.push('412');
    return { student, id, route: `/v1/assignments/${id}` };
  }

  test("an extension is previewed, and a form that was opened earlier keeps a colleague's", async () => {
    const { student, route } = await openLateWork('Ada Sample');
    await fill('Closes for this student', '2099-03-01T17:00');
    await site.press('Preview the extension');
    expect(await movedGrades()).toEqual(['Ada Sample', '8 / 10', '10 / 10']);
    await site.server.staff.put(`${route}/extensions/${student.id}`, { extraAttempts: 2 }).expect(200);
    await site.press('Save the extension');
    await site.see(CLASH);
    await checkLayout('extension-clash');

    await site.press('Reload');
    await site.see(/^Now: 2 more attempts/);
    await fill('Closes for this student', '2099-03-01T17:00');
    await fill('Optional reason, which the student can read', 'Ill');
    await site.press('Preview the extension');
    await site.see(WILL_MOVE);
    const override = `${route}/overrides/${student.id}`;
    await site.server.staff.put(override, { score: 10, reason: 'Meanwhile' }).expect(200);
    await site.press('Save the extension');
    await site.see(/has an extension: closes 1 Mar 2099.*2 more attempts\. 0 grades moved\.$/);
    await site.see(/^They have an override/);
    await site.server.staff.delete(override).expect(204);
    expect((await student.get(route)).body.extension).toMatchObject({ extraAttempts: 2, reason: 'Ill' });

    await site.press('Withdraw the extension');
    await site.see(/^Their closing time goes back from 1 Mar 2099.*which has passed\.$/);
    await site.see(WILL_MOVE);
    expect(await movedGrades()).toEqual(['Ada Sample', '10 / 10', '8 / 10']);
    await checkLayout('extension-withdrawal');
    await site.press('Withdraw it');
    await site.figure('Grade', '8 / 10');
    expect((await student.get(route)).body.extension).toBeUndefined();
  });

  test('an override is previewed with the mark that it hides, and an export warns if it is too high', async () => {
    const { student, id, route } = await openLateWork(HOSTILE);
    await fill('Score out of 10', '6');
    await fill('Reason, which the student can read', 'Copied one part');
    await site.press('Preview the override');
    await site.see(`An override for "${id}" hides a higher mark: ${HOSTILE} earned 8, and is set to 6.`);
    await checkLayout('override-preview');
    await site.press('Save the override');
    await site.figure('Grade', '6 / 10');

    await site.server.staff
      .put(`${route}/overrides/${student.id}`, { score: 9, reason: 'Appeal' })
      .expect(200);
    await site.press('Withdraw the override');
    await site.see(CLASH);

    await site.server.staff.patch(route, { tasks: [{ id: 'walk', points: 5 }] }).expect(200);
    await site.open(`course/assignments/${id}`);
    expect(await downloadBy('Canvas')).toMatch(/,9\r?\n$/);
    await site.see(/^1 grade is above the maximum/);
    await checkLayout('export-above-maximum');
  });
});
