// Runs the protocol task on a real server: one right client, a class of them at once, and clients with one bad habit.
// Give "one", "class" or "habits" to run one part, or "quick" to try each habit on only the drill that it should lose.

import {
  type Attempt,
  DrillClient,
  failedDrills,
  feedbackOf,
  type Habit,
  HABITS,
} from '../tests/support/drill-client';
import { Connection } from './support/connection';
import { print, timed } from './support/figures';
import { main } from './support/main';
import { STAFF_TOKEN, startGridref } from './support/servers';

const CLASS = 300;
const ATTEMPTS_PER_HABIT = 100;
const LAB = { id: 'lab', tasks: [{ id: 'manners', type: 'protocol', points: 35 }] };

function isHabit(name: string): name is Habit {
  return name in HABITS;
}

main(async () => {
  const part = process.argv.at(2);
  const server = await startGridref();
  const staff = await Connection.open(server.port, STAFF_TOKEN);
  await staff.call('POST', '/v1/assignments', JSON.stringify(LAB));
  for (const drill of new Set(Object.values(HABITS).map(([name]) => name))) {
    const alone = { id: drill, tasks: [{ ...LAB.tasks[0], drills: [drill] }] };
    await staff.call('POST', '/v1/assignments', JSON.stringify(alone));
  }
  const roster = Array.from({ length: CLASS }, (_, index) => `Student ${index},student${index}@example.edu`);
  const enrolled = await staff.call('POST', '/v1/students/import', ['name,email', ...roster].join('\n'));
  const tokens = [...enrolled.matchAll(/"token":"([^"]+)"/g)].map(([, token]) => token);
  const sitTogether = (count: number, habit?: Habit, first = 0, lab = LAB.id): Promise<Attempt[]> =>
    Promise.all(
      tokens
        .slice(first, first + count)
        .map((token) =>
          new DrillClient(() => `http://127.0.0.1:${server.port}`, token, habit).sit(lab, true),
        ),
    );

  if (part !== 'habits' && part !== 'quick') {
    const rows = [];
    for (const count of part === 'one' ? [1] : [1, CLASS]) {
      let full = 0;
      const ms = await timed(async () => {
        full = (await sitTogether(count)).filter(({ score }) => score === LAB.tasks[0].points).length;
      });
      rows.push([count, full, ms / 1000]);
    }
    print(['right clients at once', 'with full marks', 'seconds'], rows);
  }

  if (part !== 'one' && part !== 'class') {
    const habits = Object.keys(HABITS).filter(isHabit);
    // The class is split into groups, and each group takes the next habit when it has finished one.
    const runGroup = async (_: unknown, group: number): Promise<void> => {
      for (let habit = habits.pop(); habit; habit = habits.pop()) {
        const [drill, words] = HABITS[habit];
        const lab = part === 'quick' ? drill : LAB.id;
        const attempts = await sitTogether(ATTEMPTS_PER_HABIT, habit, group * ATTEMPTS_PER_HABIT, lab);
        const lost = attempts.filter((attempt) => failedDrills(attempt).join() === drill).length;
        const named = attempts.filter((attempt) => words.test(feedbackOf(attempt))).length;
        console.log(`${habit}: ${lost} of ${attempts.length} lost only ${drill}, and ${named} were told why`);
      }
    };
    await Promise.all(Array.from({ length: CLASS / ATTEMPTS_PER_HABIT }, runGroup));
  }
});
