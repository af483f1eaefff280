import { readTask } from '../../../../src/course/assignments/task';
import { gameDefinition, taskDefinition } from '../../../../src/games';
import { routePage } from '../../../../src/play/drills/service';
import { DRILLS } from '../../../support/course';

const task = readTask(DRILLS, 0);

function dealFrom(first: number) {
  let seed = 7 * first;
  return taskDefinition(task).deal(task, () => ({ seed: seed++ }));
}

const attempts = Array.from({ length: 300 }, (_, index) => dealFrom(index));
const scriptsOf = (name: string) =>
  attempts.map((deals) => deals.find(({ drill }) => drill.name === name).drill);

test('a route has 20 to 40 keys, none following itself or blocked, and only its last one wins', () => {
  const lengths = new Set<number>();
  for (const { kind, deal, drill } of attempts.flat()) {
    lengths.add(drill.route.length);
    expect(drill.route.join('')).not.toMatch(/(.)\1/);
    let position = gameDefinition(kind).load(deal);
    const steps = drill.route.map((key) => {
      const step = position.step(key);
      position = step.position;
      return `${step.outcome} ${position.status}`;
    });
    expect(steps.join()).toMatch(/^(moved playing,)+pushed won$/);
  }
  expect([Math.min(...lengths), Math.max(...lengths)]).toEqual([20, 40]);
});

test('the seeds alone decide a deal', () => {
  expect(dealFrom(0)).toEqual(attempts[0]);
  expect(new Set(attempts.flat().map(({ drill }) => drill.route.join())).size).toBe(7 * attempts.length);
});

test.each([
  ['unavailable', 3],
  ['rate-limited', 1],
  ['lost-answer', 2],
  ['conflict', 1],
])('%s has its %i faults inside the route, at turns that vary', (name, count) => {
  for (const { route, faults } of scriptsOf(name)) {
    const turns = faults.map(({ afterKeys }) => afterKeys);
    expect(turns).toHaveLength(count);
    expect(turns).toEqual(turns.toSorted((a, b) => a - b));
    expect(turns[0]).toBeGreaterThan(0);
    expect(turns.at(-1)).toBeLessThan(route.length - 2);
  }
  expect(new Set(scriptsOf(name).map(({ faults }) => faults[0].afterKeys)).size).toBeGreaterThan(20);
});

test('either lost answer may come first', () => {
  expect(new Set(scriptsOf('lost-answer').map(({ faults }) => faults[0].fault)).size).toBe(2);
});

test.each([1, 4, 1000])(
  'with the limit %i, paging gives short pages and one empty one in the middle',
  (limit) => {
    for (const script of scriptsOf('paging')) {
      const pages = [routePage(script, { limit })];
      while (pages.at(-1).next !== null) pages.push(routePage(script, { limit, cursor: pages.at(-1).next }));
      expect(pages.flatMap(({ items }) => items)).toEqual(script.route);
      const sizes = pages.map(({ items }) => items.length);
      expect(sizes.join('')).toMatch(/^[1-7]+0[1-7]+$/);
      expect(Math.max(...sizes)).toBeLessThanOrEqual(limit);
    }
  },
);

test.each([
  [[], /drills: is empty/],
  [['plain', 'plain'], /names plain twice/],
  [['plain', 'pageing'], /drills\[1\]: must be one of plain, paging/],
  ['plain', /must be a list of drills/],
])('drills: %j is refused', (drills, message) => {
  expect(() => readTask({ ...DRILLS, drills }, 0)).toThrow(message);
});
