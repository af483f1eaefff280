import { execFile } from 'node:child_process';
import path from 'node:path';
import { promisify } from 'node:util';
import { COMMAND, Role } from '../../../src/platform/caller';
import { STAFF_TOKEN } from '../../support/api';
import { cleanEnv } from '../../support/cli';
import { DRILLS } from '../../support/course';
import { scratchDir } from '../../support/files';
import { describeWith, findProgram } from '../../support/needs';
import { courseActions, DESKTOP, PHONE } from './course-site';
import { describeInChromium, useSite } from './site';

const POSIX = { name: 'macOS or Linux (bash, zsh)', program: ['sh', '-ec'] };
const POWERSHELL = { name: 'Windows (PowerShell)', program: ['pwsh', '-NoProfile', '-Command'] };
const PUSH = { id: 'push', type: 'solve', points: 10, xsb: '######\n#@ $.#\n######' };
/** Every character in it means something to a shell. */
const AWKWARD_TOKEN = `it's-$(exit)-"a"-\`token\`-$&-\\;`;

describeInChromium("an assignment's page", () => {
  // The proxy's path prefix has an apostrophe, which the commands and the starter must keep.
  const site = useSite({ anonymous: false, staffToken: AWKWARD_TOKEN }, DESKTOP);
  const { openAs, checkLayout } = courseActions(site);

  beforeAll(async () => {
    for (const assignment of [
      { id: 'week-1', tasks: [PUSH] },
      { id: 'exam', practice: false, tasks: [PUSH] },
      { id: 'past', closesAt: '2020-01-01T00:00:00Z', tasks: [PUSH] },
      { id: 'web', tasks: [{ ...DRILLS, drills: ['plain', 'paging'] }] },
      { id: 'mixed', tasks: [PUSH, DRILLS] },
    ]) {
      await site.server.as(AWKWARD_TOKEN).post('/v1/assignments', assignment).expect(201);
    }
  });

  async function openAsStudent(id: string) {
    const { token } = await site.server.services.people.add(COMMAND, Role.Student, 'Student One');
    await openAs(token, `course/assignments/${id}`);
    await site.see('Run your client');
    return token;
  }

  /** Saves the starter in a new folder, under the name that the browser gives it. */
  async function downloadStarter() {
    const [download] = await Promise.all([
      site.page.waitForEvent('download'),
      site.page
        .getByRole('button', { name: /^Download \S+$/ })
        .last()
        .click(),
    ]);
    const folder = scratchDir();
    await download.saveAs(path.join(folder, download.suggestedFilename()));
    return folder;
  }

  async function commandsFor({ name }: typeof POSIX) {
    const section = site.page.locator('details', { hasText: name });
    if ((await section.getAttribute('open')) === null) await section.getByText(name).click();
    return section.locator('.copyable code').allInnerTexts();
  }

  async function runIn({ program: [shell, ...args] }: typeof POSIX, cwd: string, lines: string[], env = {}) {
    return (await promisify(execFile)(shell, [...args, lines.join('\n')], { cwd, env: cleanEnv(env) }))
      .stdout;
  }

  async function earnsCountedMark(shell: typeof POSIX, language: string) {
    await openAsStudent('week-1');
    await site.page.getByLabel('Starter').selectOption(language);
    const folder = await downloadStarter();
    // What is left in the terminal from another week must not matter.
    const output = await runIn(shell, folder, await commandsFor(shell), { GRIDREF_ASSIGNMENT: 'exam' });
    expect(output).toMatch(/Score: 10 \/ 10\nThat was practice[^]*Score: 10 \/ 10\n$/);
    await site.page.reload();
    await site.figure('Your grade', '10 / 10');
    await site.figure('Attempts used', '1 of 3');
  }

  async function keepsAwkwardToken(shell: typeof POSIX) {
    await openAs(AWKWARD_TOKEN, 'course/assignments/week-1');
    await site.page.getByLabel('Starter').selectOption('JavaScript');
    expect(await site.page.locator('main').innerText()).not.toContain('GRIDREF_TOKEN');
    expect(await runIn(shell, await downloadStarter(), await commandsFor(shell))).toMatch(
      /was practice.*\n$/,
    );
  }

  const LANGUAGES = [
    ['Python', findProgram('python3')],
    ['JavaScript', true],
    ['Java', findProgram('javac')],
    ['C', findProgram('gcc') && findProgram('curl-config')],
  ] as const;
  for (const [language, isInstalled] of LANGUAGES) {
    describeWith(language, isInstalled)(`in ${language}`, () => {
      test('leads to a counted mark with only what it offers', () => earnsCountedMark(POSIX, language));
    });
  }

  test("folds a teacher's token away, and keeps it as text", () => keepsAwkwardToken(POSIX));

  describeWith(
    'pwsh, python and gcc',
    ['pwsh', 'python', 'gcc', 'curl-config'].every((name) => findProgram(name)),
  )('in PowerShell', () => {
    test.each(['Python', 'C'])('leads to a counted mark in %s', (language) =>
      earnsCountedMark(POWERSHELL, language),
    );
    test('keeps a token as text', () => keepsAwkwardToken(POWERSHELL));
  });

  test('fills the address and the assignment into each starter, but never the token', async () => {
    const token = await openAsStudent('week-1');
    for (const [language] of LANGUAGES) {
      await site.page.getByLabel('Starter').selectOption(language);
      const source = await runIn(POSIX, await downloadStarter(), ['cat *']);
      expect(source).toContain(` = "${site.url}"`);
      expect(source).toMatch(/DEFAULT_ASSIGNMENT\S* = "week-1"/);
      expect(source).not.toContain(token);
    }
    await checkLayout('first-mark');
  });

  test('offers no practice where there is none, and nothing once it has closed', async () => {
    await openAsStudent('exam');
    expect(await commandsFor(POSIX)).toEqual([
      expect.not.stringContaining('python3'),
      'python3 client.py --submit',
    ]);
    await site.open('course/assignments/past');
    await site.see('This assignment has closed, so no attempt can start.');
    expect(await site.page.locator('.copyable').count()).toBe(0);
  });

  test('says which tasks a starter passes over', async () => {
    await openAsStudent('mixed');
    await site.see(/passes over the task "manners",/);
    await site.page.getByLabel('Starter').selectOption('Python, for the drills');
    await site.see(/passes over the task "push",/);
  });

  describeWith('Python', findProgram('python3'))('with only drills', () => {
    test("offers the drills' own starter", async () => {
      await openAsStudent('web');
      expect(await site.page.getByLabel('Starter').locator('option').count()).toBe(1);
      await runIn(POSIX, await downloadStarter(), await commandsFor(POSIX));
      await site.page.reload();
      await site.figure('Your grade', '17.5 / 35');
    });
  });
});

for (const [size, tab, colorScheme] of [
  ['a desktop', DESKTOP, 'light'],
  ['a phone', PHONE, 'dark'],
] as const) {
  describeInChromium(`the guide on ${size}`, () => {
    const site = useSite({ anonymous: false }, { ...tab, colorScheme });
    const { openAs } = courseActions(site);
    const overflow = () =>
      site.page.locator('html').evaluate((html) => Math.max(0, html.scrollWidth - html.clientWidth));

    test('is reached from the pages, fits the screen, and leads back with the token kept', async () => {
      await openAs(STAFF_TOKEN, 'course');
      expect(await overflow()).toBe(0);
      await site.follow('Guide');
      await site.see('gridref for students');
      const links = await site.page
        .locator('article a:not([href*="starters/"])')
        .evaluateAll((all: HTMLAnchorElement[]) => all.map(({ href }) => href));
      const pages = new Set(links.map((href) => href.split('#')[0]));
      expect(pages.size).toBeGreaterThan(3);
      for (const href of pages) {
        await site.page.goto(href);
        expect([href, await overflow()]).toEqual([href, 0]);
      }
      await site.follow('Course');
      await site.page.getByRole('button', { name: 'Sign out' }).waitFor();
    });
  });
}
