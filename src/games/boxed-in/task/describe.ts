import { percent, plural } from '../../../engine/feedback';
import { efficiencySummary } from '../../../engine/par-marking';
import { keysSummary, runSummary } from '../../../engine/task-fields';
import { makeXsb } from '../rules/xsb';
import type { LevelsTask, SolveTask } from './fields';
import { countRooms } from './levels';

export function solveSummary(task: SolveTask): string {
  const { partial } = task;
  return [
    whatToSolve(task),
    partial === 0
      ? 'Only a solved room earns marks.'
      : `A room that is not solved earns ${percent(partial)} of its marks, times the share of its uncovered targets that you covered.`,
    efficiencySummary(task, 'room' in task ? task.par : null),
    ...keysSummary(task),
    'levels' in task && task.practiceLevels !== undefined && 'Practice attempts get other rooms.',
    ...runSummary(task),
  ]
    .filter(Boolean)
    .join(' ');
}

function whatToSolve(task: SolveTask): string {
  if ('room' in task) return 'Solve one Boxed In room.';
  if ('generate' in task) return 'Solve a Boxed In room that is new for each attempt.';
  const count = countRooms(task);
  const drawn = count < task.levelCount ? `, drawn from ${task.levelCount} for each attempt` : '';
  const shares = count > 1 ? ' Each has an equal share of the marks.' : '';
  return `Solve ${plural(count, 'Boxed In room')}${drawn}.${shares}`;
}

export function describeSolveTask(task: SolveTask): { marking: string; board: string } {
  const { efficiency, partial, maxKeys } = task;
  const { par, board } = describeRooms(task);
  const marking = [
    `par ${par}, efficiency ${efficiency}`,
    partial > 0 && `partial ${partial}`,
    maxKeys !== undefined && `at most ${plural(maxKeys, 'key')}`,
  ];
  return { marking: marking.filter(Boolean).join(', '), board };
}

function describeRooms(task: SolveTask): { par: number | string; board: string } {
  if ('room' in task) {
    return { par: task.par ?? 'unknown', board: `${task.room.rows} × ${task.room.cols}, fixed` };
  }
  if ('levels' in task) {
    return { par: task.hasPars ? 'for each level' : 'unknown', board: describeLevels(task) };
  }
  const { rows, cols, boxes, minMoves, maxMoves } = task.generate;
  return {
    par: `${minMoves} to ${maxMoves}`,
    board: `${rows} × ${cols}, generated, ${boxes} ${boxes === 1 ? 'box' : 'boxes'}`,
  };
}

function describeLevels({ levels, levelCount, pick, practiceLevels }: LevelsTask): string {
  const count = `${pick === undefined ? '' : `${pick} of `}${plural(levelCount, 'level')}`;
  return `${count} from ${levels}${practiceLevels === undefined ? '' : `, practice on ${practiceLevels}`}`;
}

export function presentSolveTask(task: SolveTask, withBoards: boolean): object {
  if ('generate' in task) return task;
  if ('room' in task) {
    const { room, par, fromLevel, isHidden, ...marking } = task;
    return { ...marking, par: par ?? undefined, ...(withBoards && { xsb: makeXsb(room), fromLevel }) };
  }
  const { dealSet, levelCount, practiceCount, hasPars, isHidden, levels, practiceLevels, ...marking } = task;
  // The name of a well-known collection would be enough to find its rooms.
  return { ...marking, games: countRooms(task), ...(withBoards && { levels, practiceLevels }) };
}
