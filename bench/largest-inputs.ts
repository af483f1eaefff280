// What each operation outside the course costs at its largest input, what its caller is charged, and how long it
// holds the thread. Usage: npx tsx bench/largest-inputs.ts
import { readFileSync, writeFileSync } from 'node:fs';
import { setTimeout as sleep } from 'node:timers/promises';
import { packagePath } from '../dist/platform/paths';
import { Caller } from './support/caller';
import { field } from './support/connection';
import { print } from './support/figures';
import { LARGEST_FIELD, LARGEST_ROOM, LONGEST_CHASE, LONGEST_WALK, UNKNOWN_FIELDS } from './support/largest';
import { ROOM } from './support/load';
import { main } from './support/main';
import { scratchPath, STAFF_TOKEN, startGridref } from './support/servers';

const MB = 1024 * 1024;
const LARGEST_XSB = [
  '#'.repeat(256),
  '#@$.'.padEnd(255) + '#',
  ...Array<string>(253).fill('#'.padEnd(255) + '#'),
  '#'.repeat(256),
].join('\n');

/** JSON of nearly 1 MB, which is a list of one item over and over. */
function filled(name: string, item: string): string {
  return `{"${name}":[${Array<string>(Math.floor((MB - 100) / (item.length + 1)))
    .fill(item)
    .join()}]}`;
}

