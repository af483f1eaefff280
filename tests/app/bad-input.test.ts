import { sql } from '../../src/platform/db/database';
import { openDatabase } from '../../src/platform/db/open';
import { onEachDatabase } from '../support/databases';
import { CORRIDOR, getJson, HALL, newGame, newStudent, play, verdict } from '../support/play';
import { useServer } from '../support/server';

const MB = 1024 * 1024;
const BOXED_IN = '/v1/boxed-in/games';
const CHASER = '/v1/chaser/games';
const EVALUATE = '/v1/boxed-in/evaluate';
const nested = (open: string, close: string) => `${open.repeat(100_000)}1${close.repeat(100_000)}`;
const pacing = (keys: number) => 'da'.repeat(keys).slice(0, keys);

/** A route (a bare word is an action on a game), a body, and the field that is to blame. */
const BAD_FIELDS: [string, object | string, string][] = [
  ['moves', '[]', 'body'],
  ['moves', 'null', 'body'],
  ['moves', '"d"', 'body'],
  ['moves', { moves: 5 }, 'moves'],
  ['moves', { moves: null }, 'moves'],
  ['moves', { moves: ['d'] }, 'moves'],
  ['moves', { moves: ' ,' }, 'moves'],
  ['moves', { moves: 'ddx' }, 'moves'],
  ['moves', { moves: 'd', notation: 'KEYS' }, 'notation'],
  ['moves', { moves: 'd', notation: ['keys'] }, 'notation'],
  ['moves', { moves: 'd', notation: { toString: 1 } }, 'notation'],
  ['moves', '{"moves": "d", "__proto__": {}}', '__proto__'],
  ['moves', { moves: 'd', constructor: 1 }, 'constructor'],
  ['moves', `{"moves": ${nested('[', ']')}}`, 'moves'],
  ['moves', `{"moves": "d", "deep": ${nested('{"a":', '}')}}`, 'deep'],
  ['moves', { moves: '999999999999(999999999(r))', notation: 'lurd' }, 'moves'],
  ['moves', { moves: `${'2('.repeat(60)}r${')'.repeat(60)}`, notation: 'lurd' }, 'moves'],
  ['moves', { moves: '('.repeat(500_000), notation: 'lurd' }, 'moves'],
  ['undo', { steps: 0 }, 'steps'],
  ['undo', { steps: 1.5 }, 'steps'],
  ['undo', { steps: '1' }, 'steps'],
  ['undo', { steps: [1] }, 'steps'],
  ['undo', { steps: true }, 'steps'],
  ['undo', { steps: { toString: 1 } }, 'steps'],
  ['undo', `{"steps": ${nested('[', ']')}}`, 'steps'],
  ['undo', '{"steps": 1e999}', 'steps'],
  ['undo', 'null', 'body'],
  ['restart', { hard: true }, 'hard'],
  ['restart', '[]', 'body'],
  [BOXED_IN, {}, 'layout'],
  [BOXED_IN, { ...CORRIDOR, xsb: '@' }, 'xsb'],
  [BOXED_IN, { ...CORRIDOR, rows: 3 }, 'rows'],
  [BOXED_IN, { layout: '5', rows: 1 }, 'cols'],
  [BOXED_IN, { layout: 5, rows: 1, cols: 1 }, 'layout'],
  [BOXED_IN, { layout: '57', rows: 1, cols: 1 }, 'layout'],
  [BOXED_IN, { layout: '56', rows: 1, cols: 2 }, 'layout'],
  [BOXED_IN, { board: 'X' }, 'board'],
  [BOXED_IN, { board: [] }, 'board'],
  [BOXED_IN, { board: ['X', 1] }, 'board[1]'],
  [BOXED_IN, { board: ['#O*#'] }, 'board'],
  [BOXED_IN, { board: ['#@$.#'] }, 'board'],
  [BOXED_IN, { xsb: '@99999(99999(#|))' }, 'xsb'],
  [BOXED_IN, { level: 'starter' }, 'level'],
  [CHASER, { rows: 2, cols: 2, obstacles: 3, targets: 1 }, 'obstacles'],
  [CHASER, { rows: 3, cols: 3 }, 'obstacles'],
  [CHASER, { targets: 0 }, 'targets'],
  [CHASER, { energy: 1 }, 'energy'],
  [CHASER, { seed: -1 }, 'seed'],
  [CHASER, { seed: '42' }, 'seed'],
  [CHASER, { targetMovement: ['offsets'] }, 'targetMovement'],
  [CHASER, { board: ['PT'], rows: 1 }, 'rows'],
  [CHASER, { board: ['PT', '.'] }, 'board'],
  [CHASER, { board: ['P.'] }, 'board'],
  [CHASER, { board: ['PPT'] }, 'board'],
  [CHASER, { board: ['P T'] }, 'board'],
  [EVALUATE, { layout: '00', rows: 1, cols: 2, moves: 'd' }, 'layout'],
];

