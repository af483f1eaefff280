import { symlinkSync } from 'node:fs';
import path from 'node:path';
import { explainErrors, requireCompilerRan } from '../../src/autograder/c/errors';
import { findDefinitions, findProject, versionsIn } from '../../src/autograder/c/find';
import { HandIn } from '../../src/autograder/c/hand-in';
import type { ProcessResult } from '../../src/platform/process/run-process';
import { folderWith, zipOf } from '../support/archives';

const MAIN = 'int main(void) {}\n';

async function pathsReadFrom(place: string, file: string) {
  const sources = await (await HandIn.open(place)).readSources([file]);
  return sources.map((source) => source.path);
}

describe('includes', () => {
  test.each([
    ['"Inc\\a.h"', ['a.h', 'inc/a.h'], ['inc/a.h']],
    ['"a.h"', ['far/away/a.h', '.history/a.h'], ['far/away/a.h']],
    ['"a.h"', ['a (1).h', 'a-2.h.txt'], ['a-2.h.txt']],
    ['"table.inc"', ['Table.inc'], ['Table.inc']],
    ['<a.h>', ['a.h'], ['a.h']],
    ['<string.h>', ['String.h'], []],
    ['<map>', ['map', 'map.txt'], []],
  ])('%s among %j is %j', async (spelling, others, read) => {
    const dir = folderWith({
      'main.c': `#include ${spelling}\n`,
      ...Object.fromEntries(others.map((name) => [name, ''])),
    });
    expect(await pathsReadFrom(dir, 'main.c')).toEqual(['main.c', ...read]);
  });

  test('a single file reaches into subfolders and through links, but not out of its folder', async () => {
    const includes = ['inc/a.h', 'in.h', 'out.h', '../secret.h', 'up/secret.h'];
    const dir = folderWith({
      'secret.h': '',
      'own/main.c': includes.map((name) => `#include "${name}"\n`).join(''),
      'own/Inc/a.h': '',
      'own/lib/b.h': '',
    });
    symlinkSync('lib/b.h', path.join(dir, 'own/in.h'));
    symlinkSync('../secret.h', path.join(dir, 'own/out.h'));
    symlinkSync('..', path.join(dir, 'own/up'));
    expect(await pathsReadFrom(path.join(dir, 'own/main.c'), 'main.c')).toEqual([
      'main.c',
      'Inc/a.h',
      'lib/b.h',
    ]);
  });
});

describe('finding', () => {
  test('takes the program that fits the brief, and names its equals', async () => {
    const game = `${MAIN}// game`;
    const dir = folderWith({ 'a.c': MAIN, 'bonus.c': game, 'g.c': game, 'g-2.c': `${game} 2`, 'lib.c': '' });
    const project = await findProject(await HandIn.open(dir), (texts) => texts[0].includes('game'));
    expect(project).toMatchObject({ main: { path: 'g-2.c' }, units: [{ path: 'lib.c' }], rivals: ['g.c'] });
  });

  test('names the files among which a build must choose', async () => {
    const dir = folderWith({
      'main.c': MAIN,
      'draw.c': 'void draw(void) {}',
      'move.c': 'void move(void) {}',
      'final.c': 'void move(void) { draw(); }',
      'game.h': '',
      'game (1).h': 'int size;',
    });
    const project = await findProject(await HandIn.open(dir), () => true);
    expect(versionsIn(project!).sort()).toEqual(['final.c', 'game (1).h', 'game.h', 'move.c']);
  });

  test('opens inner archives unless asked not to, and says why a file is left out', async () => {
    const dir = folderWith({
      'work.zip': zipOf({ answer: 'void Play(void) {}' }),
      'big.c': ' '.repeat(2 ** 20 + 1),
    });
    const unopened = await HandIn.open(dir, /\.zip$/);
    expect(await findDefinitions(unopened, ['Play'], 'p.c')).toBeUndefined();
    const handIn = await HandIn.open(dir);
    expect(await findDefinitions(handIn, ['Play'], 'p.c')).toEqual({ file: 'work/answer', rivals: [] });
    expect([...handIn.leftOut]).toEqual([['big.c', 'it is larger than 1 MB']]);
  });
});

describe("a compiler's failure", () => {
  const failing = (more: Partial<ProcessResult>) => () =>
    requireCompilerRan('c++', { exitCode: 1, signal: null, stderr: '', ...more } as ProcessResult);

  test.each([
    [{ timedOut: true }, 'stopped at its limit of CPU time'],
    [{ limit: 'the memory limit of 20 MB' }, 'stopped at the memory limit'],
    [{ stderr: "c++: fatal error: cannot execute 'cc1plus': execvp: No such file or directory" }, 'cc1plus'],
    [{ stderr: 'a.c:9:1: fatal error: error writing to a.s: No space left on device' }, 'No space left'],
    [{ stderr: 'ld: cannot find -lstdc++\ncollect2: error: ld returned 1 exit status' }, '-lstdc++'],
    [{}, 'it ended with status 1'],
  ])('gives no mark if it is %j', (result, reason) => {
    expect(failing(result)).toThrow(reason);
  });

  test("is the student's own if only their code speaks of memory", () => {
    expect(failing({ stderr: 'a.c:3:9: error: expected ;\n    3 | puts("out of memory")' })).not.toThrow();
  });
});

test("a link error is shown once, without the linker's own failure", () => {
  const line = "game.c:(.text+0x5): undefined reference to `draw'\n";
  expect(explainErrors(`${line}${line}collect2: error: ld returned 1 exit status\n`, [])).toBe(
    "error: undefined reference to `draw'",
  );
});
