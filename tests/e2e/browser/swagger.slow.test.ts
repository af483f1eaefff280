import { readFileSync, writeFileSync } from 'node:fs';
import path from 'node:path';
import type { Locator } from 'playwright-core';
import { ICE, useGames } from '../../support/added-games';
import { STAFF_TOKEN } from '../../support/api';
import { scratchDir } from '../../support/files';
import { getJson, getText, newGame, play } from '../../support/play';
import { describeInChromium, HOSTILE, useSite } from './site';
import {
  excerptOf,
  execute,
  follow,
  jsonOf,
  operationIn,
  seeAtTop,
  stepsUnder,
  useSwaggerUi,
  winByStepsUnder,
} from './swagger-site';

const ROOM = { board: ['#######', '#     #', '#X O *#', '#     #', '#######'] };
const ASSIGNMENT = 'id: week1\ntasks:\n  - { id: first, type: solve, points: 10, level: starter/1 }\n';
const ROSTER = 'Name,Email,Student number\nZoë Ng,zoe@example.edu,0000007\n';
const choose = (operation: Locator, name: string, content: string | Buffer) =>
  operation.locator('input[type=file]').setInputFiles({ name, mimeType: '', buffer: Buffer.from(content) });

async function download(answer: Locator) {
  const [file] = await Promise.all([
    answer.page().waitForEvent('download'),
    answer.getByRole('link', { name: 'Download file' }).click(),
  ]);
  return { name: file.suggestedFilename(), bytes: readFileSync(await file.path()) };
}

async function pictureWidth(answer: Locator) {
  return answer.getByRole('img').evaluate(async (image: HTMLImageElement) => {
    await image.decode();
    return image.naturalWidth;
  });
}

useGames(ICE);

describeInChromium("Swagger UI's introduction", () => {
  const { site, load, authorize } = useSwaggerUi();
  beforeEach(load);

  test('leads to a win at CHASER', async () => {
    expect(await winByStepsUnder(site.page, 'Win at CHASER')).toMatchObject({
      kind: 'chaser',
      status: 'won',
    });
  });

  test('takes a teacher from a class list to a file of marks', async () => {
    const steps = stepsUnder(site.page, 'For teachers');
    await authorize(STAFF_TOKEN);

    const roster = await follow(steps.nth(0));
    // Excel's "Unicode text", which would not survive being read as UTF-8.
    await choose(roster, 'class.txt', Buffer.from(`\uFEFF${ROSTER}`, 'utf16le'));
    await (await execute(roster)).getByText('This was a dry run').waitFor();
    expect((await getJson(site.server.staff, '/v1/students')).items).toEqual([]);
    const imported = await execute(roster, { dryRun: 'false' });
    expect(await imported.getByText('dry run').count()).toBe(0);
    const [{ token }] = JSON.parse((await download(imported)).bytes.toString()).students;
    expect(await getJson(site.server.as(token), '/v1/me')).toMatchObject({ name: 'Zoë Ng' });

    await execute(await follow(steps.nth(1)), { dryRun: 'false' });
    const { id } = await jsonOf(await execute(await follow(steps.nth(2))));
    const finished = await execute(await follow(steps.nth(2), 1), { id });
    const { feedback } = (await jsonOf(finished)).tasks[0];
    expect(feedback).toContain('\n');
    expect(await excerptOf(finished, 'tasks[0].feedback')).toBe(feedback);

    const marks = await download(await execute(await follow(steps.nth(3)), { format: 'csv' }));
    expect(marks.bytes.toString()).toMatch(/^\uFEFF.*Zoë Ng/s);
  });
});

