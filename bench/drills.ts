// Runs the protocol task on a real server: one right client, a class of them at once, and clients with one bad habit.
// Give "right" or "habits" to run one part, or "every-habit" to try all the known habits and not one for each drill.
// Each habit makes 100 attempts at all seven drills. It should lose only its own drill, and be named in the feedback.
// Five seconds of a right client's time are waits that the drills demand.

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
const POINTS = 35;
const LAB = { id: 'lab', tasks: [{ id: 'manners', type: 'protocol', points: POINTS }] };

const ONE_FOR_EACH_DRILL: readonly Habit[] = [
  'sends a wrong key',
  'stops at an empty page',
  'sends a stale If-Match',
  'tries only three times',
  'ignores Retry-After',
  'takes a lost answer for stored',
  'sends no If-Match',
];

/** One student's way to make an attempt at all seven drills. */
type Student = (habit?: Habit) => Promise<Attempt>;

function isHabit(name: string): name is Habit {
  return name in HABITS;
}

async function startClass(): Promise<Student[]> {
  const { port } = await startGridref();
  const staff = await Connection.open(port, STAFF_TOKEN);
  await staff.call('POST', '/v1/assignments', JSON.stringify(LAB));
  const roster = Array.from({ length: CLASS }, (_, index) => `Student ${index},student${index}@example.edu`);
  const enrolled = await staff.call('POST', '/v1/students/import', ['name,email', ...roster].join('\n'));
  staff.close();
  const url = (): string => `http://127.0.0.1:${port}`;
  return [...enrolled.matchAll(/"token":"([^"]+)"/g)].map(
    ([, token]) =>
      (habit) =>
        new DrillClient(url, token, habit).sit(LAB.id, true),
  );
}

async function timeRightClients(students: readonly Student[]): Promise<void> {
  const rows = [];
  for (const count of [1, students.length]) {
    let attempts: Attempt[] = [];
    const ms = await timed(async () => {
      attempts = await Promise.all(students.slice(0, count).map((sit) => sit()));
    });
    rows.push([count, attempts.filter(({ score }) => score === POINTS).length, ms / 1000]);
  }
  print(['right clients at once', 'with full marks', 'seconds'], rows);
}

/** Each student tries every habit, and goes straight on to the next, so that one's waits overlap another's moves. */
async function countHabits(students: readonly Student[], habits: readonly Habit[]): Promise<void> {
  const tallies = habits.map((habit) => ({ habit, lost: 0, told: 0 }));
  await Promise.all(
    students.map(async (sit) => {
      for (const tally of tallies) {
        const [drill, words] = HABITS[tally.habit];
        const attempt = await sit(tally.habit);
        tally.lost += Number(failedDrills(attempt).join() === drill);
        tally.told += Number(words.test(feedbackOf(attempt)));
      }
    }),
  );
  print(
    ['a client that', 'should lose', 'attempts', 'lost only that drill', 'were told why'],
    tallies.map(({ habit, lost, told }) => [habit, HABITS[habit][0], students.length, lost, told]),
  );
}

main(async () => {
  const part = process.argv.at(2);
  if (part !== undefined && !['right', 'habits', 'every-habit'].includes(part)) {
    throw new Error('Give "right", "habits", "every-habit" or nothing.');
  }
  const students = await startClass();
  if (part === undefined || part === 'right') await timeRightClients(students);
  if (part !== 'right') {
    const habits = part === 'every-habit' ? Object.keys(HABITS).filter(isHabit) : ONE_FOR_EACH_DRILL;
    await countHabits(students.slice(0, ATTEMPTS_PER_HABIT), habits);
  }
});
