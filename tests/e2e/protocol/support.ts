import path from 'node:path';
import { gridref } from '../../support/cli';
import { ROOT } from '../../support/files';

export const LAB = path.join(ROOT, 'examples', 'http-lab');
export const solution = (file: string) => path.join(__dirname, 'solutions', file);
export const ALL = ['plain', 'paging', 'economy', 'unavailable', 'rate-limited', 'lost-answer', 'conflict'];

export async function grade(...command: string[]) {
  const { stdout } = await gridref([
    'grade',
    path.join(LAB, 'assignment.yaml'),
    '--format',
    'json',
    '--',
    ...command,
  ]);
  const [{ score, feedback }] = JSON.parse(stdout).tasks;
  return {
    score,
    feedback: feedback.replace(/\s+/g, ' '),
    passed: [...feedback.matchAll(/^(\S+): passed$/gm)].map(([, drill]) => drill),
  };
}
