import { LIMITS } from '../../engine/limits';
import { ErrorCode, type FieldError, invalid, invalidFields, Refusal } from '../../platform/errors';
import { MAX_ERRORS, parseFields } from '../../platform/schema';
import { decodeText, withoutFence } from '../../platform/text/decode';
import { parseZonedTime } from '../../platform/text/time';
import { ASSIGNMENT_LIMITS, type Task, type WrittenAssignment } from './assignment';
import { TaskType } from './document';
import { ASSIGNMENT } from './schema';
import { inTask, readTask } from './task';
import { parseYaml } from './yaml';

export { inTask, parseZonedTime };

/** Reads YAML or JSON. Whether a room can be solved, or a fair game dealt, is for the caller to find out. */
export function readAssignment(bytes: Uint8Array): WrittenAssignment {
  if (bytes.length > LIMITS.jsonBytes) {
    throw new Refusal(ErrorCode.TooLarge, 'An assignment may be at most 1 MB.');
  }
  const written = parseFields(ASSIGNMENT, parseYaml(withoutFence(decodeText(bytes))), 'document');
  const { id, title, opensAt, closesAt, tasks, ...settings } = written;
  const dates = readDates(opensAt ?? undefined, closesAt ?? undefined);
  return { id, title: title || id, ...dates, ...settings, tasks: readTasks(tasks) };
}

function readDates(opensAt?: string, closesAt?: string): Pick<WrittenAssignment, 'opensAt' | 'closesAt'> {
  const opens = opensAt === undefined ? -Infinity : parseZonedTime('opensAt', opensAt);
  const closes = closesAt === undefined ? Infinity : parseZonedTime('closesAt', closesAt);
  if (closes <= opens) throw invalid('closesAt', 'must be after opensAt');
  return {
    ...(opensAt !== undefined && { opensAt: new Date(opens).toISOString() }),
    ...(closesAt !== undefined && { closesAt: new Date(closes).toISOString() }),
  };
}

/** Reports the faults of several tasks at once, to save the teacher a round of uploads. */
function readTasks(values: readonly unknown[]): Task[] {
  const tasks: Task[] = [];
  const errors: FieldError[] = [];
  values.forEach((value, index) => {
    try {
      const task = readTask(value, index);
      if (tasks.some(({ id }) => id === task.id)) {
        throw inTask(task, index, invalid('id', 'is already the id of an earlier task'));
      }
      tasks.push(task);
    } catch (error) {
      if (!(error instanceof Refusal)) throw error;
      errors.push(...error.errors);
    }
  });
  if (errors.length > 0) throw invalidFields(errors.slice(0, MAX_ERRORS));

  const games = tasks.reduce((sum, task) => sum + (task.type === TaskType.Chase ? task.games : 1), 0);
  if (games > ASSIGNMENT_LIMITS.gamesPerAttempt) {
    throw invalid(
      'tasks',
      `come to ${games} games; an attempt has at most ${ASSIGNMENT_LIMITS.gamesPerAttempt}`,
    );
  }
  return tasks;
}
