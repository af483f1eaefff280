import { getAll } from '../api/client.js';
import type { Assignment, Person, Schemas } from '../api/types.js';
import { badge, card, muted } from '../ui/components.js';
import { div } from '../ui/dom.js';
import { formatNumber } from '../ui/format.js';
import { type Column, table } from '../ui/table.js';
import { studentGradeHash } from './common.js';
import { personCell } from './people/names.js';

type Entry = Schemas['LeaderboardEntry'];

const TOP = 10;

/** Staff and tutors give their `students`, and see names whether or not students have the leaderboard. */
export async function leaderboardCard(
  { id, leaderboard }: Assignment,
  signal: AbortSignal,
  students?: ReadonlyMap<string, Person>,
): Promise<HTMLElement | false> {
  if (!leaderboard && !students) return false;
  const entries = await getAll('/v1/assignments/{id}/leaderboard', { path: { id }, signal });
  if (entries.length === 0) return card('Leaderboard', muted('Nobody has a grade yet.'));
  const own = entries.find(({ isYou }) => isYou);
  const forStudent = own
    ? `You are number ${formatNumber(own.rank)} of ${formatNumber(entries.length)}.`
    : 'You have no place, as you have no grade.';
  const forStaff = leaderboard ? 'Students see it without names.' : 'It is turned off for students.';
  const who: Column<Entry> = {
    name: 'Name',
    value: ({ name }) => name ?? '',
    show: ({ studentId = '' }) => {
      const student = students?.get(studentId);
      return student && personCell(student, studentGradeHash(id, studentId));
    },
  };
  return card(
    'Leaderboard',
    muted(students ? forStaff : forStudent),
    table(
      'Leaderboard',
      entries.filter((entry, index) => index < TOP || entry === own),
      [
        ...(students ? [who] : []),
        {
          name: 'Place',
          value: ({ rank }) => rank,
          show: ({ rank, isYou }) => div('row', formatNumber(rank), isYou && badge('You', 'info')),
        },
        { name: 'Score', isNumber: true, value: ({ score }) => score },
      ],
    ),
  );
}
