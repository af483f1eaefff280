import { folderWith } from '../../support/archives';
import { gridref } from '../../support/cli';
import { checkedCorridor, MISCOUNTS } from './corridor';

test('gridref check marks a hand-in for an added game, and shows the smallest case that fails', async () => {
  const cwd = folderWith({ 'walk.js': MISCOUNTS.replace('You win.', 'You won.') });
  expect(await gridref(['check', 'corridor', '--game', checkedCorridor()], { cwd })).toEqual({
    status: 0,
    stderr: '',
    stdout: `FAIL  left  0 / 2
      The output is wrong. At line 1, column 1, expected "2" but found "3".

      This is the smallest case that fails. gridref made it from a game of its own, which is in play:
        at the start    after 1 move
        P...            .P..

      The moves: d

      The arguments: 1

      The output:
        line    expected    actual
           1    2           3
                ^           ^

FAIL  draw  0 / 3
      The output is wrong. At line 2, column 6, expected "in." but found "on.".

      This is the smallest case that fails. gridref made it from a game of its own, which is won:
        at the start    after 3 moves
        P...            ...P

      The moves: d, d, d

      The input:
        | ddd

      The output:
        line    expected    actual
           1    ...P        ...P
           2    You win.    You won.
                     ^           ^

PASS  fall  5 / 5
      It passed 3 cases, made from games that were lost (3).

Corridor: 5 out of 10
`,
  });
});
