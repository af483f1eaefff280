import { confinementFor } from '../../../src/autograder/confinement-options';
import { describeWith, describeWithSandbox, findProgram } from '../../support/needs';
import { runAll, withArgs } from './support';

const GAME = `#include <stdio.h>
#include <stdlib.h>
#include <string.h>
#define IS(mode) (strcmp(argv[1], mode) == 0)
int main(int argc, char **argv) {
  printf("%d\\n", fopen("save", "r") != NULL);
  fclose(fopen("save", "w"));
  if (IS("crash")) *(volatile int *) 0 = 1;
  while (IS("loop"));
  while (IS("ask") && getchar() != 'q') puts("That is no move.");
  if (IS("hog")) for (int i = 0; ; i++) if (i < 100) memset(malloc(1 << 20), 1, 1 << 20);
  return 0;
}`;

describeWith('a C compiler', findProgram('cc'))('a native program', () => {
  test('is not marked once the deadline has come', async () => {
    const late = runAll({ 'game.js': '' }, [{}], { deadline: 0 });
    await expect(late).rejects.toThrow(/Not marked: The time limit came/);
  });

  describeWithSandbox('in the sandbox', () => {
    const limits = { sandbox: true, sandboxMemory: 64 };
    const users = process.getuid?.() === 0 ? [undefined, 'nobody'] : [undefined];

    test.each(users)('meets each limit, and starts afresh after it (user %s)', async (user) => {
      const confinement = await confinementFor({ ...limits, user }, 100, []);
      const cases = withArgs('fine', 'crash', 'fine', 'ask', 'hog', ...(user ? [] : ['loop']), 'fine');
      const { results } = await runAll({ 'game.c': GAME }, cases, { confinement });
      expect(results).toEqual([
        '0\n',
        expect.stringMatching(/^It crashed \(SIGSEGV\)/),
        '0\n',
        expect.stringMatching(/more than 1 MB. It was still reading when its input ended/),
        'It was stopped at the memory limit of 64 MB.',
        ...(user ? [] : ['It was stopped after 2 seconds, so it may be in an endless loop.']),
        '0\n',
      ]);
    });
  });
});
