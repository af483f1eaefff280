// What a change by staff does to grades: its preview, its outcome, and a clash with a colleague's.

import { hasStatus } from '../api/client.js';
import type { Schemas } from '../api/types.js';
import { muted, notice, offer, warningList } from '../ui/components.js';
import { button, ResultArea } from '../ui/controls.js';
import { type Child, div, h } from '../ui/dom.js';
import { withLabels } from '../ui/field-names.js';
import { count, formatNumber, formatPercent, formatScore } from '../ui/format.js';
import { navigate, navigateWith } from '../ui/navigation.js';
import { table } from '../ui/table.js';

type Effect = Schemas['ChangeEffect'];

/** A change to one student, which is previewed before it is saved. */
interface Step {
  preview(): Promise<{ effect?: Effect }>;
  /** A withdrawal answers with no effect. */
  save(): Promise<{ effect?: Effect }> | Promise<void>;
  /** What the change does, and what to say when it is done. */
  readonly intent: string;
  readonly done: string;
  readonly buttonText: string;
  /** Where to go when it is done, if this page will be no more. */
  readonly nextHash?: string;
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

/** With its percentage, if the grade that it is compared with has another maximum. */
function describe(grade: Schemas['ExportedGrade'], other: Schemas['ExportedGrade']): string {
  if (grade.excused) return 'Excused';
  if (grade.score === null) return 'No mark';
  const share = grade.maxScore === other.maxScore ? null : shareOf(grade);
  return formatScore(grade) + (share === null ? '' : ` (${formatPercent(share)})`);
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
        show: ({ before, after }) => describe(before, after),
      },
      {
        name: 'After',
        isNumber: true,
        value: ({ after }) => shareOf(after),
        show: ({ before, after }) => describe(after, before),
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
  options?: PreviewOptions,
): Promise<HTMLElement> {
  try {
    const { effect } = await step.preview();
    const save = (): Promise<Child> => saveStep(step, effect?.warnings ?? []).catch(explainClash);
    const confirm = button('primary', () => void resultArea.run(save), step.buttonText);
    return div('stack', h('p', {}, step.intent), effect && effectPreview(effect, confirm, options));
  } catch (error) {
    return explainClash(error);
  }
}

/** An attempt may have run out of time since the preview, so any warning that is new is shown too. */
async function saveStep(step: Step, previewed: readonly string[]): Promise<null> {
  const effect = (await step.save())?.effect;
  const news = effect?.warnings.filter((warning) => !previewed.includes(warning)) ?? [];
  const done = notice('good', step.done, effect && ` ${effectSummary(effect)}`);
  return navigateWith(div('stack', done, warningList(news)), step.nextHash);
}

/** A button that previews a step which needs no form. */
export function previewButton(text: string, step: Step): HTMLElement {
  const resultArea = new ResultArea();
  const preview = (): void => void resultArea.run(() => previewStep(step, resultArea));
  return div('stack', div('row', button('', preview, text)), resultArea.element);
}
