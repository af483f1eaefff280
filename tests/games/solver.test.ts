import { onEachDatabase } from '../support/databases';
import { CORRIDOR, getJson, newGame, play, verdict } from '../support/play';
import { useServer } from '../support/server';

const ROOM = { board: ['######', '#X   #', '# O  #', '#  * #', '######'] };
/** Far more than these rooms need, so that a busy machine changes no answer. */
const timeLimitMs = 60_000;

onEachDatabase('the solver', (newDatabase) => {
  const server = useServer(newDatabase);
  const solve = async (body: object) =>
    (await server.anonymous.post('/v1/boxed-in/solve', { ...body, timeLimitMs }).expect(200)).body;
  const hint = ({ path }) => getJson(server.anonymous, `${path}/hint?timeLimitMs=${timeLimitMs}`);

  test.each([
    [undefined, {}],
    ['moves', { moves: 5, optimal: true }],
    ['pushes', { pushes: 2, optimal: true }],
  ])('with optimize %s, a solution wins in either notation', async (optimize, proven) => {
    const solution = await solve({ ...ROOM, optimize });
    expect(solution).toMatchObject({ status: 'solved', ...proven });
    for (const notation of ['keys', 'lurd']) {
      const end = await play(
        server.anonymous,
        await newGame(server.anonymous, ROOM),
        solution[notation],
        notation,
      );
      expect(end).toMatchObject({
        status: 'won',
        turn: solution.moves,
        boxedIn: { pushes: solution.pushes },
      });
    }
  });

  test.each([
    [{ xsb: '#$@.#' }, { status: 'unsolvable', lurd: null }],
    [{ xsb: '#@ #' }, { status: 'unsolvable', lurd: null }],
    [{ xsb: '#@*#' }, { status: 'solved', lurd: '', moves: 0 }],
    [
      { layout: '3532', rows: 1, cols: 4 },
      { status: 'solved', lurd: 'R', keys: 'd' },
    ],
    [{ level: 'starter/1' }, { status: 'solved' }],
  ])('%j gives %j', async (room, expected) => {
    expect(await solve(room)).toMatchObject(expected);
  });

  describe('a generated level', () => {
    const SETTINGS = { rows: 7, cols: 8, boxes: 2, minMoves: 10, maxMoves: 30 };
    const generate = (extra = {}) =>
      server.anonymous.post('/v1/boxed-in/generate', { ...SETTINGS, ...extra });

    test('comes again from its seed', async () => {
      const { body } = await generate().expect(200);
      await generate({ seed: body.seed }).expect(200, body);
    });

    test('has the size asked for, and the fewest moves as its par', async () => {
      const { xsb, layout, par, seed } = (await generate({ seed: 0 }).expect(200)).body;
      expect(await newGame(server.anonymous, { xsb })).toMatchObject({
        rows: 7,
        cols: 8,
        boxedIn: { layout },
      });
      expect(await solve({ xsb, optimize: 'moves' })).toMatchObject({ moves: par, optimal: true });
      expect([seed, par >= 10 && par <= 30]).toEqual([0, true]);
    });

    test('that cannot exist is refused with what to loosen', async () => {
      const { body } = await generate({ rows: 5, cols: 5, boxes: 9 }).expect(422);
      expect(body.detail).toContain('lower boxes');
    });
  });

  test.each([
    ['boxed-in', ROOM],
    ['chaser', { seed: 42, energy: 100 }],
  ])('following hints wins %s, and a hint changes nothing', async (kind, body) => {
    const game = await newGame(server.anonymous, body, kind);
    let now = game;
    while (now.status === 'playing' && now.turn < 200) {
      now = await play(server.anonymous, game, (await hint(game)).key);
    }
    expect(now).toMatchObject({ status: 'won', version: now.turn });
    expect(await hint(game)).toMatchObject({ status: 'solved', key: null });
  });

  test('a hint for a lost position names the stuck box and the way back', async () => {
    const game = await newGame(server.anonymous, ROOM);
    await play(server.anonymous, game, 'sddw');
    const stuckBoxes = [{ row: 2, col: 4 }];
    expect(await hint(game)).toMatchObject({ status: 'unsolvable', key: null, stuckBoxes, undos: 2 });
  });

  test('a room needs a person to be solved', async () => {
    const board = CORRIDOR.board.map((row) => row.replace('X', ' '));
    expect(await verdict(server.anonymous.post('/v1/boxed-in/solve', { board }))).toBe('422 invalid-input');
  });
});
