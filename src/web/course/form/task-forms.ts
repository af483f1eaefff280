// Which fields the form shows for each type of task that this server has.

import { fetchKinds } from '../../api/games.js';
import { addedGameSettings, fetchSpec, propertiesOf, type Schema, type Spec } from '../../api/spec.js';
import type { Kind, Schemas } from '../../api/types.js';
import { capitalise } from '../../ui/format.js';
import { describedField, type Field, TYPES_PREFIX, type Values } from './field.js';

export type Task = Schemas['TaskDocument'];

/** One way to give a task its boards. A task uses the way whose first field it has. */
export interface BoardSource {
  readonly title: string;
  readonly fields: readonly Field[];
  /** What it holds when it is first chosen. */
  readonly start: Values;
}

export interface TaskForm {
  readonly title: string;
  /** A new task. Its id gets a number if it is taken. */
  readonly start: Task;
  readonly sources?: readonly BoardSource[];
  /** Any other field whose description starts with this type is shown after these. */
  readonly fields: readonly Field[];
  /** Fields that are neither shown nor saved, as the server only reports them or a source does their job. */
  readonly omits?: readonly string[];
}

export const EFFICIENCY: Field = {
  name: 'efficiency',
  label: 'Efficiency',
  look: 'share',
  hint: 'The share of the marks that depends on how few moves are made.',
};

function addedGameForm({ kind, title }: Kind, settings: Schema): TaskForm {
  return {
    title,
    start: { id: kind, type: 'play', points: 10, game: kind },
    fields: [{ name: 'settings', label: `Settings of ${title}`, schema: settings }, EFFICIENCY],
  };
}

export class TaskForms {
  /** One for each built-in type of task, and one for each added game. */
  readonly offered: readonly TaskForm[];
  readonly schemas: Readonly<Record<string, Schema>>;
  /** The fields that can change once students have made attempts. */
  readonly changeable: readonly string[];

  private constructor(
    readonly spec: Spec,
    kinds: readonly Kind[],
    builtIn: readonly TaskForm[],
  ) {
    this.schemas = propertiesOf(spec, 'TaskDocument');
    this.changeable = Object.keys(propertiesOf(spec, 'TaskChange'));
    const added = kinds.flatMap((kind) => {
      const settings = addedGameSettings(spec, kind.kind);
      return settings ? [addedGameForm(kind, settings)] : [];
    });
    const known = ['play', ...builtIn.map(({ start }) => start.type)];
    const others = (this.schemas.type.enum ?? []).flatMap((type) =>
      type === null || known.includes(type) ? [] : [plainForm(type)],
    );
    this.offered = [...builtIn, ...added, ...others];
  }

  static async fetch(builtIn: readonly TaskForm[], signal: AbortSignal): Promise<TaskForms> {
    const [spec, kinds] = await Promise.all([fetchSpec(signal), fetchKinds(signal)]);
    return new TaskForms(spec, kinds, builtIn);
  }

  /** With every field that its type takes. */
  formOf({ type, game }: Task): TaskForm {
    const form =
      this.offered.find(({ start }) => start.type === type && start.game === game) ?? plainForm(type);
    const listed = [form, ...(form.sources ?? [])].flatMap(({ fields }) => fields.map(({ name }) => name));
    const placed = [...listed, ...(form.omits ?? []), ...Object.keys(form.start)];
    const rest = Object.entries(this.schemas).filter(
      ([name, { description = '' }]) =>
        !placed.includes(name) && TYPES_PREFIX.exec(description)?.[0].includes(`\`${type}\``),
    );
    return { ...form, fields: [...form.fields, ...rest.map(([name, each]) => describedField(name, each))] };
  }
}

function plainForm(type: string): TaskForm {
  return { title: capitalise(type), start: { id: type, type, points: 10 }, fields: [] };
}
