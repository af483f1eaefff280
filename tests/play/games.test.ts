import { onEachDatabase } from '../support/databases';
import { CORRIDOR, getJson, getText, newGame, play, verdict } from '../support/play';
import { useServer } from '../support/server';

onEachDatabase('games', (newDatabase) => {
  const server = useServer(newDatabase);
  const post = (route: string, body?: object) => server.anonymous.post(route, body);
  const start = (body?: object, kind?: string) => newGame(server.anonymous, body, kind);
  const press = (game, moves: string, notation?: string) => play(server.anonymous, game, moves, notation);
  const text = (route: string) => getText(server.anonymous, route);

  test('a game is created, moved in, read and deleted', async () => {
    const created = await post('/v1/boxed-in/games', { board: ['######', '#X O*#', '######'] }).expect(201);
    const { id, watchId } = created.body;
    const path = created.headers.location;
    expect(path).toBe(`/v1/games/${id}`);
    const moved = {
      ...{ id, watchId, kind: 'boxed-in', status: 'playing', version: 1, turn: 1, rows: 3, cols: 6 },
      ...{ board: ['######', '# XO*#', '######'], player: { row: 1, col: 2 } },
      ...{ actions: ['a', 'd'], legalMoves: ['a', 'd'], canUndo: true, canRedo: false },
      boxedIn: { layout: '111111105321111111', pushes: 0, targetsLeft: 1 },
    };
    expect(await press({ path }, 'd')).toEqual({ ...moved, outcomes: ['moved'] });
    await server.anonymous.get(path).expect(200, moved);
    await server.anonymous.delete(path).expect(204);
    await server.anonymous.get(path).expect(404);
    await post(`${path}/moves`, { moves: 'd' }).expect(404);
  });

  test.each([
    { layout: '1111 \n 5320\n1000 66', rows: 3, cols: 4 },
    { board: ['####', 'XO*', '#'] },
    { xsb: '4#|@$.|#' },
  ])('a room may be given as %j', async (body) => {
    expect(await start(body)).toMatchObject({ board: ['####', 'XO* ', '#   '], version: 0, turn: 0 });
  });

  test('a room may start out won, and one without targets is never over', async () => {
    expect(await start({ board: ['X@O '] })).toMatchObject({ status: 'won', legalMoves: [] });
    expect(await press(await start({ board: ['XO '] }), 'd')).toMatchObject({ status: 'playing' });
  });

  test('every key has an outcome, and keys after the end are skipped', async () => {
    const game = await press(await start(), 'zw, Ddz dd az');
    expect(game.outcomes.join(' ')).toBe('blocked blocked moved pushed undone pushed pushed skipped skipped');
    expect(game).toMatchObject({
      status: 'won',
      version: 1,
      turn: 3,
      legalMoves: [],
      boxedIn: { pushes: 2 },
    });
  });

  test('a blocked move raises the version, and keeps what could be redone', async () => {
    const game = await start();
    await press(game, 'dz');
    expect(await press(game, 'w')).toMatchObject({ version: 2, turn: 0, canRedo: true });
    expect(await press(game, 'd')).toMatchObject({ version: 3, turn: 1, canRedo: false });
  });

  test('a finished game refuses moves, until it is undone or restarted', async () => {
    const game = await start();
    await press(game, 'ddd');
    for (const moves of ['a', 'z']) {
      expect(await verdict(post(`${game.path}/moves`, { moves }))).toBe('409 game-over');
    }
    expect((await post(`${game.path}/undo`)).body).toMatchObject({ status: 'playing', turn: 2 });
    expect((await post(`${game.path}/redo`)).body).toMatchObject({ status: 'won', turn: 3 });
    const { body } = await post(`${game.path}/restart`);
    expect(body).toMatchObject({ ...CORRIDOR, version: 4, turn: 0, canUndo: false, canRedo: false });
  });

  test.each([
    ['keys', 'dDa', 'dda'],
    ['course', 'd1d0a1', 'd0d1a0'],
    ['lurd', '2RL', 'rRl'],
  ])('in %s, pushes come from the board: %s is written back as %s', async (notation, moves, line) => {
    const game = await start();
    await press(game, moves, notation);
    expect(await text(`${game.path}/moves?notation=${notation}`)).toBe(line);
  });

  test.each([
    ['', ' ###\n X@*\n'],
    ['?pad=true', ' ### \n X@* \n'],
    ['?turn=0', ' ###\nXO**\n'],
    ['?format=layout', '0111005420'],
    ['?format=xsb', ' ###-\n @*.\n'],
  ])('/board%s', async (query, expected) => {
    const game = await start({ board: [' ### ', 'XO**'] });
    await press(game, 'd');
    expect(await text(`${game.path}/board${query}`)).toBe(expected);
  });

  test('history holds every accepted request, undone ones included', async () => {
    const game = await start();
    await press(game, '2r', 'lurd');
    await post(`${game.path}/undo`, { steps: 3 }).expect(409);
    await post(`${game.path}/undo`, { steps: 2 }).expect(200);
    await post(`${game.path}/redo`).expect(200);
    await post(`${game.path}/restart`).expect(200);
    const { items } = await getJson(server.anonymous, `${game.path}/history`);
    const entries = items.map(({ version, action, input }) => `${version} ${action} ${input}`);
    expect(entries).toEqual(['1 moves dd', '2 undo 2', '3 redo 1', '4 restart ']);
  });

  describe('of CHASER', () => {
    const WALLED_OFF = { board: ['P.#T'], energy: 3 };

    test('have the defaults, and a small seed that deals them again', async () => {
      const game = await start({}, 'chaser');
      const chaser = { energy: 20, targetsLeft: 5, targetMovement: 'neighbours' };
      expect(game).toMatchObject({ kind: 'chaser', rows: 10, cols: 10, chaser });
      expect(game).not.toHaveProperty('boxedIn');
      expect(game.board.join('').match(/#/g)).toHaveLength(15);
      expect(game.chaser.seed).toBeLessThan(2 ** 31);
      expect((await start({ seed: game.chaser.seed }, 'chaser')).board).toEqual(game.board);
    });

    test('spend a turn on a blocked move, and are lost without energy', async () => {
      const game = await start(WALLED_OFF, 'chaser');
      const outcomes = ['blocked', 'moved', 'blocked', 'skipped'];
      expect(await press(game, 'wddd')).toMatchObject({ status: 'lost', turn: 3, outcomes, legalMoves: [] });
      expect(await text(`${game.path}/board`)).toBe('.P#T\nEnergy: 0\n');
    });

    test('take no turn or energy for a quit, which one undo takes back', async () => {
      const game = await start(WALLED_OFF, 'chaser');
      const same = { turn: 1, chaser: { energy: 2 } };
      const outcomes = ['moved', 'quit', 'skipped'];
      expect(await press(game, 'dQz')).toMatchObject({ ...same, status: 'quit', outcomes });
      expect(await text(`${game.path}/moves`)).toBe('dq');
      expect((await post(`${game.path}/undo`)).body).toMatchObject({ ...same, status: 'playing' });
    });

    test.each(['board?format=xsb', 'board?format=layout', 'moves?notation=lurd'])(
      'have no %s',
      async (view) => {
        const game = await start(WALLED_OFF, 'chaser');
        expect(await verdict(server.anonymous.get(`${game.path}/${view}`))).toBe('422 invalid-input');
      },
    );
  });
});
