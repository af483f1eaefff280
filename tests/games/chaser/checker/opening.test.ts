import { Opening } from '../../../../src/games/chaser/checker/live/opening';
import { isPause, linesOf } from '../../../../src/games/chaser/checker/live/questions';

const WANTED = { rows: 12, cols: 11, obstacles: 5, targets: 3, energy: 14 };

function answers(...screens: string[]) {
  const opening = new Opening(WANTED, new Map());
  return screens.map((screen) => opening.answer(linesOf(screen)));
}

describe('before the first board', () => {
  it.each([
    ['1) How to play\n2) Start game\n3) Exit\n> ', '2'],
    ['[P]lay  [Q]uit: ', 'P'],
    ['x to leave, g to play: ', 'g'],
    ["Type 'go' to begin: ", 'go'],
    ['Catch all 5 targets!\nPress Enter to start', ''],
    ['Show the instructions? (y/n) ', 'n'],
    ['Ready? (Y/N) ', 'y'],
    ['Enter the number of rows: ', '12'],
    ['Width and height: ', '11 12'],
    ['Starting energy (20-50): ', '20'],
    ['How many targets (at most rows * cols)? ', '3'],
    ['Grid size (rows cols): ', '12 11'],
    ['Each target gives you 10 energy. How much energy do you want to start with? ', '14'],
    ['Enter the energy you need to catch the targets: ', '14'],
    ['Enter the no. of rows in the grid and the no. of columns: ', '12 11'],
  ])('%j is answered with %j', (screen, answer) => {
    expect(answers(screen)).toEqual([answer]);
  });

  it('tries the default for a setting that was refused, and records it', () => {
    const opening = new Opening(WANTED, new Map());
    opening.answer(['Energy:']);
    expect(opening.answer(['Invalid energy.', 'Energy:'])).toBe('20');
    expect(opening.given).toEqual({ energy: 20 });
  });

  it('moves on to the next setting after a refusal', () => {
    expect(answers('Rows: ', 'Too many, try again: ', 'Columns (must be over 4): ')).toEqual([
      '12',
      '10',
      '11',
    ]);
  });
});

it.each([
  ['Bump. Hit Enter.', true],
  ['Invalid move! Press any key...', true],
  ['You cannot make a move there. Press Enter.', true],
  ['Type W, A, S or D and press Enter:', false],
  ['Enter your move and press Enter:', false],
])('whether %j is a pause: %s', (line, expected) => {
  expect(isPause(line)).toBe(expected);
});
