import { getAll } from '../api/client.js';
import { shellWord } from '../api/curl.js';
import type { Assignment, Attempt, Schemas } from '../api/types.js';
import { badge, card, empty, muted, page, stat, stats, statusBadge } from '../ui/components.js';
import { copyable } from '../ui/controls.js';
import { div, h } from '../ui/dom.js';
import { formatScore } from '../ui/format.js';
import type { PageContext } from '../ui/navigation.js';
import { table } from '../ui/table.js';
import { attemptsTable, COURSE, getAssignment, getMe, tasksTable, termsOf } from './common.js';
import { gradebook } from './gradebook.js';

type LeaderboardEntry = Schemas['LeaderboardEntry'];

function gradeOf({ keep }: Assignment, attempts: readonly Attempt[]): number | null {
  const scores = attempts.flatMap(({ practice, score }) => (practice || score === null ? [] : [score]));
  if (scores.length === 0) return null;
  return keep === 'last' ? scores[scores.length - 1] : Math.max(...scores);
}

function leaderboard(entries: readonly LeaderboardEntry[]): HTMLElement {
  if (entries.length === 0) return card('Leaderboard', muted('Nobody has a grade yet.'));
  const own = entries.find(({ isYou }) => isYou);
  const shown = entries.filter((entry, index) => index < 10 || entry === own);
  return card(
    'Leaderboard',
    muted(
      own ? `You are number ${own.rank} of ${entries.length}.` : 'Finish a counted attempt to get a place.',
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
  const [attempts, entries] = await Promise.all([
    getAll('/v1/attempts', { query: { assignmentId: id }, signal }),
    assignment.leaderboard && getAll('/v1/assignments/{id}/leaderboard', { path: { id }, signal }),
  ]);
  const figures = stats(
    stat('Your grade', formatScore({ score: gradeOf(assignment, attempts), maxScore })),
    stat('Attempts used', `${assignment.attemptsUsed} of ${assignment.attempts}`),
  );
  const list =
    attempts.length > 0
      ? attemptsTable(attempts)
      : empty('No attempts yet', muted('Your client starts one, and it then shows here.'));
  const left = div('stack wide', card('Your attempts', figures, list), card('Tasks', tasksTable(assignment)));
  return [div('split', left, div('stack wide', entries && leaderboard(entries), clientCard(assignment)))];
}

export async function assignmentPage({ params: [id], signal }: PageContext): Promise<HTMLElement> {
  const [me, assignment] = await Promise.all([getMe(signal), getAssignment(id, signal)]);
  const content = await (me.role === 'staff' ? gradebook : ownWork)(assignment, signal);
  const { title, status } = assignment;
  return page(
    { title, breadcrumbs: [COURSE], note: termsOf(assignment), aside: statusBadge(status) },
    ...content,
  );
}