main(async () => {
  const turnsFile = scratchPath();
  const meter = `--require ${JSON.stringify(packagePath('bench/support/turn-meter.js'))}`;
  const server = await startGridref(scratchPath(), {
    GRIDREF_RATE_LIMIT: '0',
    NODE_OPTIONS: meter,
    TURNS_FILE: turnsFile,
  });
  const staff = new Caller(server.port, '127.0.0.1', STAFF_TOKEN);
  const chargedMs = async (): Promise<number> => {
    const metrics = await (await fetch(`http://127.0.0.1:${server.port}/metrics`)).text();
    return 1000 * Number(/^gridref_charged_seconds (.*)/m.exec(metrics)?.[1]);
  };

  const rows: (string | number)[][] = [];
  const measure = async (
    name: string,
    method: string,
    path: string,
    body?: string | object,
  ): Promise<string> => {
    const text = typeof body === 'object' ? JSON.stringify(body) : body;
    // Reading the metrics is charged too, so that is measured and taken off.
    const [earlier, charged] = [await chargedMs(), await chargedMs()];
    writeFileSync(turnsFile, '');
    const cpuMs = server.cpuMs();
    const answer = await staff.send(method, `/v1/${path}`, text);
    await sleep(10);
    const cost = server.cpuMs() - cpuMs;
    const longestTurn = Math.max(...readFileSync(turnsFile, 'utf8').split('\n').map(Number));
    rows.push([name, answer.status, cost, (await chargedMs()) - charged - (charged - earlier), longestTurn]);
    return answer.body;
  };
  const create = async (name: string, kind: string, settings: object): Promise<string> =>
    `games/${field(await measure(`create ${name}`, 'POST', `${kind}/games`, settings), 'id')}`;

  const games = [
    ['8 × 8', await create('8 × 8', 'boxed-in', ROOM), LONGEST_WALK],
    ['256 × 256', await create('256 × 256', 'boxed-in', LARGEST_ROOM), LONGEST_WALK],
    ['1,000 targets', await create('1,000 targets', 'chaser', LARGEST_FIELD), LONGEST_CHASE],
  ];
  for (const [name, game, moves] of games) {
    for (let batch = 0; batch < 8; batch++) {
      await staff.call('POST', `/v1/${game}/moves`, JSON.stringify({ moves }));
    }
    await measure(`${name}: moves`, 'POST', `${game}/moves`, { moves });
    await measure(`${name}: undo keys`, 'POST', `${game}/moves`, { moves: 'z'.repeat(moves.length) });
    await measure(`${name}: redo`, 'POST', `${game}/redo`, { steps: moves.length - 1 });
    const views = [
      '',
      '?scene=true',
      '/scene?turn=350',
      '/moves',
      '/history?limit=1000',
      '/hint?timeLimitMs=500',
    ];
    views.push('/board?turn=350', '/board?format=svg', '/board?format=png', '/replay?to=50');
    if (moves === LONGEST_WALK) {
      views.push('/moves?notation=course', '/moves?notation=lurd', '/board?format=xsb', '/replay?to=10000');
    }
    for (const view of views) await measure(`${name}: GET ${view}`, 'GET', game + view);
    await measure(`${name}: delete`, 'DELETE', game);
  }
  const small = await create('256 × 256 from XSB', 'boxed-in', { xsb: LARGEST_XSB });
  await measure('moves, run-length', 'POST', `${small}/moves`, { moves: '50000(dU)', notation: 'lurd' });
  await measure('moves, 1 MB of spaces', 'POST', `${small}/moves`, { moves: 'd'.padEnd(MB - 100) });
  await create('a crowded field', 'chaser', { ...LARGEST_FIELD, obstacles: 64_000 });
  for (let count = 0; count < 64; count++) {
    await staff.call('POST', '/v1/boxed-in/games', JSON.stringify(LARGEST_ROOM));
  }
  await measure('list large games', 'GET', 'games?limit=1000');

  await measure('MakeBox', 'GET', 'boxed-in/box?width=256&height=256');
  await measure('evaluate', 'POST', 'boxed-in/evaluate', { ...LARGEST_ROOM, moves: LONGEST_WALK });
  await measure('deal cases', 'GET', 'boxed-in/cases');
  await measure('solve', 'POST', 'boxed-in/solve', { xsb: LARGEST_XSB, timeLimitMs: 500 });
  const answers = Array.from({ length: 5_000 }, (_, index) => ({ id: String(index), text: '#'.repeat(150) }));
  await measure('check Boxed In', 'POST', 'boxed-in/check', { answers });
  const runs = Array<object>(500).fill({ transcript: '. . P T\n'.repeat(200), keys: 'wasd' });
  await measure('check CHASER', 'POST', 'chaser/check', { runs });

  const collections = [
    ['many', Array<string>(50_000).fill('#####\n#@$.#\n#####').join('\n\n')],
    ['large', Array<string>(250).fill(LARGEST_XSB).join('\n\n')],
    ['faulty', Array<string>(49_999).fill('#####\n#@$$#\n#####').join('\n\n') + '\n\n#####\n#@$.#\n#####'],
  ];
  for (const [id, file] of collections) {
    await measure(`${id} levels: upload`, 'POST', `collections?id=${id}`, file);
    for (const view of [
      '',
      '/levels?limit=1000',
      '/levels?limit=1000&scene=true',
      '/levels/1?scene=true',
      '/export?format=json',
    ]) {
      await measure(`${id} levels: GET ${view}`, 'GET', `collections/${id}${view}`);
    }
    await measure(`${id} levels: delete`, 'DELETE', `collections/${id}`);
  }

  await measure('90,000 unknown fields', 'POST', 'chaser/games', UNKNOWN_FIELDS);
  for (const item of ['0', '[]', '{}', '"a"']) {
    await measure(`a board of ${item}`, 'POST', 'chaser/games', filled('board', item));
  }
  await measure('sections of 0', 'POST', 'staff', filled('sections', '0'));
  await measure('parts of 0', 'POST', 'boxed-in/check', filled('parts', '0'));
  await measure('brackets 500,000 deep', 'POST', 'chaser/games', '['.repeat(500_000) + ']'.repeat(500_000));
  await measure('5,000 faulty answers', 'POST', 'boxed-in/check', {
    answers: Array<object>(5_000).fill({ a: 1, b: 2 }),
  });
  print(['operation', 'status', 'CPU ms', 'charged ms', 'longest turn, CPU ms'], rows);
  console.log(`Peak memory: ${Math.round(server.megabytes('VmHWM'))} MB.`);
});
