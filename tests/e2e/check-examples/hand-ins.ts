import { cpSync, mkdirSync, readFileSync, writeFileSync } from 'node:fs';
import path from 'node:path';
import { ROOT } from '../../support/files';

export const GAMES = path.join(ROOT, 'examples/games');

export interface Fault {
  /** The only part that may fail. */
  part: string;
  /** Text that the solution holds once, and what takes its place. */
  change: [from: string | RegExp, to: string];
  /** What the feedback must say. */
  says?: RegExp;
}

export interface Example {
  kind: string;
  /** The compiler or interpreter that marking it needs. */
  needs: string;
  /** The solution's files, from the example's folder of checks. */
  solution: string[];
  /** What a student's own build and editor leave behind. */
  leftovers: string[];
  faults: Record<string, Fault>;
}

/** Writes the example's solution into a folder, with a fault if one is given. */
export function writeSolution(dir: string, { kind, solution }: Example, fault?: Fault) {
  const texts = solution.map((file) => readFileSync(path.join(GAMES, 'checks', kind, file), 'utf8'));
  if (fault) expect(texts.join('').split(fault.change[0])).toHaveLength(2);
  mkdirSync(dir, { recursive: true });
  for (const [index, text] of texts.entries()) {
    writeFileSync(
      path.join(dir, path.basename(solution[index])),
      fault ? text.replace(...fault.change) : text,
    );
  }
}

/** Writes a right answer in another style, among all else that students hand in. */
export function writeMessyHandIn(dir: string, { kind, leftovers }: Example) {
  cpSync(path.join(__dirname, 'fixtures', kind), dir, { recursive: true });
  for (const file of leftovers) {
    mkdirSync(path.dirname(path.join(dir, file)), { recursive: true });
    writeFileSync(path.join(dir, file), Buffer.from('\x7fELF\x02\x01\x01\0\0\0\0 main \xff\xfe', 'latin1'));
  }
}
