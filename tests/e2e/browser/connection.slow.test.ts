import path from 'node:path';
import { setTimeout as sleep } from 'node:timers/promises';
import { gridref } from '../../support/cli';
import { scratchDir } from '../../support/files';
import { spawnServer } from '../../support/server-process';
import { GAME_PAGES, usePlaySite, WITH_ICE } from './play-site';
import type { Fault } from './proxy';
import { describeInChromium, placesOf, useSite } from './site';

const EVENTS = /\/events/;
const MOVES_KEPT =
  'Waiting for the server. Your moves will be sent in order, unless you close or reload this tab.';
const OUT_OF_DATE = 'Waiting for the server. This board may be out of date.';
const GONE = 'This game is no longer on the server.';
const GONE_BACK = /^The server has gone back to an earlier state/;
const FAULTS: [string, Fault][] = [
  ['stalls', 'stall'],
  ['drops', 'drop'],
  ['answers 404', { status: 404 }],
  ['answers 401', { status: 401 }],
  ['answers with a page of its own', { status: 200 }],
];

describeInChromium('a connection that fails', () => {
  const site = usePlaySite(() => path.join(scratchDir(), 'gridref.db'));
  const movesOf = async (id: string) => (await site.server.anonymous.get(`/v1/games/${id}/moves`)).text;

  /** Runs the page's clock ahead by up to `seconds`, until `isDone`. */
  async function within(seconds: number, isDone: () => Promise<unknown>) {
    for (let passed = 0; passed < seconds && !(await isDone()); passed++) {
      await site.page.clock.fastForward(1000);
      await sleep(50);
    }
    // The page has had its time. A busy machine may still need some of its own.
    for (let tries = 0; tries < 100 && !(await isDone()); tries++) await sleep(100);
    expect(await isDone()).toBeTruthy();
  }
  const seeWithin = (seconds: number, text: string | RegExp) => within(seconds, () => site.count(text));

  async function watch(moves = '') {
    const { anonymous } = site.server;
    const { body: game } = await anonymous.post('/v1/boxed-in/games', { level: 'starter/2' });
    if (moves) await anonymous.post(`/v1/games/${game.id}/moves`, { moves });
    await site.open(`watch/${game.watchId}`);
    await site.see('Live');
    return game;
  }

  beforeEach(async () => {
    site.tolerated.push('Failed to load resource');
    await site.page.clock.install();
  });

  describe.each(FAULTS)('through a proxy that %s', (_, fault) => {
    test('Play says so, and then plays each key once and in order', async () => {
      const { id } = await site.play('play/levels/starter/2');
      site.proxy.fail(fault);
      await site.page.keyboard.type('adzda');
      await seeWithin(3, MOVES_KEPT);
      site.proxy.mend();
      await seeWithin(30, /^Push a box/);
      await site.figure('Moves', '3');
      expect(await movesOf(id)).toBe('ada');
    });

    test('Watch says so, and then shows the turn that the slider was moved to', async () => {
      const { id } = await watch('aad');
      site.proxy.fail(fault);
      await seeWithin(23, OUT_OF_DATE);
      await site.see('Reconnecting…');
      await site.page.getByRole('slider').fill('1');
      await site.server.anonymous.post(`/v1/games/${id}/moves`, { moves: 'd' });
      await site.figure('Turn', '3 of 3');
      site.proxy.mend();
      await seeWithin(30, '1 of 4');
      await site.see('Drag the slider to see any turn.');
      await site.press('Latest turn');
      await seeWithin(30, 'Live');
    });
  });

  test('a page that waits says so, and can be tried again', async () => {
    site.proxy.fail('stall');
    await site.open('play');
    await seeWithin(3, /^Waiting for the server/);
    site.proxy.mend();
    await site.press('Try again');
    await site.see('Play Boxed In');
  });

  test('a form that waits says so', async () => {
    await site.open('play/chaser');
    await site.see('Deal a game');
    site.proxy.fail('stall');
    await site.press('Deal');
    await seeWithin(3, 'Waiting for the server.');
  });

  test.each(GAME_PAGES)("a proxy's 404 does not lose %s, and the page loads by itself", async (_, route) => {
    const { id } = await site.play(route);
    await site.moveElsewhere(id);
    site.proxy.fail({ status: 404 }, /^\/v1\/games\//);
    await site.page.reload();
    await site.see('This page did not load');
    site.proxy.mend();
    await site.figure('Moves', '1');
  });

  test('a stream that stalls is replaced', async () => {
    const { id } = await watch();
    site.proxy.fail('stall', EVENTS);
    site.proxy.mend();
    await site.moveElsewhere(id);
    await seeWithin(21, '1 of 1');
    await seeWithin(5, 'Live');
  });

  test.each<[string, Fault]>([
    ['held back', 'stall'],
    ['refused', { status: 503, retryAfter: 1 }],
  ])('while streams are %s, the game is fetched and is not called live', async (_, fault) => {
    const { id } = await watch();
    site.proxy.fail(fault, EVENTS);
    await seeWithin(21, 'Delayed');
    await site.moveElsewhere(id);
    await seeWithin(15, '1 of 1');
    expect(await site.count('Live')).toBe(0);
  });

  test.each([429, 503])('a move that gets %d is not repeated before Retry-After', async (status) => {
    await site.play('play/levels/starter/2');
    site.proxy.fail({ status, retryAfter: 600 }, /\/moves/);
    await Promise.all([site.page.waitForResponse(/\/moves/), site.page.keyboard.press('a')]);
    await site.see(MOVES_KEPT);
    site.proxy.mend();
    await site.page.clock.runFor(60_000);
    expect(site.requested.filter((url) => url.includes('/moves'))).toHaveLength(1);
    await site.page.clock.fastForward(540_000);
    await site.figure('Moves', '1');
  });

  test('moves are still sent after the player has left the level', async () => {
    const { id } = await site.play('play/levels/starter/2');
    site.proxy.fail('drop', /\/moves/);
    await site.page.keyboard.type('ada');
    await site.see(MOVES_KEPT);
    await site.follow('Skip');
    await site.see('Round the bend');
    site.proxy.mend();
    await within(5, async () => (await movesOf(id)) === 'ada');
  });

  test('a player who comes back carries on behind the unsent moves, and is asked before a reload', async () => {
    const { id } = await site.play('play/levels/starter/2');
    site.proxy.fail('drop', /\/moves/);
    await site.page.keyboard.type('ad');
    await site.follow('Skip');
    await site.see('Round the bend');
    await site.page.goBack();
    await site.see(MOVES_KEPT);
    await site.page.keyboard.type('d');

    const asked = site.page.waitForEvent('dialog');
    await site.page.evaluate(() => void setTimeout(() => location.reload()));
    expect((await asked).type()).toBe('beforeunload');
    await (await asked).dismiss();
    site.proxy.mend();
    await site.figure('Moves', '3');
    expect(await movesOf(id)).toBe('add');
  });

  test.each(GAME_PAGES)(
    'no key of %s is played on a board that the player has not seen',
    async (_, route) => {
      site.proxy.fail('stall', EVENTS);
      // With its clock stopped, the page cannot find the change by itself.
      await site.page.clock.pauseAt(Date.now() + 60_000);
      const { id } = await site.play(route);
      await site.moveElsewhere(id);
      const { version, legalMoves } = await site.read(id);
      await site.page.keyboard.press(legalMoves[0]);
      await site.see('The game had changed on the server, so your last keys were not played.');
      await site.figure('Moves', '1');
      expect((await site.read(id)).version).toBe(version);
    },
  );

  test.each(GAME_PAGES)('a deleted game of %s says so, and offers a new one', async (_, route) => {
    const { id } = await site.play(route);
    await site.server.anonymous.delete(`/v1/games/${id}`).expect(204);
    await site.see(GONE);
    await site.press('Start a new game');
    await site.see(/Move with WASD/);
  });

  describe('after a restore from a backup', () => {
    /** Backs up now, and gives the function that puts the backup in the server's place. */
    async function backUp() {
      const file = path.join(scratchDir(), 'backup.db');
      expect((await gridref(['backup', file, '--db', site.server.database])).status).toBe(0);
      restored = await spawnServer(file, WITH_ICE);
      return () => {
        site.proxy.fail('drop');
        site.proxy.mend(restored.url);
      };
    }
    let restored: Awaited<ReturnType<typeof spawnServer>>;
    afterEach(() => restored.stop('SIGKILL'));

    test.each(GAME_PAGES)('Play shows %s as it was, and plays on from there', async (_, route) => {
      const { id, legalMoves } = await site.play(route);
      const restore = await backUp();
      await site.moveElsewhere(id, 2);
      await site.figure('Moves', '2');
      restore();
      await site.see(GONE_BACK);
      await site.figure('Moves', '0');
      await site.page.keyboard.press(legalMoves[0]);
      await site.figure('Moves', '1');
      expect((await site.read(id, restored)).version).toBe(1);
    });

    test('Watch shows the other board, even at the same version', async () => {
      const { id } = await watch();
      const restore = await backUp();
      await site.server.anonymous.post(`/v1/games/${id}/moves`, { moves: 'a' });
      await site.figure('Turn', '1 of 1');
      const { body } = await restored.anonymous.post(`/v1/games/${id}/moves`, { moves: 'd' });
      restore();
      await site.see(GONE_BACK);
      expect(await placesOf(site.page, 'person')).toEqual([`${body.player.row},${body.player.col}`]);
    });
  });
});

describeInChromium('a quiet game', () => {
  const site = useSite({ heartbeatMs: 20 });

  test('stays live on one stream for as long as its heartbeats come', async () => {
    const { body: game } = await site.server.anonymous.post('/v1/boxed-in/games', { level: 'starter/2' });
    await site.page.clock.install();
    await site.open(`watch/${game.watchId}`);
    await site.see('Live');
    for (let second = 0; second < 45; second++) {
      await site.page.clock.fastForward(1000);
      await sleep(60);
    }
    expect(await site.count('Live')).toBe(1);
    expect(site.requested.filter((url) => EVENTS.test(url))).toHaveLength(1);
  });
});