describeInChromium("Swagger UI's view for students", () => {
  const { site, operation, tryOut, authorize } = useSwaggerUi();

  test('takes a student through an attempt', async () => {
    const { staff } = site.server;
    const [{ token }] = (await staff.post('/v1/students/import', ROSTER).expect(200)).body.students;
    await staff.post('/v1/assignments', ASSIGNMENT).expect(201);
    await site.page.goto(`${site.url}/docs?for=students`);
    await authorize(token);
    const steps = stepsUnder(site.page, 'Make an attempt');

    const [{ id: lab }] = (await jsonOf(await execute(await follow(steps.nth(0))))).items;
    const started = await execute(await follow(steps.nth(1)), { id: lab });
    expect(await started.locator('figcaption').allInnerTexts()).toEqual(['status', 'games[0].gameId']);
    const id = await excerptOf(started, 'games[0].gameId');
    await execute(await follow(steps.nth(2)), { id });
    expect(await excerptOf(await execute(await follow(steps.nth(2), 1), { id }), 'status')).toBe('won');
    const finished = await execute(await follow(steps.nth(3)), { id: (await jsonOf(started)).id });
    expect(await jsonOf(finished)).toMatchObject({ score: 10 });
    expect(site.page.url()).toContain('/docs/?for=students#');
  });

  test('and the whole switch to each other, keeping the token, with the first route in sight', async () => {
    await site.page.goto(`${site.url}/docs?for=students`);
    await authorize(STAFF_TOKEN);
    for (const [view, state, address] of [
      ['Whole API', 'attached', '/docs/'],
      ['For students', 'detached', '/docs/?for=students'],
    ] as const) {
      await site.follow(view);
      await site.page.locator('[aria-current]', { hasText: view }).waitFor();
      await operation('importRoster').waitFor({ state });
      expect(site.page.url()).toBe(site.url + address);
      for (const screen of [
        { width: 360, height: 640 },
        { width: 1280, height: 720 },
      ]) {
        await site.page.setViewportSize(screen);
        const { y, height } = await site.page.locator('.opblock').first().boundingBox();
        expect(y + height).toBeLessThan(screen.height);
      }
    }
    await site.page.goBack();
    await operation('importRoster').waitFor();
    expect(await jsonOf(await execute(await tryOut('getMe')))).toMatchObject({ role: 'staff' });
    expect(site.page.url()).toContain('/docs/#');
  });
});

describeInChromium('Swagger UI', () => {
  const site = useSite();

  test("has links that also work as the page's address", async () => {
    await site.page.goto(`${site.url}/docs#/Games/getBoard`);
    await seeAtTop(operationIn(site.page, 'getBoard'));
  });

  test('is reached from the pages, and links back to them', async () => {
    await site.open('play');
    await site.follow('API');
    const back = site.page.getByRole('link', { name: 'play and watch in the browser' });
    expect(await back.evaluate((link: HTMLAnchorElement) => link.href)).toBe(`${site.url}/`);
  });
});

