// A class of 1,000 starts the example assignment within a minute of its upload, plays it and finishes.
// Each plays CHASER with one move in each request, as fast as it can, which is more than two cores can serve.
// Usage: npx tsx bench/class.ts
import { readFileSync } from 'node:fs';
import { setTimeout as sleep } from 'node:timers/promises';
import { initialiseRoom } from '../dist/games/boxed-in/rules/room';
import { Optimize } from '../dist/games/boxed-in/solver/solution';
import { solve } from '../dist/games/boxed-in/solver/solve';
import { nearestMove } from '../dist/games/chaser/player/naive-players';
import { viewOf } from '../dist/games/chaser/player/play-out';
import { dealChaser } from '../dist/games/chaser/rules/deal';
import { packagePath } from '../dist/platform/paths';
import { allOf, Connection, field } from './support/connection';
import { median, print, quantile, timed } from './support/figures';
import { enrol } from './support/load';
import { main } from './support/main';
import { STAFF_TOKEN, startGridref } from './support/servers';

const STUDENTS = 1_000;
const ARRIVAL_SECONDS = 55;

const times = { start: new Array<number>(), move: new Array<number>(), finish: new Array<number>() };
let slowedDown = 0;

/** Waits out a 429, as any client should. Every other error ends the benchmark. */
async function call(
  connection: Connection,
  log: number[],
  method: string,
  path: string,
  body?: string,
): Promise<string> {
  const sentAt = performance.now();
  const answer = await connection.send(method, path, body);
  if (answer.status === 429) {
    slowedDown++;
    await sleep(1_000);
    return call(connection, log, method, path, body);
  }
  if (answer.status >= 300) throw new Error(`${method} ${path}: ${answer.body}`);
  log.push(performance.now() - sentAt);
  return answer.body;
}

/** A whole solution for Boxed In, and one key at a time for CHASER. */
function nextKeys(game: string): string {
  const number = (name: string): number => Number(field(game, name));
  if (field(game, 'kind') === 'boxed-in') {
    const room = initialiseRoom(field(game, 'layout'), number('rows'), number('cols'));
    return solve(room, { optimize: Optimize.Moves, timeLimitMs: 5_000 }).keys ?? '';
  }
  const board = /"board":\["(.*?)"\]/.exec(game)?.[1].split('","') ?? [];
  return nearestMove(viewOf(dealChaser({ board }, { seed: 0 })));
}

async function runStudent(port: number, token: string, assignment: string): Promise<number> {
  const connection = await Connection.open(port, token);
  const attempt = await call(connection, times.start, 'POST', `/v1/assignments/${assignment}/attempts`);
  for (const id of allOf(attempt, 'gameId')) {
    let game = await call(connection, [], 'GET', `/v1/games/${id}`);
    while (field(game, 'status') === 'playing') {
      game = await call(
        connection,
        times.move,
        'POST',
        `/v1/games/${id}/moves`,
        `{"moves":"${nextKeys(game)}"}`,
      );
    }
  }
  const finished = await call(
    connection,
    times.finish,
    'POST',
    `/v1/attempts/${field(attempt, 'id')}/finish`,
  );
  connection.close();
  return Number(field(finished, 'score'));
}

main(async () => {
  const server = await startGridref();
  const setUp = await Connection.open(server.port, STAFF_TOKEN);
  const tokens = await enrol(setUp, STUDENTS);
  const document = readFileSync(packagePath('examples/assignment.yaml'), 'utf8');
  const assignment = field(await setUp.call('POST', '/v1/assignments', document), 'id');
  setUp.close();

  const startedAt = performance.now();
  const scores = await Promise.all(
    tokens.map(async (token, index) => {
      await sleep((1000 * ARRIVAL_SECONDS * index) / STUDENTS);
      return runStudent(server.port, token, assignment);
    }),
  );
  const seconds = Math.round((performance.now() - startedAt) / 1000);
  const staff = await Connection.open(server.port, STAFF_TOKEN);
  const exportMs = await timed(() => staff.call('GET', `/v1/assignments/${assignment}/grades?format=canvas`));

  console.log(
    `${scores.length} students finished in ${seconds} s, with a median score of ${median(scores)}.`,
  );
  console.log(
    `Rate-limited requests: ${slowedDown}. Peak memory: ${Math.round(server.megabytes('VmHWM'))} MB.\n`,
  );
  print(
    ['request', 'count', 'p50 ms', 'p99 ms'],
    Object.entries({ ...times, export: [exportMs] }).map(([name, all]) => [
      name,
      all.length,
      median(all),
      quantile(all, 0.99),
    ]),
  );
});
