import { describeInChromium } from './site';
import { excerptOf, execute, follow, jsonOf, stepsUnder, useSwaggerUi } from './swagger-site';

describeInChromium("Swagger UI's introduction", () => {
  const { site } = useSwaggerUi();

  test('leads to a win at each game', async () => {
    for (const [heading, kind] of [
      ['Win your first game', 'boxed-in'],
      ['Win at CHASER', 'chaser'],
    ]) {
      const steps = stepsUnder(site.page, heading);
      const id = await excerptOf(await execute(await follow(steps.nth(0))), 'id');
      const body = await steps.nth(1).locator('code', { hasText: '{' }).innerText();
      const answer = await execute(await follow(steps.nth(1)), { id, body });
      expect(await jsonOf(answer)).toMatchObject({ kind, status: 'won' });
      expect(await excerptOf(answer, 'status')).toBe('won');
      for (const nth of [0, 1].slice(0, await steps.nth(2).getByRole('link').count())) {
        await execute(await follow(steps.nth(2), nth), { id });
      }
    }
  });
});
