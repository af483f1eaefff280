import type { Locator, Page } from 'playwright-core';
import { useSite } from './site';

export const operationIn = (page: Page, id: string) => page.locator(`.opblock[id$="-${id}"]`);

/** Swagger UI, as someone works it. */
export function useSwaggerUi(...options: Parameters<typeof useSite>) {
  const site = useSite(...options);
  const operation = (id: string) => operationIn(site.page, id);

  const load = () => site.page.goto(`${site.url}/docs/`);

  /** Swagger UI draws all its operations again at each step, so a test of a few is far faster without the rest. */
  async function loadOnly(...ids: string[]) {
    await site.page.route('**/openapi.json', async (route) => {
      const json = await (await route.fetch()).json();
      for (const item of Object.values(json.paths)) {
        for (const method in item) if (!ids.includes(item[method].operationId)) delete item[method];
      }
      await route.fulfill({ json: { ...json, tags: [] } });
    });
    await load();
  }

  async function open(id: string) {
    await operation(id).locator('.opblock-summary-control').click();
    return operation(id);
  }

  async function tryOut(id: string) {
    await (await open(id)).getByRole('button', { name: 'Try it out' }).click();
    return operation(id);
  }

  async function authorize(token: string) {
    await site.press('Authorize');
    await site.page.locator('.modal-ux input').fill(token);
    await site.press('Apply credentials');
    await site.page.locator('.modal-ux .btn-done').click();
  }

  return { site, load, loadOnly, operation, open, tryOut, authorize };
}

/** Fills in an operation's parameters and `body`, presses Execute, and gives the answer's part of the page. */
export async function execute(operation: Locator, { body, ...parameters }: Record<string, string> = {}) {
  for (const [name, value] of Object.entries(parameters)) {
    const field = operation.locator(`[data-param-name="${name}"]`).locator('input, select');
    if (await field.evaluate(({ tagName }) => tagName === 'SELECT')) await field.selectOption(value);
    else await field.fill(value);
  }
  if (body) await operation.locator('textarea').fill(body);
  const clear = operation.getByRole('button', { name: 'Clear' });
  if (await clear.isVisible()) await clear.click();
  await operation.getByRole('button', { name: 'Execute' }).click();
  await operation.locator('.answer').waitFor();
  return operation.locator('.answer');
}

export const jsonOf = async (answer: Locator) =>
  JSON.parse(await answer.locator('.highlight-code code').textContent());
export const excerptOf = (answer: Locator, field: string) =>
  answer.locator(`[data-field="${field}"] pre`).innerText();

export const stepsUnder = (page: Page, heading: string) =>
  page.locator(`.info h2:text-is("${heading}") ~ ol`).first().locator('li');

/** Waits until the operation's title stands just under the Authorize bar. */
export async function seeAtTop(target: Locator) {
  const isAtTop = (element: Element) => {
    const bar = document.querySelector('.scheme-container').getBoundingClientRect();
    const gap = element.getBoundingClientRect().top - bar.bottom;
    return gap >= 0 && gap < 50;
  };
  await target.page().waitForFunction(isAtTop, await target.elementHandle());
}

/** Follows a step's link, which must bring its operation into sight. */
export async function follow(step: Locator, nth = 0) {
  const link = step.getByRole('link').nth(nth);
  const target = operationIn(step.page(), (await link.getAttribute('href')).split('/').pop());
  await link.click();
  await target.getByRole('button', { name: 'Try it out' }).waitFor();
  await seeAtTop(target);
  expect(await target.locator('.opblock-summary-description').innerText()).toBe(await link.innerText());
  await target.getByRole('button', { name: 'Try it out' }).click();
  return target;
}

/** Follows the introduction's steps to a win, and gives the game after its moves. */
export async function winByStepsUnder(page: Page, heading: string) {
  const steps = stepsUnder(page, heading);
  const id = await excerptOf(await execute(await follow(steps.nth(0))), 'id');
  const body = await steps.nth(1).locator('code', { hasText: '{' }).innerText();
  const answer = await execute(await follow(steps.nth(1)), { id, body });
  const game = await jsonOf(answer);
  expect(await excerptOf(answer, 'status')).toBe('won');
  for (const nth of [0, 1].slice(0, await steps.nth(2).getByRole('link').count())) {
    await execute(await follow(steps.nth(2), nth), { id });
  }
  return game;
}