describeInChromium("Swagger UI's requests and answers", () => {
  const { site, loadOnly, open, tryOut, authorize } = useSwaggerUi();
  let id: string;
  beforeAll(async () => {
    const { staff, anonymous } = site.server;
    await staff.post('/v1/students/import', ROSTER).expect(200);
    await staff.post('/v1/assignments', ASSIGNMENT).expect(201);
    const game = await newGame(anonymous, ROOM);
    await play(anonymous, game, 'dd');
    ({ id } = game);
  });

  test("downloads equal the API's bytes", async () => {
    await loadOnly('listGrades', 'exportCollection', 'getBoard');
    await authorize(STAFF_TOKEN);
    for (const [operationId, template, names] of [
      [
        'listGrades',
        '/v1/assignments/week1/grades',
        { csv: 'week1.csv', canvas: 'week1-canvas.csv', moodle: 'week1-moodle.csv', json: 'grades.json' },
      ],
      [
        'exportCollection',
        '/v1/collections/starter/export',
        { sok: 'starter.sok', slc: 'starter.slc', json: 'starter.json' },
      ],
      ['getBoard', '/v1/games/ID/board', { text: 'board.txt', svg: 'board.svg', png: 'board.png' }],
    ]) {
      const operation = await tryOut(operationId);
      const route = template.replace('ID', id);
      for (const [format, name] of Object.entries(names)) {
        const sent = await fetch(`${site.server.url}${route}?format=${format}`, {
          headers: { Authorization: `Bearer ${STAFF_TOKEN}` },
        });
        const answer = await execute(operation, { id: route.split('/')[3], format });
        expect(await download(answer)).toEqual({ name, bytes: Buffer.from(await sent.arrayBuffer()) });
      }
    }
  });

  test('a board is plain text, pictures and replays are images, and Accept is neither offered nor sent', async () => {
    await loadOnly('getBoard', 'getReplay');
    const board = await tryOut('getBoard');
    const text = (await execute(board, { id })).locator('pre');
    expect(await text.innerText()).toBe(await getText(site.server.anonymous, `/v1/games/${id}/board`));
    expect(await text.locator('*').count()).toBe(0);
    expect(await board.locator('[data-code="200"] pre').innerHTML()).toContain('#######\n#     #\n');
    expect(await board.locator('.responses-wrapper').innerText()).not.toMatch(/\baccept\b/i);
    expect(await board.locator('.responses-wrapper select:visible').count()).toBe(0);
    await board.getByText('text/plain, image/svg+xml, image/png').waitFor();
    for (const format of ['svg', 'png']) {
      expect(await pictureWidth(await execute(board, { format }))).toBe(280);
    }
    expect(await pictureWidth(await execute(await tryOut('getReplay'), { id }))).toBe(280);
  });

  test('a list starts with no filter chosen', async () => {
    await loadOnly('listGames');
    await authorize(STAFF_TOKEN);
    const list = await tryOut('listGames');
    await execute(list);
    expect(await list.locator('.request-url pre').innerText()).toMatch(/\/v1\/games$/);
  });

  test('an event stream shows its start', async () => {
    await loadOnly('streamGame');
    expect(await (await execute(await tryOut('streamGame'), { id })).innerText()).toContain(
      `data: {"id":"${id}"`,
    );
  });

  test("users' text stays text, under a policy that allows nothing inline", async () => {
    await loadOnly('changeAssignment');
    const { token } = (await site.server.staff.post('/v1/staff', { name: HOSTILE })).body;
    await authorize(token);
    await site.see(`Signed in as ${HOSTILE} (staff).`);
    const description = `${HOSTILE}\n${HOSTILE}`;
    const change = await tryOut('changeAssignment');
    const answer = await execute(change, { id: 'week1', body: JSON.stringify({ description }) });
    expect(await excerptOf(answer, 'description')).toBe(description);
    expect(await site.page.locator('img').count()).toBe(0);
    const { headers } = await site.server.anonymous.get('/docs/');
    expect(headers['content-security-policy']).toMatch(/^default-src 'none'(?!.*unsafe)/);
  });

  test('an upload has a file picker at once, and its example again without the file', async () => {
    await loadOnly('importCollection', 'createAssignment');
    await authorize(STAFF_TOKEN);
    for (const [operationId, file, ofFile, ofExample] of [
      [
        'importCollection',
        'Collection: Mine\n\n#####\n#@$.#\n#####\n',
        { title: 'Mine' },
        { title: 'Corridors' },
      ],
      ['createAssignment', ASSIGNMENT, { id: 'week1' }, { id: 'lab1' }],
    ]) {
      const operation = await tryOut(operationId);
      await choose(operation, 'mine.txt', file);
      expect(await jsonOf(await execute(operation))).toMatchObject(ofFile);
      expect(await operation.locator('.curl').innerText()).toContain("--data-binary '@mine.txt'");
      await site.press('Remove the file');
      expect(await jsonOf(await execute(operation))).toMatchObject(ofExample);
    }
  });

  test('a file that was edited after it was chosen must be chosen again', async () => {
    await loadOnly('importRoster');
    const file = path.join(scratchDir(), 'class.csv');
    writeFileSync(file, ROSTER);
    const operation = await tryOut('importRoster');
    await operation.locator('input[type=file]').setInputFiles(file);
    await operation.getByText('Execute sends class.csv.').waitFor();
    writeFileSync(file, `${ROSTER}Late,late@example.edu,0000008\n`);
    await site.press('Execute');
    await operation.getByText('Choose it again.').waitFor();
  });

  test('executing the examples as they stand adds nobody, and replaces no token', async () => {
    const operationIds = ['importRoster', 'addStaff', 'replaceUnusedTokens', 'createAssignment'];
    await loadOnly(...operationIds);
    const before = await getJson(site.server.staff, '/v1/audit');
    await authorize(STAFF_TOKEN);
    for (const operationId of operationIds) {
      await (await execute(await tryOut(operationId))).getByText('nothing was stored').waitFor();
    }
    expect(await getJson(site.server.staff, '/v1/audit')).toEqual(before);
  });

  test('an operation shows a sample of its own game, and true errors', async () => {
    await loadOnly('createChaserGame', 'createGameOf_ice');
    for (const [operationId, kind] of [
      ['createChaserGame', 'chaser'],
      ['createGameOf_ice', 'ice'],
    ]) {
      const operation = await open(operationId);
      const sample = (status: number) => jsonOf(operation.locator(`[data-code="${status}"]`));
      expect(await sample(201)).toMatchObject({ kind });
      expect(await sample(422)).toMatchObject({ status: 422, code: 'invalid-input' });
    }
  });

  test('a refusal shows its detail, and no word of a dry run', async () => {
    await loadOnly('importRoster');
    site.tolerated.push('401');
    const answer = await execute(await tryOut('importRoster'));
    expect(await excerptOf(answer, 'detail')).toContain('needs a token');
    expect(await answer.innerText()).not.toContain('dry run');
  });
});

