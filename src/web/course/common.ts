import { get, getAll } from '../api/client.js';
import type { Assignment, Attempt, Person } from '../api/types.js';
import { type Breadcrumb, page, statusBadge, tabs } from '../ui/components.js';
import { type Child, h, link } from '../ui/dom.js';
import { count, formatDuration, formatScore, formatTime } from '../ui/format.js';
import { address } from '../ui/navigation.js';
import { type Column, table } from '../ui/table.js';

export const COURSE: Breadcrumb = ['Course', '#/course'];

export const assignmentHash = (id: string): string => address`#/course/assignments/${id}`;
export const attemptHash = (id: string): string => address`#/course/attempts/${id}`;
export const studentHash = (id: string): string => address`#/course/students/${id}`;

export function getMe(signal: AbortSignal): Promise<Person> {
  return get('/v1/me', { signal });
}

export function getAssignment(id: string, signal: AbortSignal): Promise<Assignment> {
  return get('/v1/assignments/{id}', { path: { id }, signal });
}

export function getStudents(signal: AbortSignal): Promise<Person[]> {
  return getAll('/v1/students', { signal });
}

const STAFF_TABS = { Assignments: '#/course', Students: '#/course/students' };

export function staffPage(title: keyof typeof STAFF_TABS, note: string, ...content: Child[]): HTMLElement {
  const aside = tabs(STAFF_TABS[title], ...Object.entries(STAFF_TABS));
  return page({ title, note, aside }, ...content);
}

export function datesOf({ status, opensAt, closesAt }: Assignment): string {
  if (status === 'upcoming' && opensAt) return `Opens ${formatTime(opensAt)}`;
  if (!closesAt) return 'No closing time';
  return `${status === 'closed' ? 'Closed' : 'Closes'} ${formatTime(closesAt)}`;
}

export function termsOf(assignment: Assignment): string {
  const { attempts, timeLimitSeconds, keep, practice } = assignment;
  const allowance = `${count(attempts, 'attempt')} of ${formatDuration(timeLimitSeconds)}`;
  return `${datesOf(assignment)} · ${allowance} · the ${keep} counts${practice ? ' · practice allowed' : ''}`;
}

export function attemptName({ practice, number }: Attempt): string {
  return `${practice ? 'Practice' : 'Attempt'} ${number}`;
}

/** Newest first. */
export function attemptsTable(attempts: readonly Attempt[], ...leading: Column<Attempt>[]): HTMLElement {
  return table('Attempts', attempts.toReversed(), [
    ...leading,
    {
      name: 'Attempt',
      value: attemptName,
      show: (each) => link(attemptHash(each.id), '', attemptName(each)),
    },
    {
      name: 'Score',
      isNumber: true,
      value: ({ score }) => score,
      show: (each) => (each.status === 'open' ? statusBadge(each.status) : formatScore(each)),
    },
    {
      name: 'Started',
      value: ({ startedAt }) => startedAt,
      show: ({ startedAt }) => h('time', { dateTime: startedAt }, formatTime(startedAt)),
    },
  ]);
}

export function tasksTable({ tasks }: Assignment): HTMLElement {
  return table('Tasks', tasks, [
    { name: 'Task', value: ({ id }) => id },
    {
      name: 'What earns the marks',
      value: (task) => (task.void ? 'Voided: it earns no marks' : (task.summary ?? task.type)),
    },
    { name: 'Marks', isNumber: true, value: (task) => (task.void ? 0 : task.points) },
  ]);
}
