// What a polite client sees while others on the same address flood, search or import.
// Usage: npx tsx bench/fairness.ts [LEVELS_FOLDER]
import { readFileSync } from 'node:fs';
import path from 'node:path';
import { setTimeout as sleep } from 'node:timers/promises';
import { readCollection } from '../dist/games/boxed-in/levels/read';
import { Connection } from './support/connection';
import { median, print, quantile, timed } from './support/figures';
import { CONNECTIONS, BenchGame } from './support/load';
import { main } from './support/main';
import { scratchPath, STAFF_TOKEN, startGridref } from './support/servers';

const LEVELS = process.argv.at(2) ?? process.env.GRIDREF_TEST_LEVELS ?? '../shared/levels';
const SECONDS = 5;
const POLITE_PAUSE_MS = 20;

type Row = (string | number)[];

/** Moves 50 times a second for as long as `disturbance` runs, which says what became of it. */
async function during(name: string, port: number, disturbance: () => Promise<string>): Promise<Row> {
  const connection = await Connection.open(port);
  const game = await BenchGame.create(connection);
  const latencies: number[] = [];
  const state = { refused: 0, isOver: false };
  const outcome = disturbance().finally(() => (state.isOver = true));
  while (!state.isOver) {
    latencies.push(await timed(() => game.move(connection).catch(() => state.refused++)));
    await sleep(POLITE_PAUSE_MS);
  }
  return [name, latencies.length, state.refused, median(latencies), quantile(latencies, 0.99), await outcome];
}

/** Sends one request over and over from many connections, and counts the answers by status. */
async function flood(port: number, route: string, body: string, pauseMs = 0): Promise<string> {
  const until = performance.now() + 1000 * SECONDS;
  const counts = new Map<number, number>();
  const loop = async (): Promise<void> => {
    const connection = await Connection.open(port);
    while (performance.now() < until) {
      // A search that is still queued at the end is abandoned.
      const answer = connection.send('POST', route, body);
      const { status } = await (pauseMs
        ? Promise.race([answer, sleep(until - performance.now(), { status: 0 })])
        : answer);
      if (status > 0) counts.set(status, (counts.get(status) ?? 0) + 1);
      if (pauseMs) await sleep(pauseMs);
    }
    connection.close();
  };
  await Promise.all(Array.from({ length: CONNECTIONS }, loop));
  return [...counts].map(([status, count]) => `${count} × ${status}`).join(', ');
}

async function importing(port: number, text: string): Promise<string> {
  const staff = await Connection.open(port, STAFF_TOKEN);
  const times: number[] = [];
  while (times.length < 5) times.push(await timed(() => staff.call('POST', '/v1/collections', text)));
  return `first ${Math.round(times[0])} ms, median ${Math.round(median(times))} ms`;
}

main(async () => {
  const boxoban = readFileSync(path.join(LEVELS, 'boxoban-medium-valid-000.txt'), 'utf8');
  const hardest = readCollection(readFileSync(path.join(LEVELS, 'xsokoban90.xsb'))).levels[49].room;
  const search = JSON.stringify({ ...hardest, optimize: 'moves' });
  const { port } = await startGridref();
  const flooded = await BenchGame.create(await Connection.open(port));
  const rows = [
    await during('nothing', port, () => sleep(1000 * SECONDS, '')),
    await during('a flood of moves', port, () => flood(port, `${flooded.path}/moves`, '{"moves":"dz"}')),
    await during('1,000 levels imported', port, () => importing(port, boxoban)),
    await during('10,000 levels imported', port, () => importing(port, boxoban.repeat(10))),
  ];
  // Without rate limits, so that nothing stops the queue from filling.
  const open = await startGridref(scratchPath(), { GRIDREF_RATE_LIMIT: '0' });
  rows.push(
    await during('a full solver pool', open.port, () => flood(open.port, '/v1/boxed-in/solve', search, 100)),
  );
  print(['meanwhile', 'polite moves', 'refused', 'p50 ms', 'p99 ms', 'the others got'], rows);
});
