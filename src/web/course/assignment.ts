import { getAll } from '../api/client.js';
import type { Assignment, Attempt, Person } from '../api/types.js';
import { card, empty, muted, notice, offer, page, stat, stats } from '../ui/components.js';
import { type Child, div, h, link } from '../ui/dom.js';
import { formatPercent, formatTime } from '../ui/format.js';
import type { PageContext } from '../ui/navigation.js';
import { clientCard } from './client-card.js';
import {
  attemptHash,
  attemptName,
  COURSE,
  editHash,
  getAssignment,
  getGrade,
  getMe,
  getStudents,
} from './common.js';
import { descriptionCard } from './description.js';
import { drillsCard } from './drill-guide.js';
import { describeExtension, givesAnything } from './extension.js';
import { attemptsTable, formatGrade, gradeNotice } from './grade.js';
import { gradebook } from './gradebook.js';
import { leaderboardCard } from './leaderboard.js';
import { type NextAttempt, nextAttempt } from './next-attempt.js';
import { assignmentBadge, attemptsUsed, tasksTable, termsOf } from './terms.js';

function ownAttempts({ id }: Assignment, me: Person, signal: AbortSignal): Promise<Attempt[]> {
  return getAll('/v1/attempts', { query: { assignmentId: id, studentId: me.id }, signal });
}

function columns(left: Child[], right: Child[]): HTMLElement {
  return div('split', div('stack wide', ...left), div('stack wide', ...right));
}

function extensionNotice({ extension, closesAt }: Assignment): Child {
  if (!extension) return undefined;
  // The class's own deadline may have moved past it.
  const gains = { ...extension, closesAt: extension.closesAt === closesAt ? closesAt : null };
  const words = givesAnything(gains)
    ? `${describeExtension(gains)}. The dates and limits here include it.`
    : 'it adds nothing now, as the whole class has been given longer.';
  return notice(
    'info',
    h('p', {}, h('strong', {}, 'You have an extension: '), words),
    extension.reason && h('p', {}, `The reason: ${extension.reason}`),
  );
}

/** The open attempt, or else what a late one would cost. */
function deadlineNotice({ lateNow }: Assignment, { open, maySubmit }: NextAttempt): Child {
  if (open) {
    const words = `${attemptName(open)} is open until ${formatTime(open.deadline)}. Marks come when it ends.`;
    return offer('info', words, link(attemptHash(open.id), 'button', 'See it'));
  }
  if (!lateNow || !maySubmit) return undefined;
  const cost =
    lateNow.penalty > 0
      ? `loses ${formatPercent(lateNow.penalty)} of its score`
      : 'is late, but loses nothing';
  return notice('warn', `Your deadline has passed. An attempt that starts now ${cost}.`);
}

async function forStudent(assignment: Assignment, me: Person, signal: AbortSignal): Promise<Child[]> {
  const [attempts, grade, leaderboard] = await Promise.all([
    ownAttempts(assignment, me, signal),
    getGrade(assignment.id, me.id, signal),
    leaderboardCard(assignment, signal),
  ]);
  const next = nextAttempt(assignment, me, attempts);
  const work = card(
    'Your attempts',
    stats(
      stat('Your grade', formatGrade(grade)),
      stat('Attempts used', attemptsUsed(assignment.attemptsUsed, assignment.attempts)),
    ),
    gradeNotice(grade, attempts),
    attempts.length > 0
      ? attemptsTable(attempts, grade)
      : next.obstacle
        ? muted('You have made no attempts.')
        : empty('No attempts yet', muted('Your client starts one, and it then shows here.')),
  );
  return [
    extensionNotice(assignment),
    deadlineNotice(assignment, next),
    columns(
      [descriptionCard(assignment), work, card('Tasks', tasksTable(assignment)), drillsCard(assignment)],
      [clientCard(assignment, me, next), leaderboard],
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
  const next = nextAttempt(assignment, me, attempts);
  const practice = card(
    'Your practice attempts',
    attempts.length > 0
      ? attemptsTable(attempts)
      : muted(
          next.mayPractise
            ? 'Run a client with your own token to try the assignment.'
            : 'You have made none.',
        ),
  );
  return [
    ...grades,
    columns(
      [card('Tasks', tasksTable(assignment)), descriptionCard(assignment), drillsCard(assignment), practice],
      [leaderboard, clientCard(assignment, me, next)],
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
