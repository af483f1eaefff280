import { describeWith, findProgram } from '../../support/needs';
import { AREA, COURSE, DRIVER, type Files, HEADER, RIGHT, tryHandIn, TWICE } from './support';

const describeWithCompilers = describeWith('C and C++ compilers', findProgram('cc') && findProgram('c++'));
const INCLUDE = '#include "game.h"\n';
const MAIN = 'int main(void) { return 0; }\n';
const about = (text: string) => expect.stringContaining(text);

describeWithCompilers('a C driver', () => {
  it.each<[string, Files]>([
    [
      'two programs with helpers of one name',
      {
        'task1.c': `int factor(void) { return 2; }\nint twice(int n) { return factor() * n; }\n${MAIN}`,
        'task2.c': `int factor(void) { return 3; }\nint area(int n) { return factor() * n; }\n${MAIN}`,
      },
    ],
    [
      'a variable and a helper that only its game defines',
      {
        'src/rules.c': `${INCLUDE}extern int two;\nint twice(int n) { return same(two) * n; }\n${AREA}`,
        'src/play.c': `int two = 2;\ninline int same(int n) { return n; }\n${MAIN}`,
      },
    ],
    [
      'a file that compiles only where it is included',
      { 'play.c': `${INCLUDE}#include "rules.c"\n${MAIN}`, 'rules.c': TWICE + AREA },
    ],
    [
      'the empty skeleton beside it',
      { 'game.c': 'int twice(int n) {}\nint area(int n) {}\n', 'jsmith.c': RIGHT },
    ],
    [
      "a function with a name of the library's",
      { 'game.c': `#include <stdio.h>\n${RIGHT}int getline(char *line) { return 0; }\n` },
    ],
    [
      'definitions in its header',
      { 'game.h': HEADER.replace('#endif', `int moves = 1;\n${TWICE}#endif`), 'game.c': INCLUDE + AREA },
    ],
    ['a header that breaks the driver', { 'game.h': `${HEADER}int show(void);\n`, 'game.c': RIGHT }],
    ['a main that does not compile', { 'game.c': `${RIGHT}int main() { if (1) { oops }\n` }],
    [
      'C++ in it',
      {
        'game.cpp': `${INCLUDE}template <class T> T sum(T a) { return a + a; }\nint twice(int n) { return sum(n); }\n${AREA}void main() {}\n`,
      },
    ],
  ])('gives the right answers for a hand-in with %s', async (_, handIn) => {
    expect((await tryHandIn(handIn)).outputs).toEqual(['10', '15']);
  });

  it("calls the library's atoi, though the hand-in has its own", async () => {
    const course = {
      ...COURSE,
      'driver.c': `#include <stdlib.h>\n${DRIVER.replace('twice(count)', 'twice(atoi("5"))')}`,
    };
    const handIn = {
      'game.c': `int atoi(char c) { return c - '0'; }\n${RIGHT.replace('2 * n', "atoi('2') * n")}`,
    };
    expect((await tryHandIn(handIn, course)).outputs).toEqual(['10', '15']);
  });

  it('names a definition that has a float in place of an int', async () => {
    const { doubts } = await tryHandIn({
      'game.c': TWICE.replace('int n', 'float n') + AREA.replace('SIZE', '3'),
    });
    expect(doubts).toEqual([
      'twice is defined as int twice(float n), but the course calls it as int twice(int n).',
    ]);
  });

  it('shares a struct to which the student has added, and the variables that the course declares', async () => {
    const header = 'typedef struct { int n; } Box;\nextern int size;\nint area(Box *box);\n';
    const course = {
      'game.h': header,
      'driver.c': `#include <stdio.h>\n${INCLUDE}int main(void) { Box box; box.n = 5; size = 3; printf("%d", area(&box)); }`,
    };
    const handIn = {
      'game.h': header.replace('int n;', 'int mine, n;'),
      'game.c': `${INCLUDE}static int size;\nint area(Box *box) { return size * box->n; }`,
    };
    expect((await tryHandIn(handIn, course, { args: [''] })).outputs).toEqual(['15']);
  });

  it("names a definition that the course's header contradicts", async () => {
    const { outputs } = await tryHandIn({ 'game.c': `${INCLUDE}void twice(int *n) { *n *= 2; }\n${AREA}` });
    expect(outputs).toEqual([about("game.c:2: error: conflicting types for 'twice'"), '15']);
  });

  it("names a call that the student's own header refuses", async () => {
    const handIn = {
      'game.h': HEADER.replace('twice(int n)', 'twice(int n, int m)'),
      'game.c': `${INCLUDE}int twice(int n, int m) { return n + m; }\n${AREA}`,
    };
    const { outputs } = await tryHandIn(handIn, { 'driver.c': DRIVER, 'solution.c': RIGHT });
    expect(outputs).toEqual([about("too few arguments to function 'twice'"), '15']);
  });

  it('names a broken helper in another file, only where it is reached', async () => {
    const { outputs } = await tryHandIn({
      'game.c': `${INCLUDE}int twice(int n) { return sum(n, n); }\n${AREA}`,
      'sums.c': 'int sum(int a, int b) {\n  return a + b\n}\n',
    });
    expect(outputs).toEqual([about('The function sum does not compile.\n\nsums.c:'), '15']);
  });

  it("takes nothing from a single file's neighbours, or from a solution that is a header", async () => {
    const alone = await tryHandIn({ 'ana.c': INCLUDE + TWICE, 'ben.c': INCLUDE + AREA }, COURSE, {
      source: 'ana.c',
    });
    expect(alone.outputs).toEqual(['10', 'The function area is missing.']);
    const course = { ...COURSE, 'solution.h': RIGHT, 'impl.h': RIGHT };
    const thief = await tryHandIn({ 'game.c': '#include "solution.h"\n#include "impl.h"\n' }, course);
    expect(thief.outputs).toEqual(['The function twice is missing.', 'The function area is missing.']);
  });
});