const grid = (glyphs: string, floor: string) => glyphs.padEnd(2_000, floor).match(/.{100}/g);

/** A route, the most that it allows, and a body of a given size. */
const LIMITS: [string, string, number, (size: number) => object][] = [
  ['rows of a layout', BOXED_IN, 256, (rows) => ({ layout: '5', rows, cols: 256 })],
  ['columns of a layout', BOXED_IN, 256, (cols) => ({ layout: '5', rows: 1, cols })],
  ['rows of a board', BOXED_IN, 256, (rows) => ({ board: ['X', ...Array(rows - 1).fill('#')] })],
  ['columns of a board', BOXED_IN, 256, (cols) => ({ board: ['X'.padEnd(cols)] })],
  ['rows of xsb', BOXED_IN, 256, (rows) => ({ xsb: `@${rows - 1}(|256#)` })],
  ['columns of xsb', BOXED_IN, 256, (cols) => ({ xsb: `@${cols - 1}#` })],
  ['rows of CHASER', CHASER, 256, (rows) => ({ rows })],
  ['columns of CHASER', CHASER, 256, (cols) => ({ cols })],
  ['columns of a CHASER board', CHASER, 256, (cols) => ({ board: ['PT'.padEnd(cols, '.')] })],
  ['targets', CHASER, 1_000, (targets) => ({ rows: 40, cols: 40, targets })],
  ['targets on a board', CHASER, 1_000, (targets) => ({ board: grid(`P${'T'.repeat(targets)}`, '.') })],
  ['obstacles', CHASER, 94, (obstacles) => ({ obstacles })],
  ['energy', CHASER, 1_000_000, (energy) => ({ energy })],
  ['as a seed', CHASER, 2 ** 53 - 1, (seed) => ({ seed })],
  ['keys', 'moves', 100_000, (keys) => ({ moves: `${'w'.repeat(keys)} ,` })],
  ['course keys', 'moves', 100_000, (keys) => ({ moves: 'w0'.repeat(keys), notation: 'course' })],
  ['expanded keys', 'moves', 100_000, (keys) => ({ moves: `2(25000(uu))${keys - 1e5}u`, notation: 'lurd' })],
  ['keys to evaluate', EVALUATE, 100_000, (keys) => ({ layout: '5', rows: 1, cols: 1, moves: pacing(keys) })],
  ['ms to solve', '/v1/boxed-in/solve', 60_000, (timeLimitMs) => ({ ...CORRIDOR, timeLimitMs })],
];

