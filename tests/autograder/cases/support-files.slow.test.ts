import { writeTree } from '../../e2e/languages/support';
import { describeWith, findProgram } from '../../support/needs';
import { runAll } from './support';

const hasTools = ['cc', 'javac', 'python3'].every((name) => findProgram(name));

describeWith('C, Java and Python', hasTools)("a course's support files", () => {
  const support = () =>
    writeTree({
      'levels/1.txt': '7',
      'given.py': 'def load(): return open("levels/1.txt").read()\ndef ask(): return input()',
      'given.h': 'int load(void);',
      'given.c': '#include <stdio.h>\nint load(void) { return fgetc(fopen("levels/1.txt", "r")) - 48; }',
      'Given.java':
        'class Given { static int load() throws Exception { return new java.io.FileReader("levels/1.txt").read() - 48; } }',
    });
  const PYTHON =
    'import given\ndef level(): return given.load()\nif __name__ == "__main__": print(level(), end="")';
  const C = '#include "given.h"\nint main(void) { printf("%d", load()); }';
  const JAVA =
    'class Game { public static void main(String[] a) throws Exception { System.out.print(Given.load()); } }';

  test.each([
    [{ 'lab/code/game.py': PYTHON }, '7'],
    [{ 'game.py': PYTHON, 'levels/1.txt': '8' }, '8'],
    [{ 'game.py': PYTHON, 'given.py': 'def load(): return 9' }, '9'],
    [{ 'game.py': 'given = 0\nprint(given, end="")' }, '0'],
    [{ 'lab/game.c': C }, '7'],
    [{ 'lab/game.c': C, 'lab/levels/1.txt': '8' }, '8'],
    [{ 'lab/src/Game.java': JAVA }, '7'],
  ])('are lent where a hand-in lacks them (%#)', async (handIn, printed) => {
    expect(await runAll(handIn, [{}], { support: support() })).toMatchObject({
      results: [printed],
      doubts: [],
    });
  });

  test('serve a driver too', async () => {
    const driver: [string, string] = ['d.py', 'import game, given\nprint(game.level() + given.load())'];
    const { results } = await runAll({ 'lab/sam.py': PYTHON }, [{}], { support: support(), driver });
    expect(results).toEqual(['77\n']);
  });

  test('are no program of their own', async () => {
    expect((await runAll({ 'notes.txt': '' }, [{}], { support: support() })).errors).toMatch(
      /no main program/,
    );
  });

  test('a file that nobody has is a doubt', async () => {
    const { runs } = await runAll({ 'game.py': 'open("levels/1.txt")' }, [{}]);
    expect(runs[0].doubt).toBe('It could not find a file that it opens.');
  });
});
