import { DRILLS } from '../../../src/games/boxed-in/protocol/drills';
import { COMMAND, Role } from '../../../src/platform/caller';
import { courseActions, PHONE } from './course-site';
import { describeInChromium, HOSTILE, textsOf, useSite } from './site';

const fromNow = (hours: number) => new Date(Date.now() + hours * 3_600_000).toISOString();
const TASKS = [{ id: 'push', type: 'solve', points: 10, level: 'starter/1' }];

describeInChromium("a student's page of an assignment", () => {
  const site = useSite({}, PHONE);
  const { openAs, checkLayout } = courseActions(site);

  /** What the page says, and the sorts of attempt that its commands would make. */
  async function reread() {
    await site.page.reload();
    await site.see('Run your client');
    const commands = await site.page.locator('.commands code').allTextContents();
    const offers = Object.entries({ practice: /client\.py$/, counted: /--submit$/ }).flatMap(
      ([sort, pattern]) => (commands.some((command) => pattern.test(command)) ? [sort] : []),
    );
    return { text: await site.page.locator('main').innerText(), offers };
  }

  test('offers just the attempts that the server would start, and tells of an extension', async () => {
    const { staff, as, services } = site.server;
    const { token } = await services.people.add(COMMAND, Role.Student, 'Student One');
    const { id } = (await as(token).get('/v1/me')).body;
    const change = (body: object) => staff.patch('/v1/assignments/lab', body).expect(200);
    const start = (practice: boolean) => as(token).post('/v1/assignments/lab/attempts', { practice });
    const expectPage = async (offers: string[], says: RegExp, neverSays: RegExp) => {
      const page = await reread();
      expect(page).toEqual({ offers, text: expect.stringMatching(says) });
      expect(page.text).not.toMatch(neverSays);
      for (const sort of ['practice', 'counted'].filter((each) => !offers.includes(each))) {
        expect([sort, (await start(sort === 'practice')).ok]).toEqual([sort, false]);
      }
    };
    await staff
      .post('/v1/assignments', { id: 'lab', attempts: 1, closesAt: fromNow(5), tasks: TASKS })
      .expect(201);
    await openAs(token, 'course/assignments/lab');
    await expectPage(['practice', 'counted'], /practice allowed/, /extension|The drills/);

    await change({ closesAt: fromNow(-5) });
    await expectPage([], /practice is over[^]*has closed/, /practice allowed|Your client starts one/);
    await change({ late: { until: fromNow(5), penaltyPerDay: 0.2 } });
    await expectPage(['counted'], /starts now loses 20%/, /practice allowed/);

    const { body: attempt } = await start(false).expect(201);
    await expectPage(
      ['counted'],
      /Attempt 1 is open until[^]*uses no further attempt/,
      /starts now|uses one of/,
    );
    await checkLayout('student-open');
    await as(token).post(`/v1/attempts/${attempt.id}/finish`).expect(200);
    await expectPage([], /used all of your counted attempts/, /starts now/);
    await checkLayout('student-spent');

    const extension = { closesAt: '2099-01-04T23:00:00Z', extraAttempts: 1, reason: HOSTILE };
    await staff.put(`/v1/assignments/lab/extensions/${id}`, extension).expect(200);
    await expectPage(
      ['practice', 'counted'],
      /You have an extension: closes 5 Jan 2099.*, 1 more attempt\./,
      /passed/,
    );
    await site.see(`The reason: ${HOSTILE}`);
    await checkLayout('student-extension');

    await staff.put(`/v1/assignments/lab/extensions/${id}`, { closesAt: fromNow(9) }).expect(200);
    await change({ closesAt: fromNow(10), late: null, attempts: 2, keep: 'last' });
    await expectPage(['practice', 'counted'], /it adds nothing now[^]*replaces your last one/, /include it/);

    await staff.delete(`/v1/assignments/lab/extensions/${id}`).expect(204);
    await change({ closesAt: null, attempts: 1 });
    await expectPage(['practice'], /used all of your counted attempts/, /extension/);
    await change({ opensAt: fromNow(5), attempts: 2 });
    await expectPage([], /not open yet/, /Download/);
  });

  test('explains each drill', async () => {
    const tasks = [{ id: 'manners', type: 'protocol', points: 35 }];
    await site.server.staff.post('/v1/assignments', { id: 'http', tasks }).expect(201);
    const { token } = await site.server.services.people.add(COMMAND, Role.Student, 'Student Two');
    await openAs(token, 'course/assignments/http');
    expect(await textsOf(site.page.locator('.definitions dt'))).toEqual(DRILLS.map(({ name }) => name));
    expect(await textsOf(site.page.locator('.definitions dd'))).toEqual(
      DRILLS.map(() => expect.stringMatching(/\w\.$/)),
    );
    await checkLayout('student-drills');
    expect(await site.page.locator('header nav').evaluate((nav) => nav.scrollWidth - nav.clientWidth)).toBe(
      0,
    );
  });
});
