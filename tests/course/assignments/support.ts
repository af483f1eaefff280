import '../../../src/games';
import { readAssignment } from '../../../src/course/assignments/read';
import { Refusal } from '../../../src/platform/errors';

export const TASK = '{ id: first, type: solve, points: 10, level: starter/1 }';

export function read(text: string) {
  return readAssignment(Buffer.from(text));
}

export function withFields(fields: string) {
  return `id: lab\n${fields}\ntasks: [${TASK}]\n`;
}

export function withTask(fields: string) {
  return `id: lab\ntasks:\n  - ${TASK}\n  - { id: second, points: 5, ${fields} }\n`;
}

export function refusalOf(text: string) {
  try {
    read(text);
  } catch (error) {
    if (error instanceof Refusal) return error;
    throw error;
  }
  throw new Error('The assignment was accepted.');
}
