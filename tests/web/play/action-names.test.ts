import { arrowsOf, cellActions } from '../../../src/web/play/action-names';

const EMPTY = ['...', '...'];

/** A game whose `labels` are given in reading order. */
function gameOf(board: string[], actions: string[], labels: string[] = []) {
  const cols = board[0].length;
  const placed = labels.map((text, cell) => ({ row: Math.floor(cell / cols), col: cell % cols, text }));
  return { rows: board.length, cols, board, actions, labels: placed.filter(({ text }) => text) };
}

function cellsOf(game: ReturnType<typeof gameOf>, earlier: string[] = []) {
  const found = cellActions(game, [...earlier, ...game.actions]);
  return Object.fromEntries(found.map(({ action, cells }) => [action, cells]));
}

test.each([
  ['a row and a column', gameOf(EMPTY, ['0 0', 'flag 1 2', 'pass']), { '0 0': [0], 'flag 1 2': [5] }],
  ['a cell and a value', gameOf(EMPTY, ['1 0 9', '0 1 1 2']), { '1 0 9': [3], '0 1 1 2': [1] }],
  ['cells from 1, where only that fits', gameOf(EMPTY, ['1 1', '2 3']), { '1 1': [0], '2 3': [5] }],
  ['columns from 0', gameOf(EMPTY, ['0', '1', '2']), { 0: [0, 3], 1: [1, 4], 2: [2, 5] }],
  ['columns from 1', gameOf(['..'], ['drop 1', 'drop 2']), { 'drop 1': [0], 'drop 2': [1] }],
  ['columns with headings', gameOf(['..', '..'], ['1', '2'], ['1', '2']), { 1: [0, 2], 2: [1, 3] }],
  ['columns among numbers', gameOf(EMPTY, ['0', '1', '2'], ['2']), { 0: [0, 3], 1: [1, 4], 2: [2, 5] }],
  ['labels', gameOf(EMPTY, ['12', '5'], ['5', '', '12', '1']), { 12: [2], 5: [0] }],
  [
    'labels like columns',
    gameOf(EMPTY, ['1', '2', '3'], ['3', '', '1', '4', '2']),
    { 1: [2], 2: [4], 3: [0] },
  ],
  ['glyphs', gameOf(['AAB', '..B'], ['A left', 'lift B', 'q']), { 'A left': [0, 1], 'lift B': [2, 5] }],
  ['glyphs like keys', gameOf(['aad'], ['a', 'd']), { a: [0, 1], d: [2] }],
])('clicks make %s', (_, game, cells) => {
  expect(cellsOf(game)).toEqual(cells);
});

test.each([
  ['a column and then a row', gameOf(EMPTY, ['0 0', '2 1'])],
  ['a number of things to take', gameOf(EMPTY, ['1', '2'])],
  ['the number of a cell', gameOf(EMPTY, ['0', '1', '2', '3', '4', '5'])],
  ['a side and a number', gameOf(EMPTY, ['N0', 'N1', 'N2', 'E0'])],
  ['rows and columns by verb', gameOf(EMPTY, ['north 0', 'north 1', 'east 2'])],
  ['a command that is also a glyph', gameOf(['e..'], ['e', 'i'])],
  ['a key that is also a glyph', gameOf(['w..'], ['w', 'd'])],
])('no click makes %s', (_, game) => {
  expect(cellsOf(game)).toEqual({});
});

test('a reading holds when the actions that showed it have gone', () => {
  expect(cellsOf(gameOf(EMPTY, ['1 1']), ['2 3'])).toEqual({ '1 1': [0] });
  expect(cellsOf(gameOf(EMPTY, ['1 1']), ['0 0', '2 1'])).toEqual({});
  expect(cellsOf(gameOf(EMPTY, ['2']), ['1', '3'])).toEqual({ 2: [1, 4] });
});

test('a verb is what stands before the cell', () => {
  const game = gameOf(['A..'], ['0 0', 'set flag 0 1', 'A left']);
  expect(cellActions(game, game.actions).map(({ verb }) => verb)).toEqual(['', 'set flag', '']);
});

test.each([
  [['a', 'd'], 'w,a,s,d'],
  [['w', 'd', 'down', 'take key'], 'w,a,s,d'],
  [['Up', 'Left', 's'], 'Up,Left,down,right'],
  [['f', 'l', 'r', 's'], ''],
  [['forward', 'left', 'right', 'shoot'], ''],
  [[], ''],
])('the arrows of %j make "%s"', (actions, expected) => {
  expect(arrowsOf(gameOf(EMPTY, actions), actions).join()).toBe(expected);
});
