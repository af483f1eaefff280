import { execFile } from 'node:child_process';
import { promisify } from 'node:util';
import { describeInChromium, placesOf, useSite } from './site';

const CLIENT = `(async ([url, keys]) => {
  for (const moves of keys) await fetch(url, { method: 'POST', body: JSON.stringify({ moves }) });
})(process.argv.slice(1))`;

describeInChromium('watching in a browser', () => {
  const site = useSite();
  const playElsewhere = (id: string, keys: string) =>
    promisify(execFile)(process.execPath, ['-e', CLIENT, `${site.server.url}/v1/games/${id}/moves`, keys]);

  test('follows a game that another process plays, and holds an earlier turn', async () => {
    const { body: game } = await site.server.anonymous.post('/v1/boxed-in/games', { level: 'starter/2' });
    await site.open(`watch/${game.watchId}`);
    await site.see('Live');
    await playElsewhere(game.id, 'aad');
    await site.figure('Turn', '3 of 3');
    expect(await placesOf(site.page, 'box-on-target')).toEqual(['2,1']);

    await site.page.getByRole('slider').fill('1');
    await site.figure('Turn', '1 of 3');
    await playElsewhere(game.id, 'ddd');
    await site.figure('Turn', '1 of 6');
    expect(await placesOf(site.page, 'box')).toEqual(['2,2', '2,5']);

    await site.press('Replay');
    await site.figure('Turn', '6 of 6');
    await site.see('Won');
    await site.server.anonymous.post(`/v1/games/${game.id}/undo`, { steps: 2 });
    await site.figure('Turn', '4 of 4');
    expect(await site.page.content()).not.toContain(game.id);
  });
});
