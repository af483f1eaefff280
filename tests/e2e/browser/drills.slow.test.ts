import { startDrill } from '../../play/drills/support';
import { courseActions } from './course-site';
import { describeInChromium, textsOf, useSite } from './site';

describeInChromium("an attempt's page", () => {
  const site = useSite();

  test("shows a drill's result and its requests, as text", async () => {
    const { student, attempt, turns, move, play, finish } = await startDrill(site.server, 'conflict');
    await move(0).set('Idempotency-Key', '<img src=x>').expect(200);
    await play(1, turns[0]);
    await move(turns[0]).set('If-Match', `"${turns[0]}"`).expect(412);
    await finish();

    await site.open(`course/attempts/${attempt.id}`);
    await site.signIn(student.token);
    await site.see(/A partner moved first/);
    await site.page.getByText('Requests in conflict Failed').click();
    const rows = site.page.getByRole('table', { name: 'Requests in conflict' }).locator('tbody tr');
    await rows.first().waitFor();
    expect((await textsOf(rows))[0]).toContain('Idempotency-Key: <img src=x>');
    await site.press('Answer');
    await site.press('Answer');
    expect((await textsOf(rows))[0]).toMatch(/412 stale-version.*The partner got in first/);
    await courseActions(site).checkLayout('drills');
  });

  test('lets its owner watch an open drill, with no request that counts', async () => {
    const { student, attempt, play, log } = await startDrill(site.server, 'economy');
    await play(0, 2);
    await site.open(`course/attempts/${attempt.id}/1`);
    await site.signIn(student.token);
    await site.see(/manners, game 1/);
    expect(await log()).toHaveLength(2);
  });
});
