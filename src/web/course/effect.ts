// What a change by staff does to grades: its preview, its outcome, and a clash with a colleague's.

import { hasStatus } from '../api/client.js';
import type { Schemas } from '../api/types.js';
import { muted, notice, offer, warningList } from '../ui/components.js';
import { button, ResultArea } from '../ui/controls.js';
import { type Child, div, h } from '../ui/dom.js';
import { withLabels } from '../ui/field-names.js';
import { count, formatNumber, formatScore } from '../ui/format.js';
import { navigate, navigateWith } from '../ui/navigation.js';
import { table } from '../ui/table.js';

type Effect = Schemas['ChangeEffect'];

/** A change to one student's extension or override. */
interface Step {
  preview(): Promise<{ effect?: Effect }>;
  /** A withdrawal answers with no effect. */
  save(): Promise<{ effect?: Effect }> | Promise<void>;
  /** What the change does, and what to say when it is done. */
  readonly intent: string;
  readonly done: string;
  readonly buttonText: string;
}

interface PreviewOptions {
  /** Warnings then name a field by its label in this form. */
  readonly form?: HTMLElement;
  /** For a change that is not about one assignment. */
  readonly namesAssignments?: boolean;
}

const PRECONDITION_FAILED = 412;

function shareOf({ score, maxScore }: Schemas['ExportedGrade']): number | null {
  return score === null || maxScore === 0 ? null : score / maxScore;
}

function describe(grade: Schemas['ExportedGrade']): string {
  if (grade.excused) return 'Excused';
  return grade.score === null ? 'No mark' : formatScore(grade);
}

function movedGrades({ grades, gradesMoved }: Effect, namesAssignments: boolean): Child[] {
  if (grades.length === 0) return [];
  return [
    table('Grades that move', grades, [
      {
        name: 'Student',
        value: ({ name, assignmentId }) => (namesAssignments ? `${name}, in ${assignmentId}` : name),
      },
      {
        name: 'Before',
        isNumber: true,
        value: ({ before }) => shareOf(before),
        show: ({ before }) => describe(before),
      },
      {
        name: 'After',
        isNumber: true,
        value: ({ after }) => shareOf(after),
        show: ({ after }) => describe(after),
      },
    ]),
    gradesMoved > grades.length &&
      muted(`These are the ${formatNumber(grades.length)} that fall furthest or rise least.`),
  ];
}

/** What a dry run found, with the button that makes the change. */
export function effectPreview(
  effect: Effect,
  confirmButton: HTMLElement,
  { form, namesAssignments = false }: PreviewOptions = {},
): HTMLElement {
  const { gradesMoved, attemptsEnded, warnings } = effect;
  const ended = attemptsEnded > 0 ? `, and end ${count(attemptsEnded, 'open attempt')} at once` : '';
  return div(
    'stack',
    warningList(form ? warnings.map((warning) => withLabels(warning, form)) : warnings),
    ...movedGrades(effect, namesAssignments),
    offer(
      gradesMoved + attemptsEnded > 0 ? 'warn' : 'info',
      h('strong', {}, `This will move ${count(gradesMoved, 'grade')}${ended}. Nothing has changed yet.`),
      confirmButton,
    ),
  );
}

export function effectSummary({ gradesMoved, attemptsEnded }: Effect): string {
  const ended = attemptsEnded > 0 ? `, and ${count(attemptsEnded, 'open attempt')} ended` : '';
  return `${count(gradesMoved, 'grade')} moved${ended}.`;
}

/** For `catch`, after a change that was sent with `ifVersion`. Any other error is thrown on. */
export function explainClash(error: unknown): HTMLElement {
  if (!hasStatus(error, PRECONDITION_FAILED)) throw error;
  return offer(
    'bad',
    'Someone has changed this since you opened the page, so nothing was saved. Load their change, and then make yours again.',
    button('', () => navigate(), 'Reload'),
  );
}

export async function previewStep(
  step: Step,
  resultArea: ResultArea,
  form?: HTMLElement,
): Promise<HTMLElement> {
  try {
    const { effect } = await step.preview();
    const save = (): Promise<Child> => saveStep(step, effect?.warnings ?? []).catch(explainClash);
    const confirm = button('primary', () => void resultArea.run(save), step.buttonText);
    return div('stack', h('p', {}, step.intent), effect && effectPreview(effect, confirm, { form }));
  } catch (error) {
    return explainClash(error);
  }
}

/** An attempt may have run out of time since the preview, so any warning that is new is shown too. */
async function saveStep(step: Step, previewed: readonly string[]): Promise<null> {
  const effect = (await step.save())?.effect;
  const news = effect?.warnings.filter((warning) => !previewed.includes(warning)) ?? [];
  const done = notice('good', step.done, effect && ` ${effectSummary(effect)}`);
  return navigateWith(div('stack', done, warningList(news)));
}

/** A button that previews a step which needs no form. */
export function previewButton(text: string, step: Step): HTMLElement {
  const resultArea = new ResultArea();
  const preview = (): void => void resultArea.run(() => previewStep(step, resultArea));
  return div('stack', div('row', button('', preview, text)), resultArea.element);
}
