import { setTimeout as sleep } from 'node:timers/promises';
import { start, useClock, useCourse } from '../../support/course';
import { onEachDatabase } from '../../support/databases';
import { seededRandom } from '../../support/random';
import { useServer } from '../../support/server';
import { tally, times } from '../../support/waiting';
import { expectChainedAudit } from '../grades/audit-chain';

const ROUNDS = Number(process.env.GRIDREF_RACE_ROUNDS ?? 4);
const TIMEOUT_MS = 120_000 + 1_000 * ROUNDS;

/** Holds a server's commits until `release`, so that two servers can be made to commit at the same moment. */
function holdCommits({ services: { db } }) {
  const commit = db.commit.bind(db);
  let arrive: () => void, open: () => void;
  const reached = new Promise<void>((resolve) => (arrive = resolve));
  const opened = new Promise<void>((resolve) => (open = resolve));
  const spy = jest.spyOn(db, 'commit').mockImplementation((statements) => {
    arrive();
    return opened.then(() => commit(statements));
  });
  const release = async (delayMs: number) => {
    if (delayMs > 0) await sleep(delayMs);
    spy.mockRestore();
    open();
  };
  return { reached, release };
}

onEachDatabase('two servers on one database', (newDatabase) => {
  const clock = useClock();
  const course = useCourse(newDatabase);
  const other = useServer(async () => course.database);
  const random = seededRandom(1);
  let student;
  beforeAll(async () => {
    student = await course.enrol();
    await student.get('/v1/assignments').expect(200);
  });

  describe.each([
    ['an extension', 'put', (id) => `${id}/extensions/${student.id}`, () => ({ closesAt: clock.in(300) })],
    ['a later closing time', 'patch', (id) => id, () => ({ closesAt: clock.in(300) })],
  ])('%s that arrives before the deadline', (_name, method, pathOf, bodyOf) => {
    /** The other server closes the attempt meanwhile. `commit` decides when each of them may commit. */
    async function race(commit) {
      const id = await course.set({ closesAt: clock.in(60) });
      const attempt = await start(student, id);
      const [change, closing] = [holdCommits(course), holdCommits(other)];
      const changed = course.staff[method](`/v1/assignments/${pathOf(id)}`, bodyOf()).then(
        (answer) => answer,
      );
      await change.reached;
      clock.advance(60);
      const closed = other.services.scorer.isOpen(attempt.id);
      await closing.reached;
      await commit({ ...change, done: changed }, { ...closing, done: closed });
      const [{ status, body }] = await Promise.all([changed, closed]);
      const now = (await student.get(`/v1/attempts/${attempt.id}`).expect(200)).body;
      const terms = (await student.get(`/v1/assignments/${id}`).expect(200)).body;
      if (now.status === 'open') await student.post(`/v1/attempts/${attempt.id}/finish`).expect(200);
      return `${body.code ?? status}: the attempt is ${now.status}, and the assignment ${terms.status}`;
    }
    const TOOK_EFFECT = '200: the attempt is open, and the assignment open';
    const REFUSED = 'attempt-closed: the attempt is finished, and the assignment closed';
    const inTurn = async (first, second) => {
      await first.release(0);
      await first.done;
      await second.release(0);
    };

    test('takes effect if it is stored first, and is refused if the attempt is closed first', async () => {
      expect(await race(inTurn)).toBe(TOOK_EFFECT);
      expect(await race((change, closing) => inTurn(closing, change))).toBe(REFUSED);
    });

    test(
      'does one or the other when both are stored together',
      async () => {
        for (let round = 0; round < ROUNDS; round++) {
          const outcome = await race((...both) =>
            Promise.all(both.map((one) => one.release(random.between(0, 3)))),
          );
          expect([TOOK_EFFECT, REFUSED]).toContain(outcome);
        }
      },
      TIMEOUT_MS,
    );
  });

  test.each([
    ['overrides', 'put', (id) => `${id}/overrides/${student.id}`, 'reason', { score: 1 }],
    ['extensions', 'put', (id) => `${id}/extensions/${student.id}`, 'reason', { extraAttempts: 1 }],
    ['changes to an assignment', 'patch', (id) => id, 'title', {}],
  ])(
    '%s that race are each audited from the one before, and only one is taken for each If-Match',
    async (_name, method, pathOf, field, rest) => {
      const subject = `assignments/${pathOf(await course.set())}`;
      let sent = 0;
      const send = (index: number) =>
        (index % 2 ? other : course).staff[method](`/v1/${subject}`, { ...rest, [field]: `Text ${++sent}` });
      let last;
      for (let round = 0; round < ROUNDS; round++) {
        if (method === 'put' && round % 2) await other.staff.delete(`/v1/${subject}`).expect(204);
        expect(tally(await times(3, send))).toEqual({ 200: 3 });
        const { etag } = (await send(0).expect(200)).headers;
        const answers = await times(2, (index) => send(index).set('If-Match', etag));
        expect(tally(answers)).toEqual({ 200: 1, 412: 1 });
        last = answers.find(({ ok }) => ok).body[field];
      }
      expect((await expectChainedAudit(course)).get(subject)[field]).toBe(last);
    },
    TIMEOUT_MS,
  );
});
