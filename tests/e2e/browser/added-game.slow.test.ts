import path from 'node:path';
import { STAFF_TOKEN } from '../../support/api';
import { ROOT } from '../../support/files';
import { spawnServer } from '../../support/server-process';
import { describeInChromium, placesOf, textsOf, useSiteOf } from './site';

const ICE = path.join(ROOT, 'examples/games/ice.js');
const DIRECTIONS = { w: 'up', a: 'left', s: 'down', d: 'right' };

describeInChromium('an added game in a browser', () => {
  const site = useSiteOf(() => spawnServer(':memory:', { GRIDREF_GAMES: ICE }));
  const get = async (route: string) => (await site.server.staff.get(route).expect(200)).body;
  const iceKind = async () => (await get('/v1/kinds')).items.find(({ kind }) => kind === 'ice');
  const newestGame = async () => (await get('/v1/games')).items.at(-1);

  /** Expects the page to show the pieces and figures of the scene that the server gives. */
  async function expectScene(route: string) {
    const { pieces, figures, cols } = await get(route);
    expect(pieces).not.toEqual([]);
    for (const { label, value } of figures) await site.figure(label, value);
    for (const { tile, cells } of pieces) {
      const places = cells.map((cell) => `${Math.floor(cell / cols)},${cell % cols}`);
      expect(await placesOf(site.page, tile)).toEqual(places);
      expect(await site.page.locator(`symbol[id="${tile}"]`).count()).toBe(1);
    }
  }

  async function winByApi(id: string) {
    let game = await get(`/v1/games/${id}`);
    while (game.status === 'playing') {
      const { key } = await get(`/v1/games/${id}/hint`);
      game = (await site.server.staff.post(`/v1/games/${id}/moves`, { moves: key }).expect(200)).body;
    }
    return game;
  }

  test('is listed on the front page, and is won by following its hints', async () => {
    const { title, description } = await iceKind();
    await site.open('');
    expect(await textsOf(site.page.locator('.tabs a'))).toEqual(['Boxed In', 'CHASER', title]);
    await site.page.locator('.tabs').getByRole('link', { name: title }).click();
    await site.see(description);

    const { id } = await newestGame();
    const { movesLeft } = await get(`/v1/games/${id}/hint`);
    for (let turn = 1; turn <= movesLeft; turn++) {
      const { key } = await get(`/v1/games/${id}/hint`);
      await site.press('Hint');
      await site.see(new RegExp(`^Go ${DIRECTIONS[key]}\\.`));
      await (turn % 2 ? site.page.keyboard.press(key) : site.press(`Move ${DIRECTIONS[key]}`));
      await site.figure('Moves', String(turn));
      await expectScene(`/v1/games/${id}/scene`);
    }
    await site.see(new RegExp(`^Won in ${movesLeft} move`));
    await site.page.keyboard.press('Enter');
    await site.figure('Moves', '0');
    expect((await newestGame()).id).not.toBe(id);
  });

  test('undoes, redoes, restarts and survives a reload, on a phone', async () => {
    await site.page.setViewportSize({ width: 360, height: 640 });
    await site.open('play/ice');
    await site.figure('Moves', '0');
    const { id, legalMoves } = await newestGame();
    await site.press(`Move ${DIRECTIONS[legalMoves[0]]}`);
    await site.figure('Moves', '1');
    expect(await textsOf(site.page.locator('.requests code'))).toEqual([
      expect.stringContaining(`/v1/games/${id}/moves' -d '{"moves":"${legalMoves[0]}"}'`),
      expect.stringContaining(`/v1/ice/games' -d '{}'`),
    ]);
    expect(await textsOf(site.page.locator('.requests li'))).toEqual([
      expect.stringMatching(/^curl/),
      expect.stringMatching(/^The request below started this game\. Running it starts another/),
    ]);
    await site.page.reload();
    await site.figure('Moves', '1');
    for (const [button, moves] of Object.entries({ Undo: '0', Redo: '1', Restart: '0' })) {
      await site.press(button);
      await site.figure('Moves', moves);
      await expectScene(`/v1/games/${id}/scene`);
    }
    expect(await site.page.evaluate(() => document.documentElement.scrollWidth)).toBeLessThanOrEqual(360);
  });

  test('takes settings from a form, explains bad ones, and keeps the game until they are right', async () => {
    site.tolerated.push('422');
    await site.open('play/ice');
    await site.figure('Moves', '0');
    const { id } = await newestGame();
    await site.page.getByLabel('Rocks').pressSequentially('wasd');
    await site.page.getByLabel('Rocks').fill('41');
    await site.press('New game');
    await site.see('Must be at most 40, which is half of the rink');
    expect(await newestGame()).toMatchObject({ id, version: 0 });

    await site.page.getByLabel('Cols').fill('12');
    await site.press('New game');
    await site.page.locator('.board[viewBox="0 0 12 8"]').waitFor();
    await site.see(`Seed ${(await newestGame()).details.seed}`);
    await site.page.reload();
    expect(await site.page.getByLabel('Cols').inputValue()).toBe('12');
  });

  test('is watched by the link on its page, live and at an earlier turn', async () => {
    await site.open('play/ice');
    await site.page.goto(await site.page.getByText(/#\/watch\//).textContent());
    await site.see('Live');
    expect(await site.page.locator('h1').textContent()).toBe((await iceKind()).title);
    const { id, turn } = await winByApi((await newestGame()).id);
    await site.figure('Turn', `${turn} of ${turn}`);
    await site.see('Won');
    await expectScene(`/v1/games/${id}/scene`);
    await site.page.getByRole('slider').fill('0');
    await site.figure('Turn', `0 of ${turn}`);
    await expectScene(`/v1/games/${id}/scene?turn=0`);
  });

  test('has its task and its games on the course pages', async () => {
    const { staff } = site.server;
    const tasks = [{ id: 'slide', type: 'play', points: 10, game: 'ice', settings: {} }];
    const { body: lab } = await staff.post('/v1/assignments', { id: 'lab', title: 'Lab', tasks }).expect(201);
    const roster = await staff.post('/v1/students/import', 'name,email\nStudent One,one@example.edu');
    const student = site.server.as(roster.body.students[0].token);
    const { body: attempt } = await student.post('/v1/assignments/lab/attempts').expect(201);
    const id = attempt.games[0].gameId;
    const { legalMoves } = await get(`/v1/games/${id}`);
    await student.post(`/v1/games/${id}/moves`, { moves: legalMoves[0] }).expect(200);
    const { body: finished } = await student.post(`/v1/attempts/${attempt.id}/finish`).expect(200);

    await site.open('course/assignments/lab');
    await site.signIn(STAFF_TOKEN);
    await site.see(lab.tasks[0].summary);
    await site.open(`course/attempts/${attempt.id}`);
    await site.figure('Score', `${finished.score} / 10`);
    await site.follow('Replay 1');
    await site.figure('Turn', '1 of 1');
    expect(await site.page.locator('.page-words p').textContent()).toContain((await iceKind()).title);
    await expectScene(`/v1/games/${id}/scene`);
  });

  test('says so when the server has no such game', async () => {
    await site.open('play/fire');
    await site.see('This server has no such game.');
  });
});
