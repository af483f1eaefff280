import { STAFF_TOKEN } from '../../support/api';
import { describeInChromium, useSite } from './site';

describeInChromium('Swagger UI', () => {
  const site = useSite();

  /** Runs an operation with its example body, and gives the answer as the page shows it. */
  async function tryOut(operationId: string, id?: string) {
    const operation = site.page.locator(`.opblock[id$="-${operationId}"]`);
    await operation.locator('.opblock-summary-control').click();
    await operation.getByRole('button', { name: 'Try it out' }).click();
    if (id) await operation.getByPlaceholder('id', { exact: true }).fill(id);
    await operation.getByRole('button', { name: 'Execute' }).click();
    return JSON.parse(await operation.locator('.live-responses-table .highlight-code code').textContent());
  }

  test('creates a game and moves with "Try it out", and links back to the pages', async () => {
    await site.open('play');
    await site.follow('API');
    const game = await tryOut('createBoxedInGame');
    expect(await tryOut('makeMoves', game.id)).toMatchObject({ turn: 1, outcomes: ['moved'] });
    const back = site.page.getByRole('link', { name: 'play and watch in the browser' });
    expect(await back.evaluate((link: HTMLAnchorElement) => link.href)).toBe(`${site.url}/`);
  });

  test('sends the token given to Authorize, from the address without a slash too', async () => {
    await site.page.goto(`${site.url}/docs`);
    await site.press('Authorize');
    expect(await site.page.getByText('Servers', { exact: true }).isVisible()).toBe(false);
    await site.page.locator('.modal-ux input').fill(STAFF_TOKEN);
    await site.press('Apply credentials');
    await site.page.locator('.modal-ux .btn-done').click();
    expect(await tryOut('getMe')).toMatchObject({ role: 'staff' });
  });
});
