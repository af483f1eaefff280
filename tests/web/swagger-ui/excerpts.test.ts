import { excerptsOf } from '../../../src/web/swagger-ui/excerpts';

test.each([
  [[], '..\n#.'],
  [[{ row: 0, col: 1, text: '3' }], '.3\n#.'],
  [[{ row: 1, col: 1, text: '128' }], '  .   .\n  # 128'],
])('a board is shown with the labels %j', (labels, text) => {
  const game = { watchId: 'w', board: ['..', '#.'], labels };
  expect(excerptsOf({ items: [game] })).toEqual([{ field: 'items[0].board', text }]);
});
