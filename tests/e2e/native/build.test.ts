import { BrokenDriver } from '../../../src/autograder/cases/program';
import { describeWith, findProgram } from '../../support/needs';
import { AREA, COURSE, DRIVER, HEADER, RIGHT, tryHandIn, TWICE } from './support';

describeWith('a C compiler', findProgram('cc'))('a C hand-in with a driver', () => {
  it('is found among tests, old copies and build products, and is lent the header', async () => {
    const mine = `#include <math.h>
#include "game.h"
int count;
static int twice(int n) { int sum; sum += n + n + count; return sum; }
int show(double n) { return sqrt(n * n); }
int area(int n) { return show(SIZE * n); }
void main() { menu(); }
`;
    const built = await tryHandIn({
      'Ana Díaz (2).c': Buffer.from(`\uFEFF${mine.replaceAll('\n', '\r\n')}`, 'utf16le'),
      'checker.c': '#include "Ana Díaz (2).c"\nint main(void) { return twice(1); }',
      'game_old.c': RIGHT.replace('2 * n', 'n'),
      'notes.c': 'remember to ask about { this',
      'game.o': Buffer.from([0x7f, 0, 1, 2]),
    });
    expect(built).toEqual({
      outputs: ['10', '15'],
      remarks: [],
      doubts: ['Ana Díaz (2).c was marked, and not game_old.c, which has some of the same functions.'],
    });
  });

  it('can open its own data files', async () => {
    const twice = 'int twice(int n) { fscanf(fopen("levels/1.txt", "r"), "%d", &n); return n; }';
    const built = await tryHandIn({
      'lab/src/game.c': `#include <stdio.h>\n${RIGHT.replace(TWICE, twice)}`,
      'lab/levels/1.txt': '42',
    });
    expect(built.outputs).toEqual(['42', '15']);
  });

  it('loses only the function that does not compile, though an old copy has it', async () => {
    const built = await tryHandIn({
      'game.c': RIGHT.replace('SIZE * n', 'size * n'),
      'backup/game.c': RIGHT,
    });
    expect(built.outputs).toEqual([
      '10',
      expect.stringMatching(/^The function area does not compile\.\n\ngame\.c:3: error: .*'size'/),
    ]);
    expect(built.remarks).toEqual([
      'area (game.c:3) did not compile, which fails only the parts that need it.',
    ]);
  });

  it('is told of a global variable that the driver needs, and that it has renamed', async () => {
    const course = { ...COURSE, 'driver.c': DRIVER.replace('int count = 5', 'extern int count') };
    expect((await tryHandIn({ 'game.c': `${RIGHT}int total;` }, course)).doubts).toEqual([
      'The tests need these global variables, which are missing: count.',
    ]);
    expect((await tryHandIn({ 'game.c': `${RIGHT}int total, count;` }, course)).doubts).toEqual([]);
  });

  it('loses only the function that is missing, and cannot borrow it from the solution', async () => {
    const built = await tryHandIn({ 'game.c': `#include "game.h"\n#include "solution.c"\n${TWICE}` });
    expect(built.outputs).toEqual(['10', expect.stringMatching(/^The function area is missing\./)]);
  });

  it('loses only the function that takes other parameters', async () => {
    const built = await tryHandIn({
      'game.h': HEADER.replace('twice(int n)', 'twice(int n, int m)'),
      'game.c': `#include "game.h"\nint twice(int n, int m) { return n + m; }\n${AREA}`,
    });
    expect(built.outputs).toEqual([
      'The function twice has another signature.\n\ntwice is defined as int twice(int n, int m), but the course calls it as int twice(int n).',
      '15',
    ]);
  });

  it.each([
    ['a syntax error', DRIVER.replace('count = 5;', 'count = 5'), /driver\.c:4: error: expected/],
    ['a slip in a name', DRIVER.replace('printf', 'pritnf'), /driver\.c:4: error: .*'pritnf'/],
    ['no main', DRIVER.replace('main', 'mian'), /has no main function/],
    ['a header that nobody has', DRIVER.replace('game.h', 'gmae.h'), /gmae\.h/],
  ])('gets no mark from a driver with %s, though there is no solution', async (_, driver, cause) => {
    const built = tryHandIn(
      { 'game.c': RIGHT, 'game.h': HEADER },
      { 'driver.c': driver, 'game.h': COURSE['game.h'] },
    );
    await expect(built).rejects.toThrow(BrokenDriver);
    await expect(built).rejects.toThrow(cause);
  });
});
