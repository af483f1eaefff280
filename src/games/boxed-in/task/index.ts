import { efficiencySummary, type ParResult, parResult, parScore } from '../../../engine/par-marking';
import type { ParsedTask, TaskDefinition } from '../../../engine/task-definition';
import { invalid } from '../../../platform/errors';
import { generateLevel } from '../generator/generate';
import { BOXED_IN, BoxedIn } from '../rules/position';
import { makeXsb } from '../rules/xsb';
import { judgeRoom, type RoomResult, solveFeedback } from './feedback';
import { readSolveTask, SOLVE_FIELDS, type SolveTask, type WrittenSolveTask } from './fields';
import { prepareSolveTask } from './prepare';

/** One Boxed In room: the same for everyone, or generated afresh for each attempt. */
export const solveTask: TaskDefinition<
  ParsedTask<typeof SOLVE_FIELDS>,
  WrittenSolveTask,
  SolveTask,
  RoomResult,
  ParResult
> = {
  type: 'solve',
  fields: SOLVE_FIELDS,
  editable: ['efficiency'],
  boardFields: ['xsb'],

  read: readSolveTask,
  countGames: () => 1,
  prepare: prepareSolveTask,
  checkChange(task) {
    if (task.efficiency > 0 && 'room' in task && task.par === null) {
      throw invalid('efficiency', 'needs a par, and there is none');
    }
  },

  dealKey: (task) => ('room' in task ? undefined : JSON.stringify(task.generate)),
  deal(task, newSeed) {
    const { room, par } = 'room' in task ? task : generateLevel(task.generate, newSeed());
    return [{ kind: BOXED_IN, deal: BoxedIn.fromRoom(room).saveDeal(), par }];
  },
  closesHints: () => BOXED_IN,

  judge: judgeRoom,
  result: parResult,
  score: parScore,
  feedback: solveFeedback,

  summary(task) {
    const [room, par] =
      'room' in task
        ? ['one Boxed In room', task.par]
        : ['a Boxed In room that is new for each attempt', null];
    return `Solve ${room}. Only a solved room earns marks. ${efficiencySummary(task, par)}`;
  },
  describe(task) {
    const marking = (par: number | string): string => `par ${par}, efficiency ${task.efficiency}`;
    if ('room' in task) {
      return {
        marking: marking(task.par ?? 'unknown'),
        board: `${task.room.rows} × ${task.room.cols}, fixed`,
      };
    }
    const { rows, cols, boxes, minMoves, maxMoves } = task.generate;
    return {
      marking: marking(`${minMoves} to ${maxMoves}`),
      board: `${rows} × ${cols}, generated, ${boxes} ${boxes === 1 ? 'box' : 'boxes'}`,
    };
  },
  present(task, withBoards) {
    if (!('room' in task)) return task;
    const { room, par, ...marking } = task;
    return { ...marking, par: par ?? undefined, xsb: withBoards ? makeXsb(room) : undefined };
  },
};
