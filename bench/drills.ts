// Runs the protocol task on a real server: one right client, a class of them at once, and clients with one bad habit.
// Give "class" or "habits" to run only that part.

import { DrillClient, failedDrills, feedbackOf, type Habit, HABITS } from '../tests/support/drill-client';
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
  const roster = Array.from({ length: CLASS }, (_, index) => `Student ${index},student${index}@example.edu`);
  const enrolled = await staff.call('POST', '/v1/students/import', ['name,email', ...roster].join('\n'));
  const tokens = [...enrolled.matchAll(/"token":"([^"]+)"/g)].map(([, token]) => token);
  const sitTogether = (count: number, habit?: Habit): Promise<Awaited<ReturnType<DrillClient['sit']>>[]> =>
    Promise.all(
      tokens
        .slice(0, count)
        .map((token) =>
          new DrillClient(() => `http://127.0.0.1:${server.port}`, token, habit).sit('lab', true),
        ),
    );

  if (part !== 'habits') {
    const rows = [];
    for (const count of [1, CLASS]) {
      let full = 0;
      const ms = await timed(async () => {
        full = (await sitTogether(count)).filter(({ score }) => score === LAB.tasks[0].points).length;
      });
      rows.push([count, full, ms / 1000]);
    }
    print(['right clients at once', 'with full marks', 'seconds'], rows);
  }

  if (part !== 'class') {
    const rows = [];
    for (const habit of Object.keys(HABITS).filter(isHabit)) {
      const [drill, words] = HABITS[habit];
      const attempts = await sitTogether(ATTEMPTS_PER_HABIT, habit);
      const lostOnlyIt = attempts.filter((attempt) => failedDrills(attempt).join() === drill);
      const named = attempts.filter((attempt) => words.test(feedbackOf(attempt)));
      rows.push([habit, drill, attempts.length, lostOnlyIt.length, named.length]);
    }
    print(['habit', 'drill', 'attempts', 'lost only that drill', 'habit named'], rows);
  }
});
