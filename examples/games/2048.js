// 2048: a board with no player, numbers on tiles, chance and a score.
// Try it with: gridref play 2048 --game examples

/** @typedef {import('gridref').Key} Key */
/** @typedef {number[][]} Grid The tiles' numbers, row by row, with 0 for an empty cell. */
/** @typedef {{ grid: Grid, score: number, goal: number }} State */
/** @typedef {{ size: number, goal: number }} Settings */

/** @type {Key[]} */
const KEYS = ['w', 'a', 's', 'd'];

/** 2, 4, 8 and so on, up to 65,536. */
const VALUES = Array.from({ length: 16 }, (_, index) => 2 ** (index + 1));

/**
 * A tile's glyph is its power of two: 1 for 2, 9 for 512, A for 1,024.
 * @type {(value: number) => string}
 */
const glyphOf = (value) => (value === 0 ? '.' : Math.log2(value).toString(36).toUpperCase());

/**
 * Each doubling takes the colour a step round the wheel, from yellow through red to blue.
 * @type {(value: number) => import('gridref').Tile}
 */
function tileOf(value) {
  const fill = `hsl(${(430 - 20 * Math.log2(value)) % 360}, 85%, 78%)`;
  return { glyph: glyphOf(value), svg: `<rect x="2" y="2" width="36" height="36" rx="5" fill="${fill}"/>` };
}

/**
 * Slides every tile as far as it goes. Two equal tiles that meet become one, which merges no further in this move.
 * @type {(grid: Grid, key: Key) => { grid: Grid, points: number }}
 */
function slide(grid, key) {
  const next = grid.map((line) => line.map(() => 0));
  let points = 0;
  for (const line of grid.keys()) {
    // The cells of one row or column, starting at the edge that the tiles slide to.
    const cells = grid.map((_, along) => (key === 'a' || key === 'd' ? [line, along] : [along, line]));
    if (key === 's' || key === 'd') cells.reverse();

    const waiting = cells.map(([row, col]) => grid[row][col]).filter((value) => value > 0);
    for (const [row, col] of cells) {
      const merges = waiting.length > 1 && waiting[0] === waiting[1];
      next[row][col] = merges ? 2 * waiting[0] : (waiting[0] ?? 0);
      if (merges) points += next[row][col];
      waiting.splice(0, merges ? 2 : 1);
    }
  }
  return { grid: next, points };
}

/** @type {(a: Grid, b: Grid) => boolean} */
const same = (a, b) => a.every((line, row) => line.every((value, col) => value === b[row][col]));

/** @type {(grid: Grid) => (import('gridref').Cell & { value: number })[]} */
const cellsOf = (grid) => grid.flatMap((line, row) => line.map((value, col) => ({ row, col, value })));

/** @type {(grid: Grid) => number} */
const largest = (grid) => Math.max(...grid.map((line) => Math.max(...line)));

/**
 * Puts a 2 on an empty cell, or one time in ten a 4.
 * @type {(grid: Grid, random: import('gridref').Random) => Grid}
 */
function addTile(grid, random) {
  const empty = cellsOf(grid).filter(({ value }) => value === 0);
  const { row, col } = empty[random(empty.length)];
  grid[row][col] = random(10) === 0 ? 4 : 2;
  return grid;
}

/** @type {import('gridref').GameModule<State, Settings>} */
const game2048 = {
  kind: '2048',
  title: '2048',
  description:
    'Each move slides all the tiles one way, and then a new tile appears. Two equal tiles that meet become one, ' +
    'and you score its number. Make the goal tile before you run out of moves.',
  hasChance: true,
  search: false,

  settings: {
    size: { default: 4, min: 2, max: 8, description: "The board's height and width." },
    goal: { default: 2048, min: 8, max: 65536, description: 'The tile that wins.' },
  },

  tiles: {
    empty: {
      glyph: '.',
      background: '#56607a',
      svg: '<rect x="2" y="2" width="36" height="36" rx="5" fill="#6b7691"/>',
    },
    ...Object.fromEntries(VALUES.map((value) => [`tile${value}`, tileOf(value)])),
  },

  checkSettings: ({ goal }) =>
    VALUES.includes(goal) ? null : { goal: 'must be a power of two, such as 512' },

  deal({ size, goal }, random) {
    const empty = Array.from({ length: size }, () => Array(size).fill(0));
    return { grid: addTile(addTile(empty, random), random), score: 0, goal };
  },

  // With no `actions`, the moves are w, a, s and d, and gridref lists those that are not blocked.
  step(state, key, random) {
    const { grid, points } = slide(state.grid, key);
    if (same(grid, state.grid)) return null;
    return { ...state, grid: addTile(grid, random), score: state.score + points };
  },

  status({ grid, goal }) {
    if (largest(grid) >= goal) return 'won';
    return KEYS.every((key) => same(slide(grid, key).grid, grid)) ? 'lost' : 'playing';
  },

  score: ({ score }) => score,

  scene: ({ grid }) => ({
    board: grid.map((line) => line.map(glyphOf).join('')),
    labels: cellsOf(grid)
      .filter(({ value }) => value > 0)
      .map(({ row, col, value }) => ({ row, col, text: value })),
  }),

  figures: ({ grid, goal }) => ({ largest: largest(grid), goal }),

  solution: 'checks/2048/solution',
  checks: require('./checks/2048/checks'),
};

module.exports = game2048;
