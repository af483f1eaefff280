import { spawnSync } from 'node:child_process';
import { mkdirSync, realpathSync, writeFileSync } from 'node:fs';
import path from 'node:path';
import { withNativeProgram } from '../../../src/autograder/c/native';
import { scratchDir } from '../../support/files';

export type Files = Record<string, string | Buffer>;

export function folderOf(files: Files) {
  const dir = realpathSync(scratchDir());
  for (const [name, content] of Object.entries(files)) {
    mkdirSync(path.dirname(path.join(dir, name)), { recursive: true });
    writeFileSync(path.join(dir, name), content);
  }
  return dir;
}

export const HEADER =
  '#ifndef GAME_H\n#define GAME_H\n#define SIZE 3\nint twice(int n);\nint area(int n);\n#endif\n';
export const TWICE = 'int twice(int n) { return 2 * n; }\n';
export const AREA = 'int area(int n) { return SIZE * n; }\n';
export const RIGHT = `#include "game.h"\n${TWICE}${AREA}`;
/** One driver for both functions, which its argument picks. */
export const DRIVER = `#include <stdio.h>
#include "game.h"
int count = 5;
void show(int n) { printf("%d", n); }
int main(int argc, char **argv) {
  show(argv[1][0] == 't' ? twice(count) : area(count));
}
`;
export const COURSE: Files = { 'driver.c': DRIVER, 'game.h': HEADER, 'solution.c': RIGHT };

/** Builds a hand-in, and gives for each argument what it printed, or else what the student is told is missing. */
export async function tryHandIn(
  handIn: Files,
  course = COURSE,
  { args = ['twice', 'area'], source = '.' } = {},
) {
  const dir = folderOf(course);
  const named = (start: string) =>
    Object.keys(course).flatMap((name) => (name.startsWith(start) ? path.join(dir, name) : []));
  const job = {
    source: path.resolve(folderOf(handIn), source),
    driver: named('driver').at(0),
    staffFiles: [...named('driver'), ...named('solution')],
    hasSolution: named('solution').length > 0,
    confinement: {},
    deadline: performance.now() + 120_000,
  };
  const built = await withNativeProgram(job, ({ cwd, command, findMissing, remarks, doubts }) => {
    const outputs = args.map((arg) => {
      const env = { GRIDREF_CLOCK: arg };
      const { stdout, stderr } = spawnSync(command[0], [arg], { cwd, env, input: arg, encoding: 'utf8' });
      return findMissing?.(stderr) ?? stdout;
    });
    return Promise.resolve({ outputs, remarks, doubts });
  });
  return 'value' in built
    ? { ...built.value, errors: undefined }
    : { ...built, outputs: [], remarks: [], doubts: [] };
}
