import { GAME_PAGES, usePlaySite } from './play-site';
import { describeInChromium, placesOf, textsOf } from './site';

const HALL = '#########\n#@      #\n# $   . #\n#       #\n#########';
const SHORT = '#####\n#@$.#\n#####';
const LONGER = '######\n#@$ .#\n######';

describeInChromium('the keys, hints and lists of Play', () => {
  const site = usePlaySite();
  const type = (keys: string) => site.page.keyboard.type(keys);
  const upload = (id: string, ...levels: string[]) =>
    site.server.staff.post(`/v1/collections?id=${id}&published=true`, levels.join('\n\n')).expect(201);

  beforeAll(async () => {
    await upload('hall', HALL);
    await upload('long', ...Array(60).fill(SHORT));
  });

  test.each(GAME_PAGES)('R asks before it wipes a game of %s, and only Enter says yes', async (_, route) => {
    const { id } = await site.play(route);
    await site.moveElsewhere(id, 5);
    await site.figure('Moves', '5');
    const { version } = await site.read(id);
    await type('rr');
    await site.see('Restart, and lose 5 moves?');
    await site.page.keyboard.press('Escape');
    await site.see(/Move with WASD/);
    expect((await site.read(id)).version).toBe(version);

    await type('rz');
    await site.figure('Moves', '4');
    await type('r');
    await site.see('Restart, and lose all your moves?');
    await site.page.keyboard.press('Enter');
    await site.figure('Moves', '0');
  });

  test('an R among fast keys loses nothing', async () => {
    await site.play('play/levels/hall/1');
    await type('dddddraaa');
    await site.figure('Moves', '8');
  });

  test('plays by the places of the keys on a Cyrillic layout, and by their letters on a French one', async () => {
    const press = (key: string, code: string) => site.page.dispatchEvent('body', 'keydown', { key, code });
    await site.play('play/levels/hall/1');
    for (const [key, code, place] of [
      ['ы', 'KeyS', '2,1'],
      ['Ц', 'KeyW', '1,1'],
      ['в', 'KeyD', '1,2'],
      ['ф', 'KeyA', '1,1'],
      ['я', 'KeyZ', '1,2'],
      ['a', 'KeyQ', '1,1'],
      ['z', 'KeyW', '1,2'],
    ]) {
      await press(key, code);
      await site.page.getByLabel(`row ${place.replace(',', ', column ')}.`).waitFor();
    }
  });

  test.each(GAME_PAGES)('draws no hint on a board of %s that has changed', async (_, route) => {
    site.tolerated.push('Failed to load resource');
    // The page does not hear of the change, which comes while the hint is on its way.
    site.proxy.fail('stall', /\/events/);
    const { id } = await site.play(route);
    let moved: Promise<void> | undefined;
    await site.page.route('**/hint', async (hint) => {
      const response = await hint.fetch();
      // The page may ask twice.
      await (moved ??= site.moveElsewhere(id));
      await hint.fulfill({ response });
    });
    await type('h');
    await site.figure('Moves', '1');
    await site.see(/Move with WASD/);
    expect(await site.page.locator('.mark-step').count()).toBe(0);
  });

  test('a slow hint holds up no move', async () => {
    await site.play('play/levels/hall/1');
    site.proxy.fail('stall', /\/hint/);
    await type('h');
    await site.see('Looking for a hint…');
    await type('d');
    await site.figure('Moves', '1');
    await site.see(/Move with WASD/);
  });

  test('counts down the undos from a dead end, and can make them all at once', async () => {
    await site.play('play/levels/hall/1');
    await type('dsddddh');
    await site.see('1 box is stuck. Undo 5 moves to get back on track.');
    await type('z');
    await site.see('There is no way to win from here. Undo 4 moves to get back on track.');
    await site.press('Go back');
    await site.see('You are back on track.');
    await site.figure('Moves', '1');
    await type('a');
    await site.see(/Move with WASD/);
  });

  test('a reloaded win keeps its par, and Enter still leads on', async () => {
    await site.play('play/levels/starter/2');
    await site.figure('Par', '6');
    await type('aadddd');
    await site.see('Solved in 6 moves, the fewest possible.');
    await site.page.reload();
    await site.see('Solved in 6 moves, the fewest possible.');
    await site.page.keyboard.press('Enter');
    await site.see('Round the bend');
  });

  test('a par that comes after the win is added to it', async () => {
    site.tolerated.push('503');
    site.proxy.fail({ status: 503 }, /\/solve/);
    await site.play('play/levels/long/1');
    await type('d');
    await site.see('Solved in 1 move.');
    site.proxy.mend();
    await site.see('Solved in 1 move, the fewest possible.');
    await site.page.keyboard.press('Enter');
    await site.see('Level 2');
  });

  test.each([
    ['Back', () => site.page.goBack()],
    ['the breadcrumb', () => site.page.locator('.trail a').last().click()],
    ['the Play tab', () => site.page.locator('header').getByRole('link', { name: 'Play' }).click()],
  ])('the list marks a win, and %s leads to the same place in it', async (_, goBack) => {
    await site.open('play/levels/long?after=24');
    await site.follow(/Level 47/);
    await site.press('Move right');
    await site.see(/^Solved/);
    await goBack();
    await site.page.locator('.thumbnail:focus', { hasText: 'Level 47' }).waitFor();
    expect(await textsOf(site.page.locator('.thumbnail .badge'))).toEqual(['Won in 1']);
    const { y, height } = await site.page.locator('.thumbnail:has(.badge)').boundingBox();
    expect(y + height).toBeLessThanOrEqual(site.page.viewportSize().height);
  });

  test('a replaced collection brings its own board and par, and no mark of a win', async () => {
    await upload('changing', SHORT);
    await site.play('play/levels/changing/1');
    await type('d');
    await site.see('Solved in 1 move, the fewest possible.');
    await site.server.staff.delete('/v1/collections/changing').expect(204);
    await upload('changing', LONGER);

    await site.open('play/levels/changing');
    await site.page.locator('.thumbnail').waitFor();
    expect(await site.count(/^Won/)).toBe(0);
    await site.follow(/Level 1/);
    await site.figure('Moves', '0');
    await site.figure('Par', '2');
    expect(await placesOf(site.page, 'target')).toEqual(['1,4']);
  });
});
