import { z } from 'zod';
import { BoxedIn } from '../../games/boxed-in/rules/position';
import { formOf, readRoomSource, type RoomSource } from '../../games/boxed-in/rules/room-source';
import { dealChaser } from '../../games/chaser/rules/deal';
import { ErrorCode, invalid, invalidFields, Refusal } from '../../platform/errors';
import { parseFields } from '../../platform/schema';
import type { ChaseTask, SolveTask, Task } from './assignment';
import { type GenerateDocument, TaskType } from './document';
import { CHASE_TASK, ID, SOLVE_TASK, TASK_TYPE } from './schema';

const ROOM_FORMS = ['level', 'xsb', 'layout', 'board', 'generate'] as const;
const NAMED = z.object({ id: ID });

/** The same refusal, with its fields placed in the task at `index` and its messages naming the task. */
export function inTask(task: { id: string }, index: number, refusal: Refusal): Refusal {
  const faults = refusal.errors.length > 0 ? refusal.errors : [{ field: '', message: refusal.message }];
  const { message, errors } = invalidFields(
    faults.map((fault) => ({
      field: fault.field === '' ? `tasks[${index}]` : `tasks[${index}].${fault.field}`,
      message: `${fault.message} (in task ${task.id === '' ? `number ${index + 1}` : `"${task.id}"`})`,
    })),
  );
  return new Refusal(refusal.code, message, errors);
}

export function readTask(value: unknown, index: number): Task {
  try {
    const { type } = parseFields(TASK_TYPE, value);
    return type === TaskType.Solve ? readSolveTask(value) : readChaseTask(value);
  } catch (error) {
    if (!(error instanceof Refusal)) throw error;
    throw inTask(NAMED.safeParse(value).data ?? { id: '' }, index, error);
  }
}

function readSolveTask(value: unknown): SolveTask {
  const written = parseFields(SOLVE_TASK, value);
  const { id, type, points, void: isVoid, efficiency, par, generate, ...source } = written;
  const task = { id, type, points, void: isVoid, efficiency };

  const forms = ROOM_FORMS.filter((form) => written[form] !== undefined);
  const rule = 'give exactly one of level, xsb, layout (with rows and cols), board and generate';
  if (forms.length === 0) throw new Refusal(ErrorCode.InvalidInput, `has no room; ${rule}`);
  if (forms.length > 1) throw invalid(forms[1], `does not go with ${forms[0]}; ${rule}`);

  if (generate === undefined) {
    checkRoom(source);
    return par === undefined ? { ...task, source } : { ...task, source, par };
  }
  if (par !== undefined) throw invalid('par', 'does not go with generate, as each room has its own par');
  checkGenerate(generate, source);
  return { ...task, generate };
}

function checkRoom(source: RoomSource): void {
  const room = readRoomSource(source);
  if (typeof room !== 'string') BoxedIn.fromRoom(room, formOf(source));
}

function checkGenerate({ minMoves, maxMoves }: GenerateDocument, beside: RoomSource): void {
  const stray = Object.keys(beside).at(0);
  if (stray !== undefined) throw invalid(stray, 'belongs inside generate');
  if (maxMoves < minMoves) throw invalid('generate.maxMoves', `must be at least minMoves, ${minMoves}`);
}

function readChaseTask(value: unknown): ChaseTask {
  const { id, type, points, void: isVoid, games, partial, ...settings } = parseFields(CHASE_TASK, value);
  dealChaser(settings, { seed: 0 });
  return { id, type, points, void: isVoid, games, partial, settings };
}
