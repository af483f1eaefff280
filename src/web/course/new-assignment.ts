import { ApiError, getAll } from '../api/client.js';
import { type Breadcrumb, muted, page } from '../ui/components.js';
import { div, h, link } from '../ui/dom.js';
import { address, type PageContext } from '../ui/navigation.js';
import { COURSE, requireStaff } from './common.js';
import { assignmentForm, fileOf } from './form/index.js';
import { type Draft, draftInput } from './form/settings.js';
import { type Task, type TaskForm, TaskForms } from './form/task-forms.js';
import { freeId } from './form/tasks.js';
import { previewUpload } from './upload.js';

/** An assignment to start from. */
export interface Example {
  /** Its name in the page's address. */
  readonly name: string;
  readonly title: string;
  /** For the teacher who chooses. */
  readonly about: string;
  /** For students. */
  readonly description: string;
  readonly tasks: Task[];
}

const NEW: Breadcrumb = ['New assignment', '#/course/new'];
const DAYS_OPEN = 14;
const EMPTY: Example = {
  name: 'empty',
  title: 'Start from nothing',
  about: 'Choose the tasks yourself, from every game that this server has.',
  description: '',
  tasks: [],
};

/** It has a closing time, as without one the solver would stay open to students. */
function draftOf(example: Example, id: string): Draft {
  const closes = new Date();
  closes.setDate(closes.getDate() + DAYS_OPEN);
  closes.setHours(23, 59, 0, 0);
  return {
    id,
    title: example === EMPTY ? '' : example.title,
    description: example.description,
    opensAt: null,
    closesAt: closes.toISOString(),
    attempts: 3,
    timeLimitSeconds: 600,
    keep: 'best',
    practice: true,
    leaderboard: false,
    tasks: example.tasks,
  };
}

export async function examplesPage(
  { signal }: PageContext,
  examples: readonly Example[],
): Promise<HTMLElement> {
  await requireStaff(signal);
  const cards = [...examples, EMPTY].map(({ name, title, about }) =>
    link(address`#/course/new/${name}`, 'card', h('h2', {}, title), h('p', {}, about)),
  );
  return page(
    {
      title: NEW[0],
      breadcrumbs: [COURSE],
      note: 'Choose where to start. You can change everything on the next page.',
    },
    div('cards', ...cards),
    muted('If you have it as a YAML or JSON file, ', link('#/course/upload', '', 'upload the file'), '.'),
  );
}

export async function newAssignmentPage(
  { params: [name], signal }: PageContext,
  examples: readonly Example[],
  builtIn: readonly TaskForm[],
): Promise<HTMLElement> {
  const example = [...examples, EMPTY].find((each) => each.name === name);
  if (!example) throw new ApiError('There is no such example.', 404);
  const [, assignments, forms] = await Promise.all([
    requireStaff(signal),
    getAll('/v1/assignments', { signal }),
    TaskForms.fetch(builtIn, signal),
  ]);
  const id = freeId(
    'lab',
    assignments.map((each) => each.id),
    'lab1',
  );
  const input = draftInput(draftOf(example, id), forms, 'new');
  return page(
    {
      title: 'Build an assignment',
      breadcrumbs: [COURSE, NEW],
      note: 'The server tries every task, and you see a preview before students see anything.',
    },
    assignmentForm(input, forms.spec, 'Check and preview', async (draft, resultArea) =>
      div('card', await previewUpload(fileOf(draft, forms.spec), resultArea)),
    ),
  );
}
