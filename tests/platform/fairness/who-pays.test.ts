import { sql } from '../../../src/platform/db/database';
import { currentAccount } from '../../../src/platform/fairness/scheduler';
import { start, useClock, useCourse } from '../../support/course';
import { scratchSqlite } from '../../support/databases';

const clock = useClock();
const course = useCourse(scratchSqlite);
afterEach(() => jest.restoreAllMocks());

/** Gathers who pays for each call of a method from here on. */
function payersOf(object: object, method: string, isWanted?: (...args) => boolean) {
  const payers = new Set();
  const original = object[method].bind(object);
  jest.spyOn(object, method).mockImplementation((...args) => {
    if (isWanted?.(...args) ?? true) payers.add(currentAccount() ? 'caller' : 'server');
    return original(...args);
  });
  return payers;
}

test('a student who reads the leaderboard does not pay for scoring and grading the class', async () => {
  const [reader, other] = [await course.enrol(), await course.enrol()];
  const id = await course.set({ leaderboard: true, timeLimitSeconds: 60 });
  await start(other, id);
  clock.advance(61);
  const { attempts } = course.services.store;
  const payers = [payersOf(attempts, 'score'), payersOf(attempts, 'counted')];
  expect((await reader.get(`/v1/assignments/${id}/leaderboard`).expect(200)).body.items).toHaveLength(1);
  expect(payers).toEqual([new Set(['server']), new Set(['server'])]);
});

test("a student who starts an attempt does not pay for clearing a replaced assignment's practice", async () => {
  const [student, other, id] = [await course.enrol(), await course.enrol(), await course.set()];
  await start(other, id, { practice: true });
  const { db } = course.services;
  await db.commit([sql`UPDATE assignments SET clearing = 1 WHERE id = ${id}`]);
  const payers = payersOf(db, 'commit', ([{ parts }]) => parts[0].startsWith('DELETE'));
  await start(student, id);
  expect(payers).toEqual(new Set(['server']));
});

test('staff pay for all of a change that has an idempotency key', async () => {
  const payers = payersOf(course.services.db, 'commit');
  await course.staff.post('/v1/staff', { name: 'Sample' }).set('Idempotency-Key', 'k').expect(201);
  expect(payers).toEqual(new Set(['caller']));
});