describeInChromium("Swagger UI's padlocks", () => {
  const { site, loadOnly, operation, tryOut, authorize } = useSwaggerUi();
  const ids = ['makeMoves', 'getMe', 'listGrades', 'importRoster'];

  async function padlocks() {
    await operation('getMe').waitFor();
    return Promise.all(
      ids.map((id) =>
        operation(id)
          .locator('.authorization__btn')
          .evaluateAll(([button]) => button?.title),
      ),
    );
  }
  const CLOSED = [undefined, 'Needs a token', 'Needs a staff or tutor token', 'Needs a staff token'];
  const OPEN = 'Your token allows this';

  test('stand only where a token is needed, and open for a token that will do', async () => {
    await loadOnly(...ids);
    expect(await padlocks()).toEqual(CLOSED);
    const { token } = (await site.server.staff.post('/v1/staff', { name: 'Lab tutor', role: 'tutor' })).body;
    await authorize(` Bearer ${token} `);
    await site.see('Signed in as Lab tutor (tutor).');
    expect(await padlocks()).toEqual([undefined, OPEN, OPEN, CLOSED[3]]);

    await site.press('Authorize');
    await site.press('Remove authorization');
    expect(await padlocks()).toEqual(CLOSED);
  });

  test('stay closed for a wrong token', async () => {
    await loadOnly(...ids);
    site.tolerated.push('401');
    await authorize('wrong');
    await site.see(/The server does not accept this token/);
    expect(await padlocks()).toEqual(CLOSED);
  });

  test('work from the address without a slash too', async () => {
    await site.page.goto(`${site.url}/docs`);
    await authorize(STAFF_TOKEN);
    await site.see(/^Signed in as/);
    expect(await site.page.getByText('Servers', { exact: true }).isVisible()).toBe(false);
    expect(await jsonOf(await execute(await tryOut('getMe')))).toMatchObject({ role: 'staff' });
  });
});

describeInChromium('Swagger UI on a phone', () => {
  const { site, load, tryOut, authorize } = useSwaggerUi(
    {},
    { viewport: { width: 360, height: 640 }, isMobile: true },
  );

  test('is laid out at the width of the screen, and nothing spills over', async () => {
    await load();
    await authorize(STAFF_TOKEN);
    const id = await excerptOf(await execute(await tryOut('createChaserGame'), { body: '{}' }), 'id');
    await execute(await tryOut('getBoard'), { id, format: 'png' });
    await execute(await tryOut('importRoster'));
    const feedback = (await execute(await tryOut('checkChaser'))).locator('figure pre').first();
    expect(await feedback.evaluate((pre) => pre.scrollWidth - pre.clientWidth)).toBe(0);
    expect(await site.page.evaluate(() => [innerWidth, document.documentElement.scrollWidth])).toEqual([
      360, 360,
    ]);
  });
});
