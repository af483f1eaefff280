import { getAll, patch, post } from '../../api/client.js';
import type { Assignment, Attempt, Grade, Person } from '../../api/types.js';
import { card, empty, folded, muted, notice, page, warningList } from '../../ui/components.js';
import { confirmButton } from '../../ui/controls.js';
import { div, h, link } from '../../ui/dom.js';
import { joinParts } from '../../ui/format.js';
import { navigateWith, type PageContext } from '../../ui/navigation.js';
import { table } from '../../ui/table.js';
import {
  COURSE,
  findPerson,
  getGrade,
  getMe,
  getStudents,
  studentGradeHash,
  studentHash,
  STUDENTS,
} from '../common.js';
import { attemptsTable, formatGrade, gradeNotes } from '../grade.js';
import { detailsCard } from './details.js';
import { detailsOf, nameWithDetails, personColumn, STATE_COLUMN, stateBadge } from './names.js';
import { tokenCard } from './tokens.js';

function workCard({ id, title }: Assignment, grade: Grade, attempts: readonly Attempt[]): HTMLElement {
  const own = attempts.filter(({ assignmentId }) => assignmentId === id);
  const notes = gradeNotes(grade);
  return h(
    'section',
    { className: 'card' },
    div(
      'card-head',
      h('h2', {}, link(studentGradeHash(id, grade.studentId), '', title)),
      h('strong', {}, formatGrade(grade)),
    ),
    notes !== '' && muted(notes),
    own.length > 0 ? attemptsTable(own, grade) : muted('No attempts yet.'),
  );
}

function enrolmentCard(student: Person): HTMLElement {
  const withdrawn = !student.withdrawn;
  const verb = withdrawn ? 'Withdraw' : 'Reinstate';
  const change = async (): Promise<null> => {
    await patch('/v1/people/{id}', { path: { id: student.id }, body: { withdrawn } });
    return navigateWith(notice('good', `${student.name} is ${withdrawn ? 'withdrawn' : 'reinstated'}.`));
  };
  return card(
    'Enrolment',
    muted('A withdrawn student keeps their work, cannot sign in, and is in no export.'),
    confirmButton(`${verb} the student`, `${verb} ${nameWithDetails(student)}?`, change),
  );
}

function mergeCard(student: Person, students: readonly Person[]): HTMLElement | false {
  const isNamesake = ({ name }: Person): number => Number(name === student.name);
  const others = students.filter(({ id }) => id !== student.id).sort((a, b) => isNamesake(b) - isNamesake(a));
  if (others.length === 0) return false;
  const mergeButton = (into: Person): HTMLElement => {
    const merge = async (): Promise<null> => {
      const merged = await post('/v1/people/{id}/merge', {
        path: { id: student.id },
        body: { into: into.id },
      });
      const done = notice('good', `Merged. ${merged.name} now has the work of both.`);
      return navigateWith(div('stack', done, warningList(merged.warnings)), studentHash(merged.id));
    };
    const question = `Merge ${nameWithDetails(student)} into ${nameWithDetails(into)}? Only the second one's token will work. This cannot be undone.`;
    return confirmButton('Merge into', question, merge);
  };
  return card(
    'Merge',
    muted('If one person is here twice, hand this work to the other entry. This one and its token then go.'),
    folded(
      'Choose the student who stays',
      table<Person>('Other students', others, [
        personColumn(),
        STATE_COLUMN,
        { name: 'Action', value: () => null, show: mergeButton },
      ]),
    ),
  );
}

export async function studentPage({ params: [id], signal }: PageContext): Promise<HTMLElement> {
  const [me, students, assignments, attempts] = await Promise.all([
    getMe(signal),
    getStudents(signal),
    getAll('/v1/assignments', { signal }),
    getAll('/v1/attempts', { query: { studentId: id }, signal }),
  ]);
  const student = findPerson(students, id);
  const cards = await Promise.all(
    assignments
      .toReversed()
      .map(async (each) => workCard(each, await getGrade(each.id, id, signal), attempts)),
  );
  const work = cards.length > 0 ? cards : [empty('No assignments yet')];
  return page(
    {
      title: student.name,
      breadcrumbs: [COURSE, STUDENTS],
      note: joinParts(detailsOf(student), ...student.sections),
      aside: stateBadge(student),
    },
    me.role === 'staff'
      ? div(
          'split',
          div('stack wide', ...work, mergeCard(student, students)),
          div('stack wide', detailsCard(student, students), tokenCard(student), enrolmentCard(student)),
        )
      : div('stack wide', ...work),
  );
}
