// What a polite graded client sees beside each costly caller, and beside all of them together.
// The client, in a course of 10,000, makes about 40 moves a second, and none may be refused. The costly caller is at
// the same address, and ignores Retry-After for eight seconds. Together, each has its own address.
// A wait is the CPU time that the request thread uses between a move and its answer.
// Usage: npx tsx bench/fairness.ts [WORD]   With a word, only the rows that hold it are run.
import { fork } from 'node:child_process';
import { once } from 'node:events';
import { copyFileSync, statSync } from 'node:fs';
import { setTimeout as sleep } from 'node:timers/promises';
import { Caller } from './support/caller';
import { allOf, Connection } from './support/connection';
import { COSTLY_CALLERS } from './support/costly-callers';
import { fillLargeCourse } from './support/course';
import { print, quantile, timed } from './support/figures';
import { type BenchGame, startGradedGames } from './support/load';
import { main } from './support/main';
import { scratchPath, STAFF_TOKEN, startGridref } from './support/servers';

const NAMES = Object.keys(COSTLY_CALLERS);
const POLITE_PAUSE_MS = 20;
/** Few enough games that the quota can be filled in the time. Every other setting is the default. */
const SETTINGS = { GRIDREF_GAMES_IN_ALL: '2000' };

interface Plan {
  readonly port: number;
  readonly names: readonly string[];
  readonly tokens: readonly string[];
  readonly staffToken: string;
}

/** Each has its own token and address, so that together they are as many callers. The first shares the polite one's. */
async function runCallers({ port, names, tokens, staffToken }: Plan): Promise<string[]> {
  const runs = [];
  for (const [index, name] of names.entries()) {
    const caller = (token?: string): Caller => new Caller(port, `127.0.0.${1 + index}`, token);
    const [student, classmate] = tokens.slice(2 * index).map(caller);
    runs.push(
      await COSTLY_CALLERS[name]({ anonymous: caller(), student, classmate, staff: caller(staffToken) }),
    );
  }
  return Promise.all(runs.map((run) => run()));
}

/** The callers run in another process, so that their work does not delay the polite client's reading of its answers. */
async function inChild(plan: Plan): Promise<string[]> {
  const child = fork(__filename, ['--callers']);
  let outcomes: string[] | undefined;
  child.on('message', (message: string[]) => (outcomes = message)).send(plan);
  await once(child, 'exit');
  if (!outcomes) throw new Error('The costly callers failed.');
  return outcomes;
}

async function measure(
  names: readonly string[],
  course: string,
  tokens: readonly string[],
  game: BenchGame,
): Promise<(string | number)[]> {
  const db = scratchPath();
  copyFileSync(course, db);
  const server = await startGridref(db, SETTINGS);
  const connection = await Connection.open(server.port);
  await game.move(connection);

  const state = { refused: 0, isOver: false };
  const outcomes = inChild({ port: server.port, names, tokens, staffToken: STAFF_TOKEN }).finally(
    () => (state.isOver = true),
  );
  const waits = { clock: new Array<number>(), cpu: new Array<number>() };
  while (!state.isOver) {
    const before = server.cpuMs();
    waits.clock.push(await timed(() => game.move(connection).catch(() => state.refused++)));
    waits.cpu.push(server.cpuMs() - before);
    await sleep(POLITE_PAUSE_MS);
  }
  const peak = server.megabytes('VmHWM');
  connection.close();
  await server.stop();
  const grown = (statSync(db).size - statSync(course).size) / 2 ** 20;
  const [outcome] = await outcomes;
  const figures = [
    waits.cpu.length,
    state.refused,
    quantile(waits.clock, 0.99),
    Math.max(...waits.cpu),
    peak,
    grown,
  ];
  return names.length > 1 ? ['all together', ...figures, ''] : [names[0], ...figures, outcome];
}

async function benchmark(): Promise<void> {
  const course = scratchPath();
  const server = await startGridref(course);
  const tokens = allOf(await fillLargeCourse(server, course), 'token');
  const [game] = await startGradedGames(server.port, tokens.splice(0, 1));
  await server.stop();

  const word = process.argv.at(2) ?? '';
  const groups = NAMES.filter((name) => name.includes(word)).map((name) => [name]);
  if ('all together'.includes(word)) groups.push(NAMES);
  const rows = [];
  for (const names of groups) {
    rows.push(await measure(names, course, tokens.slice(0, 2 * names.length), game));
  }
  print(
    [
      'one caller',
      'polite moves',
      'refused',
      'p99 ms',
      'longest wait, CPU ms',
      'peak MB',
      'disk MB',
      'the caller got',
    ],
    rows,
  );
}

if (process.argv.includes('--callers')) {
  process.once('message', (plan: Plan) => {
    void runCallers(plan).then((outcomes) => process.send?.(outcomes, () => process.exit(0)));
  });
} else {
  main(benchmark);
}
