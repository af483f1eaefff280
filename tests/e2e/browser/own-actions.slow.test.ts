import path from 'node:path';
import { ROOT } from '../../support/files';
import { spawnServer } from '../../support/server-process';
import { describeInChromium, placesOf, textsOf, useSiteOf } from './site';

const GAMES = [
  ...['minesweeper', '2048', 'connect-four'].map((kind) => path.join(ROOT, `examples/games/${kind}.js`)),
  ...['fifteen', 'oddments'].map((kind) => path.join(__dirname, `games/${kind}.js`)),
];
const MARKUP = '<b>*x*</b> [a](b)';

describeInChromium('games with actions, labels and opponents in a browser', () => {
  const site = useSiteOf(() => spawnServer(':memory:', { GRIDREF_GAMES: GAMES.join() }), {
    hasTouch: true,
  });
  const get = async (route: string) => (await site.server.staff.get(route).expect(200)).body;
  const newestGame = async () => (await get('/v1/games?limit=1000')).items.at(-1);
  const requestsOf = async ({ id }) => (await get(`/v1/games/${id}/history`)).items.map(({ input }) => input);
  const field = (label: string) => site.page.getByLabel(label, { exact: true });
  const labels = () => textsOf(site.page.locator('.stage text'));
  const keys = async (...names: string[]) => {
    for (const name of names) await site.page.keyboard.press(name);
  };
  const moves = (count: number) => site.figure('Moves', String(count));

  /** The card is sized in the frame after it appears, and the board in the next. */
  async function settle() {
    for (let frame = 0; frame < 3; frame++) {
      await site.page.evaluate(() => new Promise(requestAnimationFrame));
    }
  }

  async function middleOf(row: number, col: number): Promise<[number, number]> {
    await settle();
    const board = site.page.locator('.stage .board');
    const { x, y, width } = await board.boundingBox();
    const [left, top, cols] = (await board.getAttribute('viewBox')).split(' ').map(Number);
    return [x + ((col - left + 0.5) * width) / cols, y + ((row - top + 0.5) * width) / cols];
  }
  const click = async (row: number, col: number, button: 'left' | 'right' = 'left') =>
    site.page.mouse.click(...(await middleOf(row, col)), { button });
  const tap = async (row: number, col: number) => site.page.touchscreen.tap(...(await middleOf(row, col)));

  async function open(kind: string) {
    await site.open(`play/${kind}`);
    await moves(0);
    return newestGame();
  }

  async function dealWith(settings: Record<string, string>) {
    for (const [label, value] of Object.entries(settings)) await field(label).fill(value);
    const old = await site.page.locator('.stage').elementHandle();
    await site.press('New game');
    await old.waitForElementState('hidden');
    await moves(0);
    await site.page.evaluate(() => scrollTo(0, 0));
    return newestGame();
  }

  async function screenshot(name: string) {
    const folder = process.env.GRIDREF_SCREENSHOTS;
    if (!folder) return;
    await settle();
    await site.page.screenshot({ path: path.join(folder, `${name}.png`), animations: 'disabled' });
  }

  test('Minesweeper takes a click, a right click, a verb, the cursor and the list', async () => {
    await open('minesweeper');
    const game = await dealWith({ Mines: '30', Seed: '7' });
    await site.see('The seed is shown when the game is over.');
    expect(await site.count(/^Hint/)).toBe(0);

    await click(3, 4);
    await site.see('You played open 3 4.');
    await click(8, 0, 'right');
    await moves(2);
    // A flagged cell cannot be opened, and the click is not taken for another verb.
    await click(8, 0);
    await site.see('That cell offers:');
    await screenshot('minesweeper');
    await site.press('flag 8 0');
    await moves(3);
    await site.press('Flag');
    await keys('ArrowUp', 'ArrowUp', 'ArrowRight');
    await site.see('Row 7, column 1: flag 7 1');
    await keys('Enter');
    await moves(4);
    await field('Move').selectOption('flag 0 8');
    await site.press('Play');
    await moves(5);
    expect(await requestsOf(game)).toEqual(['open 3 4', 'flag 8 0', 'flag 8 0', 'flag 7 1', 'flag 0 8']);
    expect(await labels()).toEqual((await newestGame()).labels.map(({ text }) => text));

    const all = game.actions.filter((action) => action.startsWith('open')).join(',');
    await site.server.staff.post(`/v1/games/${game.id}/moves`, { moves: all }).expect(200);
    await site.see('You lost this game.');
    await site.see('Seed 7');
    await site.follow('Open the replay of this game');
    await site.page.locator('img.replay').evaluate((image: HTMLImageElement) => image.decode());
  });

  test('a large board on a phone is zoomed and dragged without a move, and then tapped', async () => {
    await site.page.setViewportSize({ width: 390, height: 844 });
    await open('minesweeper');
    await screenshot('minesweeper-phone');
    const game = await dealWith({ Rows: '20', Cols: '25' });
    expect(await field('Move').locator('option:not([value=""])').allTextContents()).toEqual(game.actions);
    await site.press('Zoom in');
    await site.press('Flag');
    await site.page.mouse.move(...(await middleOf(2, 8)));
    await site.page.mouse.down();
    await site.page.mouse.move(...(await middleOf(2, 2)), { steps: 3 });
    await site.page.mouse.up();
    for (const col of [14, 15]) await tap(3, col);
    await moves(2);
    expect((await requestsOf(game)).join()).toBe('flag 3 14,flag 3 15');
  });

  test('Connect Four is played from either seat, asks before a game is dropped, and is watched', async () => {
    await open('connect-four');
    await field('Opponent').selectOption('greedy');
    await field('Your seat').selectOption('Player 2');
    const game = await dealWith({ Seed: '3' });
    expect(game).toMatchObject({ seat: 2, opponent: 'greedy' });
    await site.see('Player 2 against greedy · Seed 3');
    await site.see(`The opponent played ${game.replies[0]}.`);

    await click(0, 6);
    await moves(1);
    await site.see(`You played 6. The opponent played ${(await newestGame()).replies[0]}.`);
    await screenshot('connect-four');
    await keys('0');
    await moves(2);
    await site.page.setViewportSize({ width: 375, height: 553 });
    await site.press('5');
    await moves(3);
    await screenshot('connect-four-phone');
    expect(await requestsOf(game)).toEqual(['6', '0', '5']);
    expect(await placesOf(site.page, 'connect-four_yellow')).toHaveLength(3);

    const question = site.page.waitForEvent('dialog').then(async (dialog) => {
      await dialog.dismiss();
      return dialog.message();
    });
    await site.press('New game');
    expect(await question).toBe('Start a new game, and drop the one in which you have made 3 moves?');
    expect((await newestGame()).id).toBe(game.id);
    site.page.once('dialog', (dialog) => dialog.accept());
    expect(await dealWith({})).toMatchObject({ turn: 0, seat: 2, opponent: 'greedy' });

    await site.open(`watch/${game.watchId}`);
    await site.see('6 × 7 · Player 2 against greedy');
    await site.see(`The opponent played ${(await get(`/v1/games/${game.id}`)).replies[0]}.`);
  });

  test('2048 has arrows, labels and a score, and shows a bad setting beside its field', async () => {
    site.tolerated.push('422');
    await open('2048');
    const game = await dealWith({ Seed: '1' });
    await site.server.staff.post(`/v1/games/${game.id}/moves`, { moves: 'asdw'.repeat(20) }).expect(200);
    const { turn, legalMoves } = await newestGame();
    await moves(turn);
    await keys(legalMoves[0]);
    await moves(turn + 1);
    const now = await newestGame();
    await site.figure('Score', String(now.score));
    expect(await labels()).toEqual(now.labels.map(({ text }) => text));
    expect(await site.page.locator('.stage .board').getAttribute('aria-label')).toBe(
      'Board of 4 rows and 4 columns.',
    );

    site.page.on('dialog', (dialog) => dialog.accept());
    const faultOf = (name: string) => textsOf(site.page.locator(`[data-field=${name}] [role=alert]`));
    await field('Size').fill('99');
    await site.press('New game');
    expect(await faultOf('size')).toEqual([expect.stringContaining('8')]);
    await site.page.getByLabel('Size').fill('5');
    await field('Goal').fill('100');
    await site.press('New game');
    expect(await faultOf('goal')).toEqual(['Must be a power of two, such as 512']);
    expect(await site.page.getByRole('alert').count()).toBe(1);
    await screenshot('2048');
    expect((await newestGame()).id).toBe(game.id);
  });

  test('Fifteen is won by tapping the tiles that its hints name', async () => {
    const game = await open('fifteen');
    await tap(0, 0);
    await site.see('That cell has no move now.');
    await keys('h');
    await site.see('Play 11. That way wins in 2 moves.');
    expect(await site.page.locator('.mark-cells').getAttribute('d')).toBe('M3 2h1v1h-1z');
    await screenshot('fifteen');
    await tap(2, 3);
    await moves(1);
    await tap(3, 3);
    await site.see('Won in 2 moves.');
    expect(await requestsOf(game)).toEqual(['11', '12']);
  });

  test("a game's own z, q, r and undo are moves, sent with commas, and its texts stay text", async () => {
    const game = await open('oddments');
    await site.see('Play <i>Odd</i>');
    expect(await site.count(MARKUP)).toBe(2);
    expect(await labels()).toEqual(['<b>&lt']);

    const held = site.page.waitForRequest(/moves/);
    const release = new Promise<() => Promise<void>>((resolve) => {
      void site.page.route(/moves/, (route) => resolve(() => route.continue()), { times: 1 });
    });
    await site.press('undo');
    await held;
    await keys('z', 'q', 'r', 'ArrowUp');
    await site.press('Move right');
    await site.press('<b>&amp;');
    await (
      await release
    )();
    await site.figure('Last', '<b>&amp;');
    await keys('ArrowDown');
    await site.see('You cannot play s now.');
    await click(0, 1);
    await screenshot('oddments');
    await site.page.locator('.message').getByRole('button', { name: '0 1 y' }).click();
    await site.figure('Last', '0 1 y');
    await site.press('tie');
    await site.see('It is a draw.');
    expect(await requestsOf(game)).toEqual(['undo', 'z,q,r,w,d,<b>&amp;', 's', '0 1 y', 'tie']);
  });

  test('the form sends a setting of each type, and the last of 1,000 actions can be played', async () => {
    await open('oddments');
    await field('Dark').check();
    await field('Pace').selectOption('fast');
    const sent = site.page.waitForRequest(/oddments\/games/);
    await dealWith({ Extras: '990', Share: '0.25', Motto: 'wasd', Signs: 'up\ndown' });
    expect((await sent).postDataJSON()).toEqual({
      extras: 990,
      share: 0.25,
      dark: true,
      pace: 'fast',
      motto: 'wasd',
      signs: ['up', 'down'],
    });
    await site.page.reload();
    expect(await field('Signs').inputValue()).toBe('up\ndown');
    await field('Move').selectOption('say989');
    await site.press('Play');
    await site.figure('Last', 'say989');
  });

  test('many buttons take the width of the card, and a row is cut in half if more follow', async () => {
    await open('oddments');
    await dealWith({ Extras: '20' });
    const shares = async () => {
      await settle();
      const box = site.page.getByRole('group', { name: 'Moves' });
      return box.evaluate((element) =>
        [...element.children].map((button) => {
          const { top, height } = button.getBoundingClientRect();
          return Math.min(1, (element.getBoundingClientRect().bottom - top) / height);
        }),
      );
    };
    expect(new Set(await shares())).toEqual(new Set([1]));
    await site.page.setViewportSize({ width: 375, height: 700 });
    expect(await shares()).toContainEqual(expect.closeTo(0.5, 0.3));
  });

  test('a long figure stays on the screen of a phone', async () => {
    await site.page.setViewportSize({ width: 375, height: 700 });
    await open('oddments');
    const motto = `${'A door creaks. '.repeat(4)}${'E'.repeat(60)}k!`;
    await dealWith({ Motto: motto });
    await site.figure('Motto', motto);
    expect(await site.page.evaluate(() => document.documentElement.scrollWidth)).toBeLessThanOrEqual(375);
  });

  test("Swagger UI shows a module's texts as text", async () => {
    // Swagger UI warns of an underscore in any link to an operation.
    site.tolerated.push('escaping deep link whitespace');
    await site.page.goto(`${site.url}/docs/?for=students#/Start/createGameOf_oddments`);
    const operation = site.page.locator('#operations-Start-createGameOf_oddments');
    await operation.getByText('Start a game of <i>Odd</i>').waitFor();
    expect(await textsOf(operation.locator('.opblock-description p'))).toEqual([
      MARKUP,
      expect.stringContaining('put commas between them'),
    ]);
    await screenshot('swagger');
  });
});
