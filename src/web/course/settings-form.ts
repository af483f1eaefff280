// The fields of an assignment that can be changed after it is set.

import type { Assignment, Schemas } from '../api/types.js';
import { card, muted } from '../ui/components.js';
import { div } from '../ui/dom.js';
import {
  checkbox,
  choice,
  durationInput,
  type Input,
  inputGrid,
  inputGroup,
  longTextInput,
  numberInput,
  percentInput,
  textInput,
  TIME_ZONE_NOTE,
  timeInput,
} from '../ui/inputs.js';

type TaskChange = Schemas['TaskChange'];
export type Settings = Schemas['AssignmentChange'] & { tasks: TaskChange[] };

const REQUIRED = { required: true };
const KEEP = [
  ['best', 'The best'],
  ['last', 'The last'],
] as const;

/** A task has fields only for the marking that its type has. */
function taskInput(task: Assignment['tasks'][number]): Input<TaskChange> {
  const share = (label: string, value?: number): Input<number | undefined> | undefined =>
    value === undefined ? undefined : percentInput(label, value, REQUIRED);
  const points = numberInput('Points', task.points, REQUIRED);
  const efficiency = share('Depends on the move count', task.efficiency);
  const partial = share('Partial credit', task.partial);
  const fullMarksAt = share('Full marks at', task.fullMarksAt);
  const closeHints =
    task.closeHints === undefined ? undefined : checkbox('Hints are closed', task.closeHints);
  const isVoid = checkbox('Voided: it counts for nobody', task.void ?? false);
  return {
    element: inputGroup(
      `Task ${task.id}`,
      inputGrid(points, efficiency, partial, fullMarksAt, closeHints, isVoid),
    ),
    read: () => ({
      id: task.id,
      points: points.read(),
      efficiency: efficiency?.read(),
      partial: partial?.read(),
      fullMarksAt: fullMarksAt?.read(),
      closeHints: closeHints?.read(),
      void: isVoid.read(),
    }),
  };
}

function lateInput({ late }: Assignment): Input<Settings['late']> {
  const until = timeInput('Late work until', late?.until ?? null);
  const penalty = percentInput('Penalty for each day', late?.penaltyPerDay);
  const read = (): Settings['late'] => {
    const [time, penaltyPerDay] = [until.read(), penalty.read()];
    if (time === null) return null;
    if (penaltyPerDay === undefined) throw new Error('Give late work a penalty for each day. It may be 0.');
    return { until: time, penaltyPerDay };
  };
  return { element: inputGrid(until, penalty), read };
}

export function settingsInput(assignment: Assignment): Input<Settings> {
  const title = textInput('Title', assignment.title, REQUIRED);
  const description = longTextInput('Description, in Markdown', assignment.description ?? '');
  const opensAt = timeInput('Opens', assignment.opensAt);
  const closesAt = timeInput('Closes', assignment.closesAt);
  const late = lateInput(assignment);
  const attempts = numberInput('Counted attempts', assignment.attempts, { ...REQUIRED, min: '1', step: '1' });
  const timeLimit = durationInput('Time limit', assignment.timeLimitSeconds);
  const keep = choice('Attempt that counts', assignment.keep, KEEP);
  const practice = checkbox('Students may practise', assignment.practice);
  const leaderboard = checkbox('Students see the leaderboard', assignment.leaderboard);
  const tasks = assignment.tasks.map(taskInput);
  const element = div(
    'stack wide',
    card('What students read', title.element, description.element),
    div(
      'halves',
      card(
        'Dates',
        muted(`${TIME_ZONE_NOTE} Leave a time empty for none.`),
        inputGrid(opensAt, closesAt),
        late.element,
      ),
      card('Attempts', inputGrid(attempts, timeLimit, keep), inputGrid(practice, leaderboard)),
    ),
    card(
      'Marking',
      muted('Every attempt, past and future, is marked by these.'),
      ...tasks.map((task) => task.element),
    ),
  );
  const read = (): Settings => ({
    title: title.read(),
    description: description.read() || null,
    opensAt: opensAt.read(),
    closesAt: closesAt.read(),
    late: late.read(),
    attempts: attempts.read(),
    timeLimitSeconds: timeLimit.read(),
    keep: keep.read(),
    practice: practice.read(),
    leaderboard: leaderboard.read(),
    tasks: tasks.map((task) => task.read()),
  });
  return { element, read };
}
