// Ice, a whole game in one file. Try it with: gridref play ice --game examples/games/ice.js
// docs/teachers/new-game.md explains each part.

/** @typedef {import('gridref').Cell} Cell */
/** @typedef {{ rink: string[], player: Cell, exit: Cell }} State */
/** @typedef {{ rows: number, cols: number, rocks: number }} Settings */

const STEPS = {
  w: { row: -1, col: 0 },
  a: { row: 0, col: -1 },
  s: { row: 1, col: 0 },
  d: { row: 0, col: 1 },
};

/** @type {(a: Cell, b: Cell) => boolean} */
const same = (a, b) => a.row === b.row && a.col === b.col;

/**
 * Where a slide ends: just before a rock, or at the edge.
 * @type {(rink: string[], from: Cell, step: Cell) => Cell}
 */
function slide(rink, from, step) {
  const next = { row: from.row + step.row, col: from.col + step.col };
  return rink[next.row]?.[next.col] === '.' ? slide(rink, next, step) : from;
}

/**
 * Of all the cells where the player can stop, one that takes the most slides to reach.
 * @type {(rink: string[], start: Cell) => Cell}
 */
function farthestStop(rink, start) {
  const stops = [start];
  for (const stop of stops) {
    for (const step of Object.values(STEPS)) {
      const next = slide(rink, stop, step);
      if (!stops.some((seen) => same(seen, next))) stops.push(next);
    }
  }
  return stops[stops.length - 1];
}

/** @type {import('gridref').GameModule<State, Settings>} */
const ice = {
  kind: 'ice',
  title: 'Ice',
  description: 'You slide until a rock or the edge stops you. Stop on the exit.',

  settings: {
    rows: { default: 8, min: 3, max: 30, description: "The rink's height." },
    cols: { default: 10, min: 3, max: 30, description: "The rink's width." },
    rocks: { default: 12, min: 0, max: 450, description: 'How many rocks there are.' },
  },

  tiles: {
    ice: { glyph: '.', background: '#d9f0fb', svg: '<path d="M0 .5h39.5V40" fill="none" stroke="#bfe0f2"/>' },
    rock: { glyph: '#', svg: '<path d="M4 33l3-19 12-9 13 5 5 23z" fill="#6b7891"/>' },
    exit: { glyph: 'E', svg: '<rect x="3" y="3" width="34" height="34" rx="8" fill="#2f9e5b"/>' },
    player: { glyph: 'P', svg: '<circle cx="20" cy="20" r="12" fill="#f0742a" stroke="#232a3b"/>' },
  },

  checkSettings({ rows, cols, rocks }) {
    const most = Math.floor((rows * cols) / 2);
    return rocks > most ? { rocks: `must be at most ${most}, which is half of the rink` } : null;
  },

  deal({ rows, cols, rocks }, random) {
    for (;;) {
      const cells = Array.from({ length: rows }, () => Array(cols).fill('.'));
      const free = cells.flatMap((line, row) => line.map((_, col) => ({ row, col })));
      const takeCell = () => free.splice(random(free.length), 1)[0];
      for (const { row, col } of Array.from({ length: rocks }, takeCell)) cells[row][col] = '#';

      const rink = cells.map((line) => line.join(''));
      const player = takeCell();
      // The exit goes where the player can stop, so every level can be won.
      const exit = farthestStop(rink, player);
      if (!same(exit, player)) return { rink, player, exit };
    }
  },

  step(state, key) {
    const player = slide(state.rink, state.player, STEPS[key]);
    return same(player, state.player) ? null : { ...state, player };
  },

  status: ({ player, exit }) => (same(player, exit) ? 'won' : 'playing'),

  scene: ({ rink, player, exit }) => ({ board: rink, player, pieces: [{ tile: 'exit', ...exit }] }),

  figures: ({ player, exit }) => ({
    distance: Math.abs(exit.row - player.row) + Math.abs(exit.col - player.col),
  }),
};

module.exports = ice;
