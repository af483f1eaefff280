// Times the requests of an attempt at a task that picks 3 levels, out of few and out of many.
// It makes 200 attempts at each of the two tasks in turn, and compares the medians.
// Usage: npx tsx bench/levels-task.ts
import { Connection, field } from './support/connection';
import { median, print, timed } from './support/figures';
import { main } from './support/main';
import { STAFF_TOKEN, startGridref } from './support/servers';

const POOLS = [3, 5_000];
const ROUNDS = 200;
const REQUESTS = ['read the assignment', 'start', 'move', 'read the attempt', 'finish'];
const WALL = '#'.repeat(20);
const ROOM = [WALL, `#@ $.${' '.repeat(14)}#`, ...Array<string>(10).fill(`#${' '.repeat(18)}#`), WALL].join(
  '\n',
);

main(async () => {
  const server = await startGridref();
  const staff = await Connection.open(server.port, STAFF_TOKEN);
  await staff.call(
    'POST',
    '/v1/collections?id=pool',
    Array<string>(Math.max(...POOLS))
      .fill(ROOM)
      .join('\n\n'),
  );
  for (const pool of POOLS) {
    const task = { id: 'set', type: 'solve', points: 1, levels: `pool/1-${pool}`, pick: 3, maxKeys: 100 };
    await staff.call('POST', '/v1/assignments', JSON.stringify({ id: `of${pool}`, tasks: [task] }));
  }

  const times = POOLS.map(() => REQUESTS.map(() => new Array<number>()));
  for (let round = 0; round < ROUNDS; round++) {
    for (const [place, pool] of POOLS.entries()) {
      let attempt = '';
      const steps = [
        () => staff.call('GET', `/v1/assignments/of${pool}`),
        async () =>
          (attempt = await staff.call('POST', `/v1/assignments/of${pool}/attempts`, '{"practice":true}')),
        () => staff.call('POST', `/v1/games/${field(attempt, 'gameId')}/moves`, '{"moves":"d"}'),
        () => staff.call('GET', `/v1/attempts/${field(attempt, 'id')}`),
        () => staff.call('POST', `/v1/attempts/${field(attempt, 'id')}/finish`),
      ];
      for (const [index, step] of steps.entries()) times[place][index].push(await timed(step));
    }
  }
  print(
    ['request', ...POOLS.map((pool) => `of ${pool}, p50 ms`), 'ratio'],
    REQUESTS.map((name, index) => {
      const [few, many] = times.map((each) => median(each[index]));
      return [name, few, many, many / few];
    }),
  );
});
