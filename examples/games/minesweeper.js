// Minesweeper: moves of its own, numbers on cells, and mines that stay hidden.
// Try it with: gridref play minesweeper --game examples

/**
 * Cells are numbered in reading order.
 * @typedef {object} State
 * @property {number} rows
 * @property {number} cols
 * @property {number[]} mines
 * @property {number} spare A cell with no mine. If the first cell to be opened has one, it moves here.
 * @property {string[]} seen What each cell shows: COVERED, FLAG, MINE, or how many mines touch it.
 */
/** @typedef {{ rows: number, cols: number, mines: number }} Settings */

const COVERED = '#';
const FLAG = 'F';
const MINE = '*';

/** @type {(mark: string) => boolean} */
const isOpen = (mark) => mark >= '0' && mark <= '8';

/** @type {(state: State) => number} */
const countOpen = ({ seen }) => seen.filter(isOpen).length;

/** @type {(state: State, cell: number) => import('gridref').Cell} */
const placeOf = ({ cols }, cell) => ({ row: Math.floor(cell / cols), col: cell % cols });

/**
 * A cell and the cells that touch it.
 * @type {(state: State, cell: number) => number[]}
 */
function around(state, cell) {
  const { row, col } = placeOf(state, cell);
  const rows = [row - 1, row, row + 1].filter((r) => r >= 0 && r < state.rows);
  const cols = [col - 1, col, col + 1].filter((c) => c >= 0 && c < state.cols);
  return rows.flatMap((r) => cols.map((c) => r * state.cols + c));
}

/**
 * Opens a safe cell. If no mine touches it, its neighbours open too, even those with a flag.
 * @type {(state: State, cell: number) => void}
 */
function open(state, cell) {
  if (isOpen(state.seen[cell])) return;
  const near = around(state, cell);
  const count = near.filter((other) => state.mines.includes(other)).length;
  state.seen[cell] = String(count);
  if (count === 0) for (const other of near) open(state, other);
}

/** @type {import('gridref').GameModule<State, Settings, string>} */
const minesweeper = {
  kind: 'minesweeper',
  title: 'Minesweeper',
  description:
    'Open every cell that has no mine. A number tells how many mines touch its cell. "open 3 4" opens row 3, ' +
    'column 4, counted from 0, and "flag 3 4" sets or clears a flag there. The first cell that you open is safe.',
  hidesState: true,

  // Two actions for each of 20 × 25 cells make the 1,000 that a game may offer.
  settings: {
    rows: { default: 9, min: 2, max: 20, description: "The field's height." },
    cols: { default: 9, min: 2, max: 25, description: "The field's width." },
    mines: { default: 10, min: 1, max: 499, description: 'How many mines there are.' },
  },

  tiles: {
    open: {
      glyph: '.',
      background: '#f3efe4',
      svg: '<path d="M0 .5h39.5V40" fill="none" stroke="#ddd6c3"/>',
    },
    covered: { glyph: COVERED, svg: '<rect x="1" y="1" width="38" height="38" rx="4" fill="#8fa3bf"/>' },
    flag: {
      glyph: FLAG,
      svg:
        '<rect x="1" y="1" width="38" height="38" rx="4" fill="#c9d5e6"/>' +
        '<path d="M13 8l18 7-18 7z" fill="#d63a2f"/><path d="M13 7v26" stroke="#232a3b" stroke-width="3"/>',
    },
    mine: {
      glyph: MINE,
      background: '#f2a59d',
      svg: '<circle cx="20" cy="20" r="9"/><path d="M20 6v28M6 20h28M10 10l20 20M30 10L10 30" stroke="#000" stroke-width="2"/>',
    },
  },

  checkSettings: ({ rows, cols, mines }) =>
    mines >= rows * cols ? { mines: `must be at most ${rows * cols - 1}, to leave a safe cell` } : null,

  deal({ rows, cols, mines }, random) {
    const free = Array.from({ length: rows * cols }, (_, cell) => cell);
    const takeCell = () => free.splice(random(free.length), 1)[0];
    const seen = free.map(() => COVERED);
    return { rows, cols, mines: Array.from({ length: mines }, takeCell), spare: takeCell(), seen };
  },

  // The actions, score and figures come from what is seen, so they give no mine away.
  actions: (state) =>
    state.seen.flatMap((mark, cell) => {
      const { row, col } = placeOf(state, cell);
      if (mark === COVERED) return [`open ${row} ${col}`, `flag ${row} ${col}`];
      return mark === FLAG ? [`flag ${row} ${col}`] : [];
    }),

  step(state, action) {
    const [verb, row, col] = action.split(' ');
    const cell = Number(row) * state.cols + Number(col);
    if (verb === 'flag') {
      state.seen[cell] = state.seen[cell] === FLAG ? COVERED : FLAG;
      return state;
    }
    if (countOpen(state) === 0) state.mines = state.mines.map((mine) => (mine === cell ? state.spare : mine));
    if (state.mines.includes(cell)) for (const mine of state.mines) state.seen[mine] = MINE;
    else open(state, cell);
    return state;
  },

  status(state) {
    if (state.seen.includes(MINE)) return 'lost';
    return countOpen(state) + state.mines.length === state.seen.length ? 'won' : 'playing';
  },

  score: countOpen,

  scene(state) {
    const { rows, cols, seen } = state;
    const glyphs = seen.map((mark) => (isOpen(mark) ? '.' : mark)).join('');
    return {
      board: Array.from({ length: rows }, (_, row) => glyphs.slice(row * cols, (row + 1) * cols)),
      labels: seen.flatMap((text, cell) => (Number(text) > 0 ? [{ ...placeOf(state, cell), text }] : [])),
    };
  },

  figures: ({ mines, seen }) => ({ mines: mines.length, flags: seen.filter((mark) => mark === FLAG).length }),

  solution: 'checks/minesweeper/minesweeper.py',
  checks: require('./checks/minesweeper/checks'),
};

module.exports = minesweeper;
