import { getAll, path } from '../api/client.js';
import { shellWord } from '../api/curl.js';
import type { Assignment, Attempt, Schemas } from '../api/types.js';
import { copyable } from '../ui/controls.js';
import { div, h } from '../ui/dom.js';
import { formatScore } from '../ui/format.js';
import { badge, card, empty, muted, page, stat, stats, statusBadge } from '../ui/components.js';
import { table } from '../ui/table.js';
import type { Visit } from '../ui/navigation.js';
import { attemptsTable, COURSE, getAssignment, getMe, termsOf } from './common.js';
import { gradebook } from './gradebook.js';
import { tasksTable } from './tasks.js';

type Placing = Schemas['LeaderboardEntry'];

function gradeOf({ keep }: Assignment, attempts: readonly Attempt[]): number | null {
  const scores = attempts.flatMap(({ practice, score }) => (practice || score === null ? [] : [score]));
  if (scores.length === 0) return null;
  return keep === 'last' ? scores[scores.length - 1] : Math.max(...scores);
}

function leaderboard(placings: readonly Placing[]): HTMLElement {
  if (placings.length === 0) return card('Leaderboard', muted('Nobody has a grade yet.'));
  const own = placings.find(({ isYou }) => isYou);
  const shown = placings.filter((placing, index) => index < 10 || placing === own);
  return card(
    'Leaderboard',
    muted(
      own ? `You are number ${own.rank} of ${placings.length}.` : 'Finish a counted attempt to get a place.',
    ),
    table('Leaderboard', shown, [
      {
        name: 'Place',
        value: ({ rank }) => rank,
        show: ({ rank, isYou }) => div('row', String(rank), isYou && badge('You', 'info')),
      },
      { name: 'Score', isNumber: true, value: ({ score }) => score },
    ]),
  );
}

function clientCard({ id }: Assignment): HTMLElement {
  const url = location.origin + location.pathname.replace(/\/$/, '');
  return card(
    'Run your client',
    muted('It reads these, and your token from ', h('code', {}, 'GRIDREF_TOKEN'), '.'),
    copyable(
      `export GRIDREF_URL=${shellWord(url)}\nexport GRIDREF_ASSIGNMENT=${shellWord(id)}`,
      'the variables',
    ),
  );
}

async function ownWork(assignment: Assignment, signal: AbortSignal): Promise<HTMLElement[]> {
  const { id, maxScore } = assignment;
  const [attempts, placings] = await Promise.all([
    getAll<Attempt>('v1/attempts', signal, { assignmentId: id }),
    assignment.leaderboard && getAll<Placing>(path`v1/assignments/${id}/leaderboard`, signal),
  ]);
  const standing = stats(
    stat('Your grade', formatScore({ score: gradeOf(assignment, attempts), maxScore })),
    stat('Attempts used', `${assignment.attemptsUsed} of ${assignment.attempts}`),
  );
  const list =
    attempts.length > 0
      ? attemptsTable(attempts)
      : empty('No attempts yet', muted('Your client starts one, and it then shows here.'));
  const left = div(
    'stack wide',
    card('Your attempts', standing, list),
    card('Tasks', tasksTable(assignment)),
  );
  return [div('split', left, div('stack wide', placings && leaderboard(placings), clientCard(assignment)))];
}

export async function assignmentPage({ params: [id], signal }: Visit): Promise<HTMLElement> {
  const [me, assignment] = await Promise.all([getMe(signal), getAssignment(id, signal)]);
  const content = await (me.role === 'staff' ? gradebook : ownWork)(assignment, signal);
  const { title, status } = assignment;
  return page({ title, trail: [COURSE], note: termsOf(assignment), aside: statusBadge(status) }, ...content);
}
