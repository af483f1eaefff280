// Connect Four: a game for two, in which the server takes the other seat.
// Try it with: gridref play connect-four --game examples --opponent minimax

/**
 * @typedef {object} State
 * @property {number} rows
 * @property {string[]} columns Each column's discs, from the bottom up, such as 'XOX'.
 * @property {'X' | 'O'} turn Player 1 is X.
 * @property {'X' | 'O' | null} winner
 */
/** @typedef {{ rows: number, cols: number }} Settings */

/** The ways that a line can run, as steps to the right and up. */
const LINES = [
  { right: 1, up: 0 },
  { right: 0, up: 1 },
  { right: 1, up: 1 },
  { right: 1, up: -1 },
];

/** @type {(state: State) => number[]} */
const openColumns = ({ rows, columns }) => [...columns.keys()].filter((col) => columns[col].length < rows);

/**
 * Whether the top disc of a column is one of four in a line.
 * @type {(columns: string[], col: number) => boolean}
 */
function makesFour(columns, col) {
  const height = columns[col].length - 1;
  /** @type {(right: number, up: number) => number} */
  const countBeyond = (right, up) => {
    let steps = 1;
    while (columns[col + steps * right]?.[height + steps * up] === columns[col][height]) steps++;
    return steps - 1;
  };
  return LINES.some(({ right, up }) => countBeyond(right, up) + 1 + countBeyond(-right, -up) >= 4);
}

/** @type {(state: State, col: number) => State} */
function drop({ rows, columns, turn }, col) {
  const next = columns.map((discs, at) => (at === col ? discs + turn : discs));
  return { rows, columns: next, turn: turn === 'X' ? 'O' : 'X', winner: makesFour(next, col) ? turn : null };
}

/**
 * What a position is worth to whoever is to move, by minimax with alpha-beta pruning.
 * It is 0 unless a player can force a win within `depth` moves, and an earlier win counts for more.
 * @type {(state: State, depth: number, alpha?: number, beta?: number) => number}
 */
function worth(state, depth, alpha = -Infinity, beta = Infinity) {
  if (state.winner) return -1 - depth;
  const choices = depth > 0 ? openColumns(state) : [];
  if (choices.length === 0) return 0;
  for (const col of choices) {
    alpha = Math.max(alpha, -worth(drop(state, col), depth - 1, -beta, -alpha));
    if (alpha >= beta) break;
  }
  return alpha;
}

/**
 * An opponent that looks `depth` moves ahead, and takes any one of the best columns.
 * @type {(depth: number) => (state: State, random: import('gridref').Random) => string}
 */
const lookingAhead = (depth) => (state, random) => {
  const choices = openColumns(state);
  const worths = choices.map((col) => -worth(drop(state, col), depth - 1));
  const best = choices.filter((_, index) => worths[index] === Math.max(...worths));
  return String(best[random(best.length)]);
};

/** @type {(fill: string) => string} */
const disc = (fill) => `<circle cx="20" cy="20" r="16" fill="${fill}"/>`;

/** @type {import('gridref').GameModule<State, Settings, string>} */
const connectFour = {
  kind: 'connect-four',
  title: 'Connect Four',
  description:
    "Take turns to drop a disc into a column. A move is the column's number, counted from 0. Four discs in a line " +
    'win, whether across, up or on a slant. Player 1 has the red discs (X), and player 2 the yellow rings (O).',
  players: 2,

  // greedy takes a win and blocks yours. minimax also sets traps, and sees yours coming.
  opponents: { greedy: lookingAhead(2), minimax: lookingAhead(6) },

  settings: {
    rows: { default: 6, min: 4, max: 10, description: "The board's height." },
    cols: { default: 7, min: 4, max: 10, description: "The board's width." },
  },

  tiles: {
    hole: { glyph: '.', background: '#2b57b8', svg: disc('#eef2fa') },
    red: { glyph: 'X', svg: disc('#d63a2f') },
    yellow: { glyph: 'O', svg: `${disc('#f5c02e')}<circle cx="20" cy="20" r="7" fill="#b98a0c"/>` },
  },

  deal: ({ rows, cols }) => ({ rows, columns: Array(cols).fill(''), turn: 'X', winner: null }),

  toMove: ({ turn }) => (turn === 'X' ? 1 : 2),

  actions: (state) => openColumns(state).map(String),

  step: (state, action) => drop(state, Number(action)),

  status({ rows, columns, winner }) {
    if (winner) return winner === 'X' ? 'won' : 'lost';
    return columns.every((discs) => discs.length === rows) ? 'draw' : 'playing';
  },

  scene: ({ rows, columns }) => ({
    board: Array.from({ length: rows }, (_, row) =>
      columns.map((discs) => discs[rows - 1 - row] ?? '.').join(''),
    ),
  }),

  figures: (_, seat) => ({ yourDisc: seat === 2 ? 'O' : 'X' }),

  solution: 'checks/connect-four/solution.c',
  checks: require('./checks/connect-four/checks'),
};

module.exports = connectFour;
