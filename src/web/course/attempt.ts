import { get } from '../api/client.js';
import { urlOf } from '../api/request.js';
import type { Attempt, Schemas } from '../api/types.js';
import { type Breadcrumb, meter, offer, page, stat, stats } from '../ui/components.js';
import { button } from '../ui/controls.js';
import { div, h, link, span } from '../ui/dom.js';
import { formatScore, formatTime, joinParts } from '../ui/format.js';
import { navigate, type PageContext } from '../ui/navigation.js';
import {
  assignmentHash,
  attemptHash,
  attemptName,
  COURSE,
  getAssignment,
  getGrade,
  getMe,
  getStudents,
  studentGradeHash,
} from './common.js';
import { drillList } from './drills.js';
import { overrideNotice, penaltyNotice } from './grade.js';

/** An attempt, and the way back from it: its assignment and, for staff, its student. */
export async function loadAttempt(
  id: string,
  signal: AbortSignal,
): Promise<{ attempt: Attempt; breadcrumbs: Breadcrumb[] }> {
  const [me, attempt] = await Promise.all([
    getMe(signal),
    get('/v1/attempts/{id}', { path: { id }, signal }),
  ]);
  const [assignment, students] = await Promise.all([
    getAssignment(attempt.assignmentId, signal),
    me.role === 'student' ? undefined : getStudents(signal),
  ]);
  const breadcrumbs: Breadcrumb[] = [COURSE, [assignment.title, assignmentHash(assignment.id)]];
  const owner = students?.find((student) => student.id === attempt.ownerId);
  if (owner) breadcrumbs.push([owner.name, studentGradeHash(assignment.id, owner.id)]);
  return { attempt, breadcrumbs };
}

function gameThumbnail(attempt: Attempt, game: Schemas['AttemptGame'], index: number): HTMLElement {
  const picture = h('img', {
    loading: 'lazy',
    alt: '',
    src: urlOf('/v1/watch/{watchId}/board', { path: { watchId: game.watchId }, query: { format: 'svg' } }),
  });
  const href = `${attemptHash(attempt.id)}/${attempt.games.indexOf(game) + 1}`;
  return link(
    href,
    'thumbnail',
    div('picture', picture),
    div('caption', span('name', game.drill ?? `Replay ${index + 1}`)),
  );
}

/** A board runs from its heading to an empty line. Words wrap on a narrow screen, but a board scrolls. */
function feedback(text: string): HTMLElement {
  const blocks = text
    .split(/(?<=\bboard\b.*:)\n([^]*?)(?=\n\n|$)/i)
    .map((block, index) =>
      index % 2 === 1
        ? h('pre', { className: 'board', tabIndex: 0 }, block)
        : block !== '' && h('pre', {}, block),
    );
  return div('feedback', ...blocks);
}

function taskCard(attempt: Attempt, task: Schemas['AttemptTask'], signal: AbortSignal): HTMLElement {
  const games = attempt.games.filter((game) => game.task === task.id);
  const replays = div('thumbnails small', ...games.map((game, index) => gameThumbnail(attempt, game, index)));
  return h(
    'section',
    { className: 'card' },
    div('card-head', h('h2', {}, task.id), h('strong', {}, formatScore(task))),
    meter((task.score ?? 0) / task.maxScore),
    task.feedback === '' ? replays : div('split', feedback(task.feedback), replays),
    task.drills !== undefined && drillList(attempt, task, signal),
  );
}

export async function attemptPage({ params: [id], signal }: PageContext): Promise<HTMLElement> {
  const { attempt, breadcrumbs } = await loadAttempt(id, signal);
  const grade = attempt.practice ? undefined : await getGrade(attempt.assignmentId, attempt.ownerId, signal);
  const isKept = grade?.attemptId === id;
  const stillOpen = `This attempt is open until ${formatTime(attempt.deadline)}. Marks come when it ends.`;
  return page(
    {
      title: attemptName(attempt),
      breadcrumbs,
      note: joinParts(
        `Started ${formatTime(attempt.startedAt)}`,
        attempt.practice && 'does not count',
        isKept && !grade.override && 'gives the grade',
      ),
      aside: stats(stat('Score', formatScore(attempt))),
    },
    attempt.status === 'open' &&
      offer(
        'info',
        stillOpen,
        button('', () => navigate(), 'Refresh'),
      ),
    penaltyNotice(attempt),
    grade && overrideNotice(grade),
    ...attempt.tasks.map((task) => taskCard(attempt, task, signal)),
  );
}
