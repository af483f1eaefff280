// A sliding puzzle, two moves from its end. An action is a tile's number.
const COLS = 4;
const placeOf = (cell) => ({ row: Math.floor(cell / COLS), col: cell % COLS });

module.exports = {
  kind: 'fifteen',
  title: 'Fifteen',
  description: 'Put the tiles in order.',
  tiles: { floor: { glyph: '.', background: '#556' }, tile: { glyph: '#', background: '#223' } },
  deal: () => [1, 2, 3, 4, 5, 6, 7, 8, 9, 10, 0, 11, 13, 14, 15, 12],
  actions(tiles) {
    const gap = placeOf(tiles.indexOf(0));
    const isBesideGap = ({ row, col }) => Math.abs(row - gap.row) + Math.abs(col - gap.col) === 1;
    return tiles.filter((_, cell) => isBesideGap(placeOf(cell))).map(String);
  },
  step: (tiles, action) => tiles.map((tile) => (tile === 0 ? +action : tile === +action ? 0 : tile)),
  status: (tiles) => (tiles.every((tile, cell) => tile === (cell + 1) % 16) ? 'won' : 'playing'),
  scene: (tiles) => ({
    board: tiles
      .map((tile) => (tile ? '#' : '.'))
      .join('')
      .match(/..../g),
    labels: tiles.flatMap((text, cell) => (text ? [{ ...placeOf(cell), text }] : [])),
  }),
};
