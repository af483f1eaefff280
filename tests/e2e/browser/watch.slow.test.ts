import { describeInChromium, placesOf, useSite } from './site';

describeInChromium('watching in a browser', () => {
  const site = useSite();

  test('zooms in on the player of a large board, and stays with them', async () => {
    const { body: game } = await site.server.anonymous.post('/v1/boxed-in/games', {
      board: ['X'.padEnd(100)],
    });
    const viewBox = () => site.page.locator('.stage .board').getAttribute('viewBox');
    await site.open(`watch/${game.watchId}`);
    expect(await viewBox()).toBe('0 0 100 1');
    await site.press('Zoom in');
    await site.server.anonymous.post(`/v1/games/${game.id}/moves`, { moves: 'd'.repeat(50) });
    await site.figure('Turn', '50 of 50');
    expect(await viewBox()).toBe('40 0 21 1');
  });

  test('opens a pasted link, shows earlier energy, and notices a deletion', async () => {
    site.tolerated.push('404');
    const { body: game } = await site.server.anonymous.post('/v1/chaser/games', {
      board: ['P..#T'],
      energy: 9,
    });
    await site.server.anonymous.post(`/v1/games/${game.id}/moves`, { moves: 'dd' });
    await site.open('watch');
    await site.page.getByLabel('Watch id or link').fill(`${site.url}/#/watch/${game.watchId}`);
    await site.press('Watch');
    await site.figure('Energy', '7');
    await site.press('Previous turn');
    await site.figure('Energy', '8');
    expect(await placesOf(site.page, 'chaser')).toEqual(['0,1']);
    await site.server.anonymous.delete(`/v1/games/${game.id}`);
    await site.see('Deleted');
    await site.page.reload();
    await site.see('There is no such game. It may have been deleted, or its link may be wrong.');
  });

  test('offers the replay of a finished game, and calls no earlier turn won', async () => {
    const { body: game } = await site.server.anonymous.post('/v1/boxed-in/games', { level: 'starter/2' });
    await site.server.anonymous.post(`/v1/games/${game.id}/moves`, { moves: 'aadddd' });
    await site.page.clock.install();
    await site.open(`watch/${game.watchId}`);
    await site.see('This game is over. It was won after 6 moves.');
    await site.page.clock.pauseAt(Date.now() + 60_000);
    await site.press('Watch the replay');
    await site.figure('Turn', '0 of 6');
    await site.see('Earlier turn');
    expect(await site.count(/won/i)).toBe(0);
    await site.page.clock.resume();
    await site.see('Won');
    await site.figure('Turn', '6 of 6');
  });

  test('says why a game is closed', async () => {
    const { staff } = site.server;
    const tasks = [{ id: 'room', type: 'solve', points: 1, level: 'starter/2' }];
    await staff.post('/v1/assignments', { id: 'lab', title: 'Lab', tasks }).expect(201);
    const roster = await staff.post('/v1/students/import', 'name,email\nStudent One,one@example.edu');
    const student = site.server.as(roster.body.students[0].token);
    const { body: attempt } = await student.post('/v1/assignments/lab/attempts').expect(201);
    await site.open(`watch/${attempt.games[0].watchId}`);
    await site.see('Live');
    await student.post(`/v1/attempts/${attempt.id}/finish`).expect(200);
    await site.see('Closed');
    await site.see(/its attempt was handed in or ran out of time/);
  });

  test.each([
    [
      'boxed-in',
      { board: ['X  O*'] },
      'da'.repeat(5_001),
      'Turns 0 to 10,000 of 10,002',
      'Turns 10,000 to 10,002 of 10,002',
    ],
    [
      'chaser',
      { board: [`P##${'T'.repeat(60)}`], energy: 999 },
      'a'.repeat(900),
      'Turns 0 to 833 of 900',
      'Turns 833 to 900 of 900',
    ],
  ])('shows a long replay of %s in parts', async (kind, settings, moves, ...parts) => {
    const { body: game } = await site.server.anonymous.post(`/v1/${kind}/games`, settings).expect(201);
    await site.server.anonymous.post(`/v1/games/${game.id}/moves`, { moves }).expect(200);
    await site.open(`watch/${game.watchId}`);
    await site.follow('Open the replay as an animated picture');
    for (const part of parts) {
      await site.see(part);
      await site.page.locator('img.replay').evaluate((picture: HTMLImageElement) => picture.decode());
      if (part === parts[0]) await site.follow('Later turns');
    }
    expect(await site.count('Later turns')).toBe(0);
  });
});

describeInChromium('watching where play needs a token', () => {
  const site = useSite({ anonymous: false });

  test('needs none, and names the game', async () => {
    const { body: game } = await site.server.staff.post('/v1/boxed-in/games', { level: 'starter/2' });
    await site.open(`watch/${game.watchId}`);
    await site.see('Live');
    await site.see('Boxed In');
  });
});
