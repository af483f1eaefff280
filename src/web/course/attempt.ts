import { get } from '../api/client.js';
import { urlOf } from '../api/request.js';
import type { Attempt, Schemas } from '../api/types.js';
import { type Breadcrumb, meter, notice, page, stat, stats } from '../ui/components.js';
import { button } from '../ui/controls.js';
import { div, h, link, span } from '../ui/dom.js';
import { formatScore, formatTime } from '../ui/format.js';
import { navigate, type PageContext } from '../ui/navigation.js';
import {
  assignmentHash,
  attemptHash,
  attemptName,
  COURSE,
  getAssignment,
  getMe,
  getStudents,
  studentHash,
} from './common.js';
import { drillList } from './drills.js';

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
    me.role === 'staff' ? getStudents(signal) : undefined,
  ]);
  const breadcrumbs: Breadcrumb[] = [COURSE, [assignment.title, assignmentHash(assignment.id)]];
  const owner = students?.find((student) => student.id === attempt.ownerId);
  if (owner) breadcrumbs.push([owner.name, studentHash(owner.id)]);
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

function taskCard(attempt: Attempt, task: Schemas['AttemptTask'], signal: AbortSignal): HTMLElement {
  const games = attempt.games.filter((game) => game.task === task.id);
  const replays = div('thumbnails small', ...games.map((game, index) => gameThumbnail(attempt, game, index)));
  return h(
    'section',
    { className: 'card' },
    div('card-head', h('h2', {}, task.id), h('strong', {}, formatScore(task))),
    meter((task.score ?? 0) / task.maxScore),
    task.feedback === ''
      ? replays
      : div('split', h('pre', { className: 'feedback', tabIndex: 0 }, task.feedback), replays),
    task.drills !== undefined && drillList(attempt, task, signal),
  );
}

export async function attemptPage({ params: [id], signal }: PageContext): Promise<HTMLElement> {
  const { attempt, breadcrumbs } = await loadAttempt(id, signal);
  const started = `Started ${formatTime(attempt.startedAt)}`;
  const stillOpen = `This attempt is open until ${formatTime(attempt.deadline)}. Marks come when it ends.`;
  return page(
    {
      title: attemptName(attempt),
      breadcrumbs,
      note: attempt.practice ? `${started} · does not count` : started,
      aside: stats(stat('Score', formatScore(attempt))),
    },
    attempt.status === 'open' &&
      notice(
        'info',
        div(
          'row spread',
          stillOpen,
          button('', () => navigate(), 'Refresh'),
        ),
      ),
    ...attempt.tasks.map((task) => taskCard(attempt, task, signal)),
  );
}
