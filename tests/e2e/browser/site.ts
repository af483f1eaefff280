import { type Browser, type BrowserContextOptions, chromium, type Locator, type Page } from 'playwright-core';
import { describeWith, findProgram } from '../../support/needs';
import { startServer } from '../../support/server';
import { startProxy } from './proxy';

// The headless shell opens a page in half the CPU time of the whole browser.
const CHROMIUM = findProgram('chromium-headless-shell', 'chromium', 'chromium-browser', 'google-chrome');
const OFFLINE = [
  '--disable-gpu',
  '--disable-quic',
  '--disable-background-networking',
  '--disable-component-update',
  '--disable-sync',
];
/** A test's page is closed before V8's costliest compiler can pay for itself. */
const SHORT_LIVED = '--js-flags=--max-opt=2';

export const describeInChromium = describeWith('Chromium', CHROMIUM);

export const HOSTILE = '<img src=x onerror=alert(1)>"\'&amp;';

let browser: Promise<Browser> | undefined;
afterAll(async () => (await browser)?.close());

/** The test file's one browser. */
export function launchChromium() {
  return (browser ??= chromium.launch({ executablePath: CHROMIUM, args: [...OFFLINE, SHORT_LIVED] }));
}

/**
 * A server behind a proxy under a path prefix, and a fresh tab for each test. A test fails on any console
 * error, policy violation or request outside the prefix, unless it lists that in `site.tolerated`.
 */
export function useSite(overrides: Parameters<typeof startServer>[1] = {}, tab: BrowserContextOptions = {}) {
  return useSiteOf(() => startServer(':memory:', overrides), tab);
}

/** As `useSite`, with a server that is started in some other way. */
export function useSiteOf<Server extends { url: string; stop(): Promise<unknown> }>(
  start: () => Promise<Server>,
  tab: BrowserContextOptions = {},
) {
  const site = {
    server: undefined as Server,
    page: undefined as Page,
    proxy: undefined as Awaited<ReturnType<typeof startProxy>>,
    url: '',
    tolerated: [] as string[],
    requested: [] as string[],
    open: (route: string) => site.page.goto(`${site.url}/#/${route}`),
    /** Waits for exactly this text. */
    see: (text: string | RegExp) => site.page.getByText(text, { exact: true }).first().waitFor(),
    /** How many elements have this text just now. */
    count: (text: string | RegExp) => site.page.getByText(text, { exact: true }).count(),
    figure: (name: string, value: string) => figureShows(site.page, name, value),
    press: (name: string) => site.page.getByRole('button', { name, exact: true }).click(),
    follow: (name: string | RegExp) => site.page.getByRole('link', { name }).first().click(),
    async signIn(token: string) {
      await site.page.getByLabel('Token').fill(token);
      await site.page.keyboard.press('Enter');
    },
  };
  let faults: string[];

  beforeAll(async () => {
    await launchChromium();
    site.server = await start();
    site.proxy = await startProxy(site.server.url);
    site.url = site.proxy.url;
  });
  afterAll(async () => {
    site.proxy?.stop();
    await site.server?.stop();
  });
  beforeEach(async () => {
    const page = await (
      await browser
    ).newPage({ permissions: ['clipboard-read', 'clipboard-write'], ...tab });
    faults = [];
    Object.assign(site, { page, tolerated: [], requested: [] });
    page.on('console', (message) => message.type() === 'error' && faults.push(message.text()));
    page.on('pageerror', (error) => faults.push(String(error)));
    page.on('request', (request) => site.requested.push(request.url()));
  });
  afterEach(async () => {
    const unexpected = faults.filter((fault) => !site.tolerated.some((text) => fault.includes(text)));
    await site.page.close();
    site.proxy.mend();
    expect(unexpected).toEqual([]);
    expect(site.requested.filter((url) => url.startsWith('http') && !url.startsWith(`${site.url}/`))).toEqual(
      [],
    );
  });
  return site;
}

function figureShows(page: Page, name: string, value: string) {
  const having = (text: string) => ({ has: page.getByText(text, { exact: true }) });
  return page.locator('.stat').filter(having(name)).filter(having(value)).waitFor();
}

/** Where the board shows a tile, as `row,col`. */
export function placesOf(page: Page, tile: string) {
  const uses = page.locator(`.stage use[href="#${tile}"]`);
  return uses.evaluateAll((all) => all.map((use) => `${use.getAttribute('y')},${use.getAttribute('x')}`));
}

export async function textsOf(locator: Locator) {
  await locator.first().waitFor();
  return locator.allTextContents();
}
