import { describeInChromium } from './site';
import { useSwaggerUi, winByStepsUnder } from './swagger-site';

describeInChromium("Swagger UI's introduction", () => {
  const { site, load } = useSwaggerUi();

  test('leads to a first win', async () => {
    await load();
    expect(await winByStepsUnder(site.page, 'Win your first game')).toMatchObject({
      kind: 'boxed-in',
      status: 'won',
    });
  });
});
