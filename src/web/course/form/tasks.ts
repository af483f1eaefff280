import { card, muted } from '../../ui/components.js';
import { button, iconButton, setAvailable } from '../../ui/controls.js';
import { div, h, setChildren, span } from '../../ui/dom.js';
import { named } from '../../ui/field-names.js';
import { choice, type Input, numberInput, textInput } from '../../ui/inputs.js';
import { type Field, fieldsInput, type Values } from './field.js';
import type { BoardSource, Task, TaskForms } from './task-forms.js';

/** How far an assignment has got. Once it is `attempted`, only its marking can change. */
export type Stage = 'new' | 'published' | 'attempted';

interface TaskInput extends Input<Task> {
  readonly tools: HTMLElement;
}

const VOID: Field = { name: 'void', label: 'Voided: it counts for nobody' };

function without(names: readonly string[]): Values {
  return Object.fromEntries(names.map((name) => [name, undefined]));
}

/** The `stem`, with the lowest number that makes it differ from the `taken` ids. */
export function freeId(stem: string, taken: readonly string[], first = stem): string {
  let id = first;
  for (let number = 2; taken.includes(id); number++) id = stem + String(number);
  return id;
}

/** A choice of where the boards come from, and the fields of the source that is chosen. */
function sourceInput(
  sources: readonly BoardSource[],
  task: Values,
  { schemas }: TaskForms,
): Input<Values> & { readonly chooser: HTMLElement } {
  const used = sources.find(({ fields }) => task[fields[0].name] !== undefined) ?? sources[0];
  const chooser = choice(
    'Boards',
    used.title,
    sources.map(({ title }) => [title, title]),
  );
  const inputs = sources.map((source) =>
    fieldsInput(source.fields, schemas, source === used ? task : source.start),
  );
  const chosen = (): Input<Values> => inputs[sources.findIndex(({ title }) => title === chooser.read())];
  const element = div('', chosen().element);
  chooser.element.onchange = () => setChildren(element, chosen().element);
  const none = without(sources.flatMap(({ fields }) => fields.map(({ name }) => name)));
  return { element, chooser: chooser.element, read: () => ({ ...none, ...chosen().read() }) };
}

function taskInput(task: Task, forms: TaskForms, stage: Stage): TaskInput {
  const { title, sources, fields, omits = [] } = forms.formOf(task);
  const isOpen = stage !== 'attempted';
  const id = named('id', textInput('Task id', task.id, { required: true }));
  const points = named('points', numberInput('Points', task.points, { required: true }));
  const source = isOpen && sources ? sourceInput(sources, { ...task }, forms) : undefined;
  const values: Values = { ...task };
  const all = stage === 'new' ? fields : [...fields, VOID];
  // A change of marking can give a field another value, but cannot take its value away.
  const marking = all.flatMap((field) =>
    forms.changeable.includes(field.name) ? [{ ...field, required: values[field.name] !== undefined }] : [],
  );
  const rest = fieldsInput(isOpen ? all : marking, forms.schemas, values);

  const legend = h('legend', { className: 'field-name' }, `Task ${task.id}`);
  id.element.oninput = () => setChildren(legend, `Task ${id.read()}`);
  const tools = div('row');
  const element = h(
    'fieldset',
    { className: 'task' },
    legend,
    div(
      'stack',
      div('row spread', span('muted', title), tools),
      div('fields roomy', isOpen && id.element, points.element, source?.chooser),
      source?.element,
      rest.element,
    ),
  );
  const read = (): Task => ({
    ...task,
    ...without(omits),
    id: id.read(),
    points: points.read() ?? 0,
    ...source?.read(),
    ...rest.read(),
  });
  return { element, tools, read };
}

/** The tasks in order, with the means to add, move and remove them. Each keeps any field that is not shown. */
export class TasksInput implements Input<Task[]> {
  readonly element: HTMLElement;
  private readonly list = div('stack wide');
  private tasks: TaskInput[];

  constructor(
    tasks: readonly Task[],
    private readonly forms: TaskForms,
    private readonly stage: Stage,
  ) {
    this.tasks = tasks.map((task) => taskInput(task, forms, stage));
    const additions = forms.offered.map(({ title, start }) =>
      button('', () => this.add(start), `+ ${title}`),
    );
    const adder = h(
      'div',
      { className: 'row', role: 'group', ariaLabel: 'Add a task' },
      span('field-name', 'Add a task'),
      ...additions,
    );
    this.element =
      stage === 'attempted'
        ? card(
            'Tasks',
            muted(
              'Students have made counted attempts, so only the marking can change. It applies to every attempt, past and future.',
            ),
            this.list,
          )
        : card(
            'Tasks',
            muted('An attempt has every task, and its score is the sum of theirs.'),
            this.list,
            adder,
          );
    this.show();
  }

  read(): Task[] {
    return this.tasks.map((task) => task.read());
  }

  private add(start: Task): void {
    const id = freeId(
      start.id,
      this.read().map((task) => task.id),
    );
    const added = taskInput({ ...start, id }, this.forms, this.stage);
    this.change([...this.tasks, added]);
    added.element.querySelector('input')?.focus();
  }

  private move(index: number, by: number): void {
    const task = this.tasks[index];
    if (index + by < 0 || index + by === this.tasks.length) return;
    this.change(this.tasks.toSpliced(index, 1).toSpliced(index + by, 0, task));
    task.tools.querySelectorAll('button')[by < 0 ? 0 : 1].focus();
  }

  private change(tasks: TaskInput[]): void {
    this.tasks = tasks;
    this.show();
    // As after any other edit, a preview is now out of date.
    this.list.dispatchEvent(new Event('input', { bubbles: true }));
  }

  private show(): void {
    setChildren(this.list, ...this.tasks.map((task, index) => named(`tasks[${index}]`, task).element));
    if (this.stage === 'attempted') return;
    this.tasks.forEach(({ tools }, index) => {
      const up = iconButton('up', 'Move up', () => this.move(index, -1));
      const down = iconButton('down', 'Move down', () => this.move(index, 1));
      setAvailable(up, index > 0);
      setAvailable(down, index < this.tasks.length - 1);
      setChildren(
        tools,
        up,
        down,
        button('quiet', () => this.change(this.tasks.toSpliced(index, 1)), 'Remove'),
      );
    });
  }
}
