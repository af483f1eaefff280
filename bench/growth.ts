// Whether a move costs more in a long game or a large database, and what a batch of 100,000 keys takes.
// It sends one request at a time, and gives the median of 3,000 moves or undos, and of 5 batches.
// Usage: npx tsx bench/growth.ts
import { randomInt } from 'node:crypto';
import '../dist/games';
import { BoxedIn } from '../dist/games/boxed-in/rules/position';
import { openDatabase } from '../dist/platform/db/open';
import { insertGame } from '../dist/play/game-rows';
import { StoredGame } from '../dist/play/stored-game';
import { Connection, field } from './support/connection';
import { median, print, timed } from './support/figures';
import { GAMES, ROOM } from './support/load';
import { main } from './support/main';
import { scratchPath, startGridref } from './support/servers';

const MANY_GAMES = 1_000_000;
const LONG_TURNS = 100_000;
const SAMPLES = 3_000;
/** These bursts are the very thing that the limits would slow down. */
const UNLIMITED = { GRIDREF_RATE_LIMIT: '0' };

const keys = (text: string): string => JSON.stringify({ moves: text });

/** Stores games straight through the store, as a million requests would take minutes. */
async function fill(file: string, count: number): Promise<string[]> {
  const db = await openDatabase(file);
  const start = BoxedIn.fromRoom(ROOM);
  const ids: string[] = [];
  while (ids.length < count) {
    const games = Array.from({ length: Math.min(50_000, count - ids.length) }, () =>
      StoredGame.deal(start, null),
    );
    await db.commit(games.map((game) => insertGame(game.toRecord())));
    for (const { origin } of games) ids.push(origin.id);
  }
  await db.close();
  return ids;
}

async function connectTo(games: number): Promise<{ connection: Connection; ids: string[] }> {
  const file = scratchPath();
  const ids = await fill(file, games);
  return { connection: await Connection.open((await startGridref(file, UNLIMITED)).port), ids };
}

async function compareCosts(): Promise<void> {
  const many = await connectTo(MANY_GAMES);
  const [small, long] = [await connectTo(GAMES), await connectTo(1)];
  await long.connection.call('POST', `/v1/games/${long.ids[0]}/moves`, keys('da'.repeat(LONG_TURNS / 2)));
  // The long game walks on through several checkpoints, so that an undo is timed at every distance from one.
  const cases = [
    { name: `new games, among ${GAMES}`, ...small, walks: false },
    { name: `turn ${LONG_TURNS}`, ...long, walks: true },
    { name: `among ${MANY_GAMES} games`, ...many, walks: false },
  ].map((each) => ({ ...each, moves: new Array<number>(), undos: new Array<number>() }));

  for (let sample = 0; sample < SAMPLES; sample++) {
    for (const { connection, ids, walks, moves, undos } of cases) {
      const game = `/v1/games/${ids[randomInt(ids.length)]}`;
      const key = keys(walks && sample % 2 ? 'a' : 'd');
      moves.push(await timed(() => connection.call('POST', `${game}/moves`, key)));
      undos.push(await timed(() => connection.call('POST', `${game}/undo`)));
      // Every case makes the same number of requests, so that each server is as warm as the others.
      await connection.call('POST', `${game}/${walks ? 'redo' : 'restart'}`);
    }
  }
  const [base] = cases;
  print(
    ['one request at a time, medians', 'move ms', '÷ new', 'undo ms', '÷ new'],
    cases.map(({ name, moves, undos }) => [
      name,
      ...[median(moves), median(moves) / median(base.moves)],
      ...[median(undos), median(undos) / median(base.undos)],
    ]),
  );
}

async function timeBatches(): Promise<void> {
  const connection = await Connection.open((await startGridref(scratchPath(), UNLIMITED)).port);
  const hall = { rows: 256, cols: 256, layout: '53'.padEnd(256 * 256, '0') };
  // The targets are walled off, so that the game lasts.
  const pen = ['P.#.......', '..#TTTTT..', '..#.TTTTT.', '..#.......'];
  const batches: [string, string, object, string][] = [
    ['Boxed In, 8 × 8, walking', 'boxed-in', ROOM, 'da'.repeat(50_000)],
    [
      'Boxed In, 256 × 256, pushing and undoing',
      'boxed-in',
      hall,
      ('d'.repeat(250) + 'z'.repeat(250)).repeat(200),
    ],
    ['CHASER, 10 targets', 'chaser', { board: pen, energy: 1_000_000 }, 'da'.repeat(50_000)],
  ];
  const rows: [string, number, number][] = [];
  for (const [name, kind, settings, moves] of batches) {
    const times: number[] = [];
    while (times.length < 5) {
      const id = field(await connection.call('POST', `/v1/${kind}/games`, JSON.stringify(settings)), 'id');
      times.push(await timed(() => connection.call('POST', `/v1/games/${id}/moves`, keys(moves))));
    }
    rows.push([name, times[0], median(times)]);
  }
  print(['one request of 100,000 keys', 'first ms', 'median ms'], rows);
}

main(async () => {
  await timeBatches();
  await compareCosts();
});
