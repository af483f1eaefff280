import { getAll } from '../api/client.js';
import type { Assignment, Attempt, Person } from '../api/types.js';
import { card, empty, muted, notice, page, stat, stats } from '../ui/components.js';
import { type Child, div, link } from '../ui/dom.js';
import { formatPercent } from '../ui/format.js';
import type { PageContext } from '../ui/navigation.js';
import { clientCard } from './client-card.js';
import { COURSE, editHash, getAssignment, getGrade, getMe, getStudents } from './common.js';
import { descriptionCard } from './description.js';
import { attemptsTable, formatGrade, gradeNotice } from './grade.js';
import { gradebook } from './gradebook.js';
import { leaderboardCard } from './leaderboard.js';
import { assignmentBadge, attemptsUsed, tasksTable, termsOf } from './terms.js';

function ownAttempts({ id }: Assignment, me: Person, signal: AbortSignal): Promise<Attempt[]> {
  return getAll('/v1/attempts', { query: { assignmentId: id, studentId: me.id }, signal });
}

function columns(left: Child[], right: Child[]): HTMLElement {
  return div('split', div('stack wide', ...left), div('stack wide', ...right));
}

async function forStudent(assignment: Assignment, me: Person, signal: AbortSignal): Promise<Child[]> {
  const [attempts, grade, leaderboard] = await Promise.all([
    ownAttempts(assignment, me, signal),
    getGrade(assignment.id, me.id, signal),
    leaderboardCard(assignment, signal),
  ]);
  const work = card(
    'Your attempts',
    stats(
      stat('Your grade', formatGrade(grade)),
      stat('Attempts used', attemptsUsed(assignment.attemptsUsed, assignment.attempts)),
    ),
    gradeNotice(grade, attempts),
    attempts.length > 0
      ? attemptsTable(attempts, grade)
      : empty('No attempts yet', muted('Your client starts one, and it then shows here.')),
  );
  const { lateNow } = assignment;
  return [
    lateNow &&
      notice(
        'warn',
        `Your deadline has passed. An attempt that starts now loses ${formatPercent(lateNow.penalty)} of its score.`,
      ),
    columns(
      [descriptionCard(assignment), work, card('Tasks', tasksTable(assignment))],
      [clientCard(assignment, me), leaderboard],
    ),
  ];
}

async function forTeacher(assignment: Assignment, me: Person, signal: AbortSignal): Promise<Child[]> {
  const students = new Map((await getStudents(signal)).map((student) => [student.id, student]));
  const [grades, attempts, leaderboard] = await Promise.all([
    gradebook(assignment, me, students, signal),
    ownAttempts(assignment, me, signal),
    leaderboardCard(assignment, signal, students),
  ]);
  const practice = card(
    'Your practice attempts',
    attempts.length > 0
      ? attemptsTable(attempts)
      : muted('Run a client with your own token to try the assignment.'),
  );
  return [
    ...grades,
    columns(
      [card('Tasks', tasksTable(assignment)), descriptionCard(assignment), practice],
      [leaderboard, clientCard(assignment, me)],
    ),
  ];
}

export async function assignmentPage({ params: [id], signal }: PageContext): Promise<HTMLElement> {
  const [me, assignment] = await Promise.all([getMe(signal), getAssignment(id, signal)]);
  const content = await (me.role === 'student' ? forStudent : forTeacher)(assignment, me, signal);
  const aside = div(
    'row',
    assignmentBadge(assignment),
    me.role === 'staff' && link(editHash(id), 'button', 'Edit'),
  );
  return page(
    { title: assignment.title, breadcrumbs: [COURSE], note: termsOf(assignment), aside },
    ...content,
  );
}
