import { roundMarks, sumMarks } from '../../engine/report';
import type { Room } from '../../games/boxed-in/rules/room';
import type { WrittenAssignment, ChaseTask, SolveTask } from './assignment';
import type { GenerateDocument } from './document';

type SolveMarks = Pick<SolveTask, 'id' | 'type' | 'points' | 'void' | 'efficiency'>;

/** It holds its own copy of the room, so it outlives the collection that the room came from. */
export interface FixedTask extends SolveMarks {
  readonly room: Room;
  /** Null if none was given and the solver found none. */
  readonly par: number | null;
}

export interface GeneratedTask extends SolveMarks {
  readonly generate: GenerateDocument;
}

export type PreparedTask = FixedTask | GeneratedTask | ChaseTask;

/** An assignment whose tasks have been tried and found fit to set. */
export interface PreparedAssignment extends Omit<WrittenAssignment, 'tasks'> {
  readonly tasks: readonly PreparedTask[];
}

export function maxScoreOfTask(task: PreparedTask): number {
  return task.void ? 0 : roundMarks(task.points);
}

export function maxScoreOf({ tasks }: PreparedAssignment): number {
  return sumMarks(tasks.map(maxScoreOfTask));
}
