import { SaxesParser } from 'saxes';
import { onEachDatabase } from '../support/databases';
import { CORRIDOR, getJson, HALL, newGame, newStudent, play } from '../support/play';
import { useServer } from '../support/server';

const VIEWS = ['board', 'board?format=svg', 'board?format=png&turn=1', 'moves', 'replay'];

async function bytesOf(request): Promise<Buffer> {
  return (await request.responseType('blob').expect(200)).body;
}

function elementsOf(svg: Buffer) {
  const names: string[] = [];
  const parser = new SaxesParser();
  parser.on('opentag', ({ name }) => names.push(name));
  parser.write(svg.toString()).close();
  return names;
}

onEachDatabase('pictures and watchers', (newDatabase) => {
  const server = useServer(newDatabase);

  describe.each([
    ['boxed-in', CORRIDOR],
    ['chaser', { board: ['P....', '.#..T'], seed: 1 }],
  ])('of %s', (kind, body) => {
    let owner;
    let game;
    beforeAll(async () => {
      owner = await newStudent(server);
      game = await newGame(owner, body, kind);
      await play(owner, game, 'dd');
    });

    test.each(['board?format=svg&t=1', 'replay?t=1'])('%s lets a parameter of the page through', (view) =>
      owner.get(`${game.path}/${view}`).expect(200),
    );

    test('a PNG of an earlier turn is the one that was current then', async () => {
      const png = (route: string) => bytesOf(owner.get(route).expect('Content-Type', 'image/png'));
      const twin = await newGame(owner, body, kind);
      await play(owner, twin, 'd');
      const then = await png(`${twin.path}/board?format=png`);
      expect(then.toString('latin1', 0, 4)).toBe('\x89PNG');
      expect(then.equals(await png(`${game.path}/board?format=png&turn=1`))).toBe(true);
      expect(then.equals(await png(`${game.path}/board?format=png`))).toBe(false);
    });

    test.each([
      ['board?format=svg', false],
      ['replay', true],
    ])('%s is well-formed SVG', async (view, isAnimated) => {
      const request = owner.get(`${game.path}/${view}`).expect('Content-Type', /^image\/svg\+xml/);
      const elements = elementsOf(await bytesOf(request));
      expect(elements[0]).toBe('svg');
      expect(elements.some((name) => name.startsWith('animate'))).toBe(isAnimated);
    });

    test.each(VIEWS)('a watcher without a token gets the same %s, without the id', async (view) => {
      const watched = await bytesOf(server.anonymous.get(`${game.watchPath}/${view}`));
      expect(watched.equals(await bytesOf(owner.get(`${game.path}/${view}`)))).toBe(true);
      expect(watched.includes(game.id)).toBe(false);
    });

    test('a watcher gets the game without its id, in the body or the headers', async () => {
      const { id, ...rest } = await getJson(owner, game.path);
      const { headers } = await server.anonymous.get(game.watchPath).expect(200, rest);
      expect(JSON.stringify(headers)).not.toContain(id);
    });
  });

  test('a watch id cannot stand for an id, and dies with its game', async () => {
    const { id, watchId, path, watchPath } = await newGame(server.anonymous);
    await server.anonymous.post(`/v1/games/${watchId}/moves`, { moves: 'd' }).expect(404);
    await server.anonymous.get(`/v1/watch/${id}`).expect(404);
    await server.anonymous.delete(watchPath).expect(405);
    await server.anonymous.delete(path).expect(204);
    for (const view of ['', 'events', ...VIEWS]) {
      await server.anonymous.get(`${watchPath}/${view}`).expect(404);
    }
  });

  test('a game too long to replay names a range that works', async () => {
    const game = await newGame(server.anonymous, HALL);
    await play(server.anonymous, game, `${'da'.repeat(5_000)}d`);
    const { body } = await server.anonymous.get(`${game.path}/replay`).expect(422);
    const [range] = /from=\d+&to=\d+/.exec(body.detail);
    const { maxReplayTurns } = (await server.anonymous.get(`${game.watchPath}?scene=true`)).body;
    expect([range, maxReplayTurns]).toEqual(['from=0&to=10000', 10_000]);
    await server.anonymous.get(`${game.path}/replay?${range}`).expect(200);
    await server.anonymous.get(`${game.path}/replay?from=9990`).expect(200);
  });
});
