import { describeWith, findProgram } from '../../support/needs';
import { runAll, withArgs } from './support';

describeWith('a C compiler', findProgram('cc'))('a C program', () => {
  test('each case is a fresh run, whatever its functions are called', async () => {
    const game = String.raw`#include <stdio.h>
#include <stdlib.h>
#include <time.h>
int runs, open;
void read(void) { for (int key; (key = getchar()) != EOF;) putchar(key); }
void wait(void) { printf("%d %d ", ++runs, getenv("GRIDREF_LOOP") != NULL); }
void fork(char **words) { while (*++words) printf("[%s]", *words); }
void write(int count) { printf("%d %ld ", count, (long) time(NULL) % 1000); }
int main(int argc, char **argv) { write(argc); wait(); fork(argv); read(); }`;
    const awkward = { args: ["it's", '', '$(x) é\n,', ''], stdin: 'gridref-ended 0\né\n' };
    const longest = [{ args: ['€'.repeat(30_000)] }, { args: Array<string>(30_001).fill('') }];
    const { results } = await runAll({ 'game.c': game }, [awkward, {}, ...longest, awkward]);
    expect(results.map((printed) => printed.replace(/ \d+/, ''))).toEqual([
      "5 1 0 [it's][][$(x) é\n,][]gridref-ended 0\né\n",
      '1 1 0 ',
      `2 1 0 [${longest[0].args[0]}]`,
      `30002 1 0 ${'[]'.repeat(30_001)}`,
      "5 1 0 [it's][][$(x) é\n,][]gridref-ended 0\né\n",
    ]);
    const clocks = results.map((printed) => printed.split(' ')[1]);
    expect(clocks[4]).toBe(clocks[0]);
    expect(clocks[1]).not.toBe(clocks[0]);
  });

  test('a function that no library here has is a doubt', async () => {
    const { runs } = await runAll({ 'game.c': 'int main(void) { clrscr(); }' }, [{}]);
    expect(runs[0]).toMatchObject({
      fault: { message: 'The function clrscr is missing.' },
      doubt: 'It calls clrscr, which may be in a library that this machine lacks.',
    });
  });

  test('it may call its main from another file', async () => {
    const handIn = {
      'game.c': 'int turns;\nint main() { putchar(getchar()); if (++turns < 2) again(); }',
      'menu.c': 'int main();\nvoid again(void) { main(0, 0); }',
    };
    expect((await runAll(handIn, [{ stdin: 'ab' }])).results).toEqual(['ab']);
  });

  test('an exit status never passes for a signal', async () => {
    const game = `#include <stdlib.h>
int main(int argc, char **argv) { if (argv[1][0] == 'a') abort(); return atoi(argv[1]); }`;
    const { runs, kinds } = await runAll({ 'game.c': game }, withArgs('139', '137', '-1', 'abort'));
    expect(runs.map(({ exitCode }) => exitCode)).toEqual([139, 137, 255, null]);
    expect(kinds).toEqual([undefined, undefined, undefined, 'crash']);
  });
});

describeWith('a C++ compiler', findProgram('c++'))('a C++ program', () => {
  test('its global objects are made afresh for each case', async () => {
    const game = `#include <cstdio>
struct Game {
  int key = getchar();
  Game() { printf("made "); }
  ~Game() { printf(" gone"); }
} game;
int main() { putchar(game.key); }`;
    const { results } = await runAll({ 'game.cpp': game }, [{ stdin: 'a' }, { stdin: 'b' }]);
    expect(results).toEqual(['made a gone', 'made b gone']);
  });
});
