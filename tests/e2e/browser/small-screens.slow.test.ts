import path from 'node:path';
import { GAME_PAGES, usePlaySite } from './play-site';
import { describeInChromium } from './site';

const SCREENS = [
  ['a desktop', 1280, 720],
  ['a phone', 390, 844],
  ['a small phone', 375, 553],
  ['a phone on its side', 667, 331],
] as const;

/** A room of 40 by 40, with the player in its top right corner. */
const WALL = '#'.repeat(40);
const LARGE = [WALL, `#${'.$@'.padStart(38)}#`, ...Array(37).fill(`#${' '.repeat(38)}#`), WALL].join('\n');

describeInChromium('Play and Watch on screens of each size', () => {
  const site = usePlaySite(undefined, { hasTouch: true });
  const boxOf = (selector: string) => site.page.locator(selector).boundingBox();
  const viewBox = async () =>
    (await site.page.locator('.stage .board').getAttribute('viewBox')).split(' ').map(Number);

  beforeAll(async () => {
    for (let number = 2; number <= 10; number++) {
      const file = `Collection: Large rooms, part ${number}\n\n${LARGE}`;
      await site.server.staff.post(`/v1/collections?id=large${number}&published=true`, file).expect(201);
    }
  });

  describe.each(SCREENS)('%s', (_, width, height) => {
    beforeEach(() => site.page.setViewportSize({ width, height }));

    /** The board and every control are on the screen at once, and none of them covers the board. */
    async function expectToFit(name: string) {
      // The card is sized in the frame after it appears, and the board in the next.
      for (let frame = 0; frame < 3; frame++) {
        await site.page.evaluate(() => new Promise(requestAnimationFrame));
      }
      const folder = process.env.GRIDREF_SCREENSHOTS;
      if (folder) await site.page.screenshot({ path: path.join(folder, `${name}-${width}.png`) });
      const board = await boxOf('.stage .board');
      const controls = await site.page.locator('.game-card :is(.button, input):visible').all();
      const boxes = await Promise.all(controls.map((control) => control.boundingBox()));
      const isOnScreen = (box) =>
        box.x >= 0 && box.y >= 0 && box.x + box.width <= width && box.y + box.height <= height;
      const coversBoard = (box) =>
        box.x < board.x + board.width &&
        board.x < box.x + box.width &&
        box.y < board.y + board.height &&
        board.y < box.y + box.height;
      const offScreen = [board, ...boxes].filter((box) => !isOnScreen(box));
      expect({ name, offScreen, covering: boxes.filter(coversBoard) }).toEqual({
        name,
        offScreen: [],
        covering: [],
      });
      expect(Math.max(board.width, board.height)).toBeGreaterThan(180);
      expect(await site.page.evaluate(() => document.documentElement.scrollWidth)).toBeLessThanOrEqual(width);
    }

    test('fits each game, played and watched', async () => {
      for (const [name, route] of GAME_PAGES) {
        const { id, watchId } = await site.play(route);
        await expectToFit(`play ${name}`);
        await site.moveElsewhere(id, 5);
        await site.figure('Moves', '5');
        await site.page.keyboard.press('r');
        await site.see('Yes, restart');
        await expectToFit(`restart ${name}`);
        await site.open(`watch/${watchId}`);
        await site.see('Live');
        await expectToFit(`watch ${name}`);
      }
    });

    test('zooms in on a large board, which can be dragged and then follows the player again', async () => {
      await site.play('play/levels/large2/1');
      await site.press('Zoom in');
      await expectToFit('zoomed');
      const [left, top, cols] = await viewBox();
      expect([left + cols, top]).toEqual([40, 0]);

      const board = await boxOf('.stage .board');
      const cell = board.width / cols;
      await site.page.mouse.move(board.x + cell, board.y + 4 * cell);
      await site.page.mouse.down();
      await site.page.mouse.move(board.x + 4 * cell, board.y + 2 * cell, { steps: 4 });
      await site.page.mouse.up();
      expect((await viewBox()).slice(0, 2).map(Math.round)).toEqual([left - 3, 2]);

      await site.press('Move down');
      await site.figure('Moves', '1');
      expect((await viewBox()).slice(0, 2)).toEqual([left, 0]);
      await site.press('Zoom out');
      expect(await viewBox()).toEqual([0, 0, 40, 40]);
    });

    test('shows all ten collections, or a button that does', async () => {
      await site.open('play');
      await site.see('Play Boxed In');
      const shown = site.page.locator('.chip:visible');
      if (width < 1000) {
        expect(await shown.count()).toBe(3);
        await site.press('Show all 10 collections');
      }
      expect(await shown.count()).toBe(10);
      expect(await site.page.locator('.chips > .button:visible').count()).toBe(0);
      expect(await site.page.locator('.chips').evaluate((all) => all.scrollHeight - all.clientHeight)).toBe(
        0,
      );
    });
  });
});