describeWithCompilers('a C++ driver', () => {
  const header =
    'class Board {\npublic:\n  Board(int n);\n  int twice() const;\n  int area() const;\nprivate:\n  int n;\n};\n';
  const board = (...methods: string[]) =>
    `#include "Board.h"\nBoard::Board(int n) : n(n) {}\n${methods.join('\n')}\n`;
  const [twice, area] = [
    'int Board::twice() const {\n  return 2 * n;\n}',
    'int Board::area() const {\n  return 3 * n;\n}',
  ];
  const course = {
    'driver.cpp': `#include <stdio.h>
#include "Board.h"
int twice(Board board) { return board.twice(); }
int area(Board board) { return board.area(); }
int main(int, char **argv) { printf("%d", argv[1][0] == 't' ? twice(5) : area(5)); }
`,
    'solution.cpp': board(twice, area),
  };

  it.each<[string, Files, unknown]>([
    [
      'is right',
      { 'mine.cpp': board(twice, area, 'int area(Board) { return 0; }', MAIN), 'tests.cpp': MAIN },
      '15',
    ],
    ['lacks a method', { 'mine.cpp': board(twice) }, 'The function Board::area is missing.'],
    [
      'has a slip in a method',
      { 'mine.cpp': board(area.replace('* n', '* m'), twice) },
      about('Board::area does not compile.\n\nmine.cpp:4: error'),
    ],
    [
      'lacks a brace',
      { 'mine.cpp': board(area.replace('return', 'if (n) { return'), twice) },
      about('Board::area does not compile'),
    ],
    [
      'does not declare a method',
      { 'mine.cpp': board(twice), 'Board.h': header.replace('  int area() const;\n', '') },
      about("no member named 'area'"),
    ],
  ])('marks each method apart in a class that %s', async (_, files, expected) => {
    expect((await tryHandIn({ 'Board.h': header, ...files }, course)).outputs).toEqual(['10', expected]);
  });

  it('calls a hand-in in C', async () => {
    const built = await tryHandIn({ 'game.c': RIGHT }, { 'driver.cpp': DRIVER, 'game.h': HEADER });
    expect(built.outputs).toEqual(['10', '15']);
  });
});

describeWithCompilers('a console program', () => {
  it('is the main that reads the input, and loses only the cases that reach a broken function', async () => {
    const handIn = {
      'a1check.c': `${INCLUDE}int main(void) { return twice(1) != 2; }`,
      'game.h': HEADER,
      'play.c': `#include <stdio.h>\n${INCLUDE}void main() { system("cls"); printf("%d", getchar() == 't' ? twice(5) : area(5)); }`,
      'rules.c': RIGHT.replace('SIZE * n', 'SIZE n'),
      'rules_old.c': RIGHT,
    };
    expect((await tryHandIn(handIn, {})).outputs).toEqual(['10', about('area does not compile')]);
    const broken = await tryHandIn({ 'play.c': 'int main(void) {\n  return oops;\n}\n' }, {});
    expect(broken.errors).toMatch(/^It did not compile\.\n\nplay\.c:2: error: .*'oops'/);
  });

  it.each([
    ['game.c', 'strcpy_s(word, sizeof word, "no"); sprintf_s(line, sizeof line, "%c%d", key, count);'],
    ['game.cpp', 'strcpy_s(word, "no"); sprintf_s(line, "%c%d", key, count);'],
  ])("may use Visual C's library in %s, and pause for a key", async (name, copies) => {
    const program = `#include <conio.h>
int main() {
  char key, word[9], line[20];
  errno_t count;
  scanf_s(" %c %8s %*s %c%d", &key, 1, word, (unsigned) _countof(word), line, &count);
  printf_s("%s ", word);
  ${copies}
  strcat_s(line, sizeof line, word);
  _getch();
  printf_s("%s %d", line, _stricmp(word, "NO"));
}`;
    expect((await tryHandIn({ [name]: program }, {}, { args: ['w go on #7'] })).outputs).toEqual([
      'go w7no 0',
    ]);
  });

  it('deals by a clock that depends only on the case', async () => {
    const program = `#include <chrono>\n#include <cstdio>\n#include <ctime>\n#include <random>
int main() {
  long now = std::chrono::system_clock::now().time_since_epoch().count();
  printf("%ld %u %ld", time(0), std::random_device()(), now);
}`;
    const { outputs } = await tryHandIn({ 'game.cpp': program }, {}, { args: ['1', '1', '50'] });
    const [first, again, other] = outputs.map((output) => output.split(' '));
    expect(first).toHaveLength(3);
    expect(again).toEqual(first);
    expect(other.filter((number, at) => number === first[at])).toEqual([]);
  });
});
