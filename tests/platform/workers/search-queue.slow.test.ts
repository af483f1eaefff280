import { scratchSqlite } from '../../support/databases';
import { HALL, move, newGame } from '../../support/sample-course';
import { useServer } from '../../support/server';
import { eventually, expectUnavailable } from '../../support/waiting';

describe('a full search queue', () => {
  const server = useServer(scratchSqlite, { searchThreads: 1 });
  const CAPACITY = 17;
  const rows = Array.from({ length: 8 }, (_, row) => [
    `#${(row < 4 ? '  $ ' : ' .  ').repeat(8)}#`,
    `#${' '.repeat(32)}#`,
  ]);
  const xsb = ['#'.repeat(34), `#@${' '.repeat(31)}#`, ...rows.flat(), '#'.repeat(34)].join('\n');
  const endless = JSON.stringify({ xsb, optimize: 'moves', timeLimitMs: 60_000 });

  test('is a 503 while moves are answered, and empties when the callers hang up', async () => {
    const { anonymous, services, url } = server;
    const hangUp = new AbortController();
    const searches = Array.from({ length: CAPACITY }, () =>
      fetch(`${url}/v1/boxed-in/solve`, { method: 'POST', body: endless, signal: hangUp.signal }).catch(
        ({ name }) => name,
      ),
    );
    await eventually(() => expect(services.workers.search.load).toBe(CAPACITY));
    expectUnavailable(await anonymous.post('/v1/boxed-in/solve', HALL));
    await move(anonymous, await newGame(anonymous)).expect(200);
    expect((await anonymous.get('/metrics')).text).toContain(`gridref_worker_jobs ${CAPACITY}\n`);

    hangUp.abort();
    expect(new Set(await Promise.all(searches))).toEqual(new Set(['AbortError']));
    await eventually(() => expect(services.workers.search.load).toBe(0));
    expect((await anonymous.post('/v1/boxed-in/solve', HALL).expect(200)).body.keys).toBe('dddd');
  });
});
