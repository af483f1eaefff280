import { getAll, put, remove } from '../api/client.js';
import type { Assignment, Grade } from '../api/types.js';
import { card, muted, notice, page, stat, stats } from '../ui/components.js';
import { confirmButton, form, submit } from '../ui/controls.js';
import { div, link } from '../ui/dom.js';
import { formatNumber } from '../ui/format.js';
import { checkbox, inputGrid, numberInput, textInput } from '../ui/inputs.js';
import { navigateWith, type PageContext } from '../ui/navigation.js';
import {
  assignmentHash,
  COURSE,
  findPerson,
  getAssignment,
  getGrade,
  getStudents,
  studentHash,
} from './common.js';
import { extensionCard } from './extension.js';
import { attemptsTable, formatGrade, gradeNotice } from './grade.js';
import { detailsOf } from './people/names.js';
import { attemptsUsed, datesOf } from './terms.js';

function overrideCard({ id, maxScore }: Assignment, { studentId, name, override }: Grade): HTMLElement {
  const path = { id, studentId };
  const score = numberInput(`Score out of ${formatNumber(maxScore)}`, override?.score ?? undefined);
  const excused = checkbox('Excused, with no score', override?.excused ?? false);
  const reason = textInput('Reason, which the student can read', override?.reason ?? '', { required: true });
  const showScore = (): void => {
    score.element.hidden = excused.read();
  };
  excused.element.onchange = showScore;
  showScore();
  const save = async (): Promise<HTMLElement | null> => {
    if (!excused.read() && score.read() === undefined) {
      return notice('bad', 'Give a score, or excuse the student.');
    }
    const body = { ...(excused.read() ? { excused: true } : { score: score.read() }), reason: reason.read() };
    await put('/v1/assignments/{id}/overrides/{studentId}', { path, body });
    return navigateWith(notice('good', `The override of ${name} is saved.`));
  };
  const withdraw = async (): Promise<null> => {
    await remove('/v1/assignments/{id}/overrides/{studentId}', { path });
    return navigateWith(notice('good', `${name} has the grade that their attempts earn.`));
  };
  return card(
    'Override',
    muted('It stands in every list and export, through any regrade.'),
    form(save, inputGrid(excused, score), reason.element, div('row', submit('Save the override'))),
    override &&
      confirmButton('Withdraw the override', `Give ${name} the grade that their attempts earn?`, withdraw),
  );
}

/** One student in one assignment, for staff and tutors. */
export async function studentGradePage({
  params: [id, studentId],
  signal,
}: PageContext): Promise<HTMLElement> {
  const [assignment, students, grade, attempts, extensions] = await Promise.all([
    getAssignment(id, signal),
    getStudents(signal),
    getGrade(id, studentId, signal),
    getAll('/v1/attempts', { query: { assignmentId: id, studentId }, signal }),
    getAll('/v1/assignments/{id}/extensions', { path: { id }, signal }),
  ]);
  const student = findPerson(students, studentId);
  const extension = extensions.find((each) => each.studentId === studentId);
  const allowed = assignment.attempts + (extension?.extraAttempts ?? 0);
  return page(
    {
      title: student.name,
      breadcrumbs: [COURSE, [assignment.title, assignmentHash(id)]],
      note: detailsOf(student),
      aside: link(studentHash(studentId), 'button', 'All their work'),
    },
    card(
      'Attempts',
      muted(`For the class: ${datesOf(assignment)}`),
      stats(stat('Grade', formatGrade(grade)), stat('Attempts used', attemptsUsed(grade.attempts, allowed))),
      gradeNotice(grade, attempts),
      attemptsTable(attempts, grade),
    ),
    div('halves', extensionCard(assignment, student, extension), overrideCard(assignment, grade)),
  );
}
