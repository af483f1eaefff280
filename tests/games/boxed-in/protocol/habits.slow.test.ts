import { DRILLS, useCourse } from '../../../support/course';
import { scratchSqlite } from '../../../support/databases';
import { DrillClient, failedDrills, feedbackOf, HABITS } from '../../../support/drill-client';

// bench/drills.ts makes 100 attempts with each habit.
const ATTEMPTS = 2;

const course = useCourse(scratchSqlite);
const sat = {};

// Most of an attempt is waiting, so they are all made at once.
beforeAll(async () => {
  const lab = await course.set({ tasks: [DRILLS] });
  const sit = async (habit) =>
    new DrillClient(() => course.url, (await course.enrol()).token, habit).sit(lab);
  await Promise.all(
    [undefined, ...Object.keys(HABITS)].map(async (habit) => {
      sat[habit ?? 'none'] = await Promise.all(Array.from({ length: ATTEMPTS }, () => sit(habit)));
    }),
  );
}, 120_000);

test('a right client passes every drill', () => {
  for (const attempt of sat['none']) {
    expect(attempt.score).toBe(35);
    expect(attempt.tasks[0].drills).toEqual(attempt.games.map(({ drill }) => ({ id: drill, passed: true })));
  }
});

test.each(Object.entries(HABITS))(
  'a client that %s loses one drill, and is told why',
  (habit, [drill, words]) => {
    for (const attempt of sat[habit]) {
      expect(failedDrills(attempt)).toEqual([drill]);
      expect(attempt.score).toBe(30);
      expect(feedbackOf(attempt)).toMatch(words);
      expect(feedbackOf(attempt)).toMatch(
        /failed #\d+ +\d+\.\d{3} s .* -> .* What went wrong: .* The usual cure: /,
      );
    }
  },
);
