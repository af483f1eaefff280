import { describeInChromium, placesOf, useSite } from './site';

describeInChromium('playing in a browser', () => {
  const site = useSite();
  const type = (keys: string) => site.page.keyboard.type(keys);
  const newestGame = async () => (await site.server.staff.get('/v1/games')).body.items.at(-1);
  beforeAll(() => site.proxy.unbundle());

  test('wins by keyboard, undoes, survives a reload, and goes on to the next level', async () => {
    await site.open('');
    await site.follow(/Two deliveries/);
    await site.figure('Par', '6');
    await type('aA');
    await site.figure('Targets left', '1');
    await type('z');
    await site.figure('Moves', '1');
    expect(await placesOf(site.page, 'box')).toEqual(['2,2', '2,5']);

    await site.page.reload();
    await site.figure('Moves', '1');
    await site.figure('Par', '6');
    await type('y');
    for (let step = 0; step < 6; step++) await site.page.keyboard.press('ArrowRight');
    await site.see('Solved in 6 moves, the fewest possible.');
    await site.page.keyboard.press('Enter');
    await site.see('Round the bend');
  });

  test('deals CHASER with settings, and explains bad ones', async () => {
    site.tolerated.push('422');
    await site.open('play/chaser');
    await site.page.getByLabel('Energy').fill('1');
    await site.press('Deal');
    expect(await site.page.getByRole('alert').textContent()).toMatch(/^Energy: must be/);
    expect(await site.page.getByLabel('Energy').getAttribute('aria-invalid')).toBe('true');
    await site.page.getByLabel('Energy').fill('2');
    await site.page.getByLabel('Seed').fill('0');
    await site.press('Deal');
    await site.see('10 × 10, seed 0');
    await type('aaa');
    await site.see('Out of energy.');
    const { targets } = (await newestGame()).chaser;
    expect((await placesOf(site.page, 'quarry')).sort()).toEqual(
      targets.map(({ row, col }) => `${row},${col}`).sort(),
    );
  });
});