onEachDatabase('bad input', (newDatabase) => {
  const server = useServer(newDatabase);
  let api;
  let game;
  beforeAll(async () => {
    api = await newStudent(server);
    game = await newGame(api, HALL);
    await play(api, game, 'dd');
  });

  const send = (route: string, body) =>
    api.post(route.startsWith('/') ? route : `${game.path}/${route}`, body);

  /** Gives the problem, having checked that none of the caller's games changed. */
  async function refusal(request) {
    const before = (await api.get('/v1/games')).text;
    const { body } = await request;
    expect((await api.get('/v1/games')).text).toBe(before);
    return body;
  }

  test.each(['{', '{"moves": "d",}', "{'moves': 'd'}", 'moves=d', '{}{}', '['.repeat(500_000)])(
    'broken JSON %# is 400',
    async (body) => {
      expect(await refusal(send('moves', body))).toMatchObject({ status: 400, code: 'malformed-request' });
    },
  );

  test('a body that is not UTF-8 is 400', async () => {
    const request = send('moves', Buffer.from('{"moves": "d\xE9"}', 'latin1'));
    expect(await refusal(request)).toMatchObject({ status: 400, detail: expect.stringContaining('UTF-8') });
  });

  const badFields = BAD_FIELDS.map(([route, body, field]) => {
    const shown = (typeof body === 'string' ? body : JSON.stringify(body)).slice(0, 60);
    return { route, body, field, shown };
  });

  test.each(badFields)('$route with $shown blames $field', async ({ route, body, field }) => {
    expect(await refusal(send(route, body))).toMatchObject({ code: 'invalid-input', errors: [{ field }] });
  });

  test.each([
    ['board?turn=3', 'turn'],
    ['board?turn=-1', 'turn'],
    ['board?turn=1&turn=2', 'turn'],
    ['board?format=gif', 'format'],
    ['board?pad=yes', 'pad'],
    ['replay?from=2&to=1', 'to'],
    ['history?limit=0', 'limit'],
    ['history?limit=1001', 'limit'],
    ['history?cursor=first', 'cursor'],
  ])('%s blames %s', async (view, field) => {
    expect((await api.get(`${game.path}/${view}`).expect(422)).body.errors).toMatchObject([{ field }]);
  });

  test('a problem stays under 4 KB, however much is wrong', async () => {
    const fields = Array.from({ length: 2_000 }, (_, index) => [`${index}${'\u0001é'.repeat(50)}`, 1]);
    const { text } = await send(CHASER, Object.fromEntries(fields)).expect(422);
    expect(Buffer.byteLength(text)).toBeLessThanOrEqual(4_096);
  });

  test.each(LIMITS)('the limit on %s at %s is %d', async (_name, route, most, bodyOf) => {
    expect(await refusal(send(route, bodyOf(most + 1)))).toMatchObject({ code: 'invalid-input' });
    expect(await verdict(send(route, bodyOf(most)))).toMatch(/^20[01]$/);
  });

  test('a JSON body may have 1 MB, declared or not', async () => {
    const body = (bytes: number) => '{"moves": "w"}'.padEnd(bytes);
    expect(await refusal(send('moves', body(MB + 1)))).toMatchObject({ status: 413, code: 'too-large' });
    const chunked = send('moves', undefined);
    chunked.write(body(MB + 1));
    expect(await verdict(chunked)).toBe('413 too-large');
    await send('moves', body(MB)).expect(200);
  });

  test('in CHASER, keys × targets may be 1,000,000', async () => {
    const { path } = await newGame(api, { rows: 40, cols: 40, targets: 1_000, energy: 2, seed: 1 }, 'chaser');
    const move = (keys: number) => api.post(`${path}/moves`, { moves: 'a'.repeat(keys) });
    expect(await refusal(move(1_001))).toMatchObject({ code: 'invalid-input', errors: [{ field: 'moves' }] });
    await move(1_000).expect(200);
  });

  test('a game takes 1,000,000 keys, blocked ones included', async () => {
    const long = await newGame(api, HALL);
    await play(api, long, pacing(99_999));
    for (let sent = 1; sent < 10; sent++) await play(api, long, 'w'.repeat(100_000));
    const move = (moves: string) => api.post(`${long.path}/moves`, { moves });
    expect((await refusal(move('dd'))).detail).toContain('at most 1,000,000 keys');
    expect((await move('d').expect(200)).body.turn).toBe(100_000);
    await move('z').expect(422);
  });

  test('a game takes 1,000,000 requests', async () => {
    const { id, path } = await newGame(api, HALL);
    const database = await openDatabase(server.database);
    await database.commit([sql`UPDATE games SET version = 999999 WHERE id = ${id}`]);
    await database.close();
    await api.post(`${path}/restart`).expect(200);
    expect((await refusal(api.post(`${path}/restart`))).detail).toContain('at most 1,000,000 requests');
    expect((await getJson(api, path)).version).toBe(1_000_000);
  });
});
