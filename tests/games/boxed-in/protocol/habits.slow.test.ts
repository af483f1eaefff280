import { DRILLS, useClock, useCourse } from '../../../support/course';
import { scratchSqlite } from '../../../support/databases';
import { DrillClient, failedDrills, feedbackOf, HABITS } from '../../../support/drill-client';

// Time passes only while the client waits, so a hasty client is hasty however slow the machine is.
const clock = useClock();
const course = useCourse(scratchSqlite, { dealsKey: 'habits' });

async function sit(habit?) {
  const [{ token }, lab] = [await course.enrol(), await course.set({ tasks: [DRILLS] })];
  return new DrillClient(() => course.url, token, habit, clock.advance).sit(lab);
}

test('a right client passes every drill', async () => {
  const attempt = await sit();
  expect(attempt.score).toBe(35);
  expect(attempt.tasks[0].drills).toEqual(attempt.games.map(({ drill }) => ({ id: drill, passed: true })));
});

test.each(Object.entries(HABITS))(
  'a client that %s loses one drill, and is told why',
  async (habit, [drill, words]) => {
    const attempt = await sit(habit);
    expect(failedDrills(attempt)).toEqual([drill]);
    expect(attempt.score).toBe(30);
    expect(feedbackOf(attempt)).toMatch(words);
    expect(feedbackOf(attempt)).toMatch(
      /failed #\d+ +\d+\.\d{3} s .* -> .* What went wrong: .* The usual cure: /,
    );
  },
);
