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

const PRECONDITION_FAILED = 412;

function shareOf({ score, maxScore }: Schemas['ExportedGrade']): number | null {
  return score === null || maxScore === 0 ? null : score / maxScore;
}

function describe(grade: Schemas['ExportedGrade']): string {
  if (grade.excused) return 'Excused';
  return grade.score === null ? 'No mark' : formatScore(grade);
}

function movedGrades({ grades, gradesMoved }: Effect): Child[] {
  if (grades.length === 0) return [];
  const isMixed = new Set(grades.map(({ assignmentId }) => assignmentId)).size > 1;
  return [
    table('Grades that move', grades, [
      {
        name: 'Student',
        value: ({ name, assignmentId }) => (isMixed ? `${name}, in ${assignmentId}` : name),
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

/** What a dry run found, with the button that makes the change. With a `form`, warnings use its labels. */
export function effectPreview(effect: Effect, confirmButton: HTMLElement, form?: HTMLElement): HTMLElement {
  const { gradesMoved, attemptsEnded, warnings } = effect;
  const ended = attemptsEnded > 0 ? `, and end ${count(attemptsEnded, 'open attempt')} at once` : '';
  return div(
    'stack',
    warningList(form ? warnings.map((warning) => withLabels(warning, form)) : warnings),
    ...movedGrades(effect),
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

export function previewStep(step: Step, resultArea: ResultArea, form?: HTMLElement): Promise<HTMLElement> {
  const save = async (): Promise<null> => {
    const effect = (await step.save())?.effect;
    return navigateWith(notice('good', step.done, effect && ` ${effectSummary(effect)}`));
  };
  const confirm = button(
    'primary',
    () => void resultArea.run(() => save().catch(explainClash)),
    step.buttonText,
  );
  return step
    .preview()
    .then(({ effect }) =>
      div('stack', h('p', {}, step.intent), effect && effectPreview(effect, confirm, form)),
    )
    .catch(explainClash);
}

/** A button that previews a step which needs no form. */
export function previewButton(text: string, step: Step): HTMLElement {
  const resultArea = new ResultArea();
  const preview = (): void => void resultArea.run(() => previewStep(step, resultArea));
  return div('stack', div('row', button('', preview, text)), resultArea.element);
}
