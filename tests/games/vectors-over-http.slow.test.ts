import path from 'node:path';
import { onEachDatabase } from '../support/databases';
import { readJsonLines, readVectors } from '../support/files';
import { describeWithLevels, LEVELS_DIR } from '../support/needs';
import { getText, newGame, play } from '../support/play';
import { useServer } from '../support/server';

onEachDatabase('worked cases over HTTP', (newDatabase) => {
  const server = useServer(newDatabase);

  test.each(readVectors('boxes'))('MakeBox $width × $height', async ({ width, height, text }) => {
    expect(await getText(server.anonymous, `/v1/boxed-in/box?width=${width}&height=${height}`)).toBe(text);
  });

  const rooms = readVectors('boxed-in');

  test.each(rooms)('evaluate: $name', async ({ input, expected }) => {
    await server.anonymous.post('/v1/boxed-in/evaluate', input).expect(200, expected);
  });

  test.each(rooms.filter(({ name }) => name.startsWith('brief')))(
    'as a stored game: $name',
    async ({ input: { moves, ...room }, expected }) => {
      const api = server.anonymous;
      if (expected.person === null) return void (await api.post('/v1/boxed-in/games', room).expect(422));
      const game = await newGame(api, room);
      const last = moves === '' ? game : await play(api, game, moves);
      expect(last).toMatchObject({ player: expected.person, boxedIn: { layout: expected.layout } });
      expect(await getText(api, `${game.path}/board`)).toBe(expected.text);
      expect(await getText(api, `${game.path}/moves?notation=course`)).toBe(expected.allMoves);
    },
  );

  test.each(readVectors('chaser'))('CHASER game %#', async ({ input, board, turns }) => {
    const game = await newGame(server.anonymous, input, 'chaser');
    expect(game).toMatchObject({ board, chaser: { energy: input.energy, seed: input.seed } });
    for (const { key, outcome, energy, status, board } of turns) {
      const answer = await play(server.anonymous, game, key);
      expect(answer).toMatchObject({ outcomes: [outcome], status, board, chaser: { energy } });
    }
  });

  describeWithLevels('real solutions', () => {
    test('each of the 259 replays to a win, with its moves and pushes', async () => {
      const solutions = readJsonLines(path.join(LEVELS_DIR, 'solutions.jsonl'));
      expect(solutions).toHaveLength(259);
      for (const { file, index, board, solution, moves, pushes } of solutions) {
        const game = await newGame(server.anonymous, { xsb: board });
        const { status, turn, boxedIn } = await play(server.anonymous, game, solution, 'lurd');
        expect([file, index, status, turn, boxedIn.pushes]).toEqual([file, index, 'won', moves, pushes]);
      }
    });
  });
});
