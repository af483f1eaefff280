// Crossing: a game of four keys, whose students write a console program that deals its own board.
// Try it with: gridref play crossing --game examples

/** @typedef {{ swamp: string[], player: import('gridref').Cell, energy: number }} State */
/** @typedef {{ rows: number, cols: number, mud: number, pits: number }} Settings */

const MUD = '~';
const PIT = 'O';
/** @type {Record<string, number[]>} */
const STEPS = { w: [-1, 0], a: [0, -1], s: [1, 0], d: [0, 1] };

/** @type {(state: State) => string | undefined} */
const underfoot = ({ swamp, player }) => swamp[player.row]?.[player.col];

/**
 * At an edge the player stays where they are, and still pays for the turn.
 * @type {(state: State, key: string) => State}
 */
function step(state, key) {
  const [down, right] = STEPS[key];
  const player = { row: state.player.row + down, col: state.player.col + right };
  if (underfoot({ ...state, player })) state.player = player;
  state.energy = Math.max(0, state.energy - (underfoot(state) === MUD ? 3 : 1));
  return state;
}

/** @type {(state: State) => 'playing' | 'won' | 'lost'} */
function status(state) {
  if (state.player.col === state.swamp[0].length - 1) return 'won';
  return underfoot(state) === PIT || state.energy <= 0 ? 'lost' : 'playing';
}

/** @type {import('gridref').GameModule<State, Settings>} */
const crossing = {
  kind: 'crossing',
  title: 'Crossing',
  description:
    'Cross the swamp to the last column before your energy runs out, and keep out of the pits (O). ' +
    'A turn costs 1 energy, or 3 if it ends in mud (~).',

  settings: {
    rows: { default: 7, min: 2, max: 20, description: "The swamp's height." },
    cols: { default: 10, min: 4, max: 20, description: "The swamp's width, with both banks." },
    mud: { default: 22, min: 0, max: 360, description: 'How many cells are mud.' },
    pits: { default: 12, min: 0, max: 120, description: 'How many pits there are.' },
  },

  tiles: {
    grass: { glyph: '.', background: '#cfe6b0' },
    mud: {
      glyph: MUD,
      background: '#b08d5b',
      svg: '<path d="M6 20q7-8 14 0t14 0" fill="none" stroke="#6e5128" stroke-width="3"/>',
    },
    pit: { glyph: PIT, svg: '<circle cx="20" cy="20" r="16" fill="#232a3b"/>' },
    player: { glyph: 'P', svg: '<circle cx="20" cy="20" r="11" fill="#f0742a" stroke="#232a3b"/>' },
  },

  checkSettings({ rows, cols, mud, pits }) {
    const room = rows * (cols - 2);
    if (3 * pits > room) return { pits: `must be at most ${Math.floor(room / 3)}, to leave a way across` };
    return mud + pits > room ? { mud: `must be at most ${room - pits}, to fit between the banks` } : null;
  },

  deal({ rows, cols, mud, pits }, random) {
    const cells = Array.from({ length: rows }, () => Array(cols).fill('.'));
    const free = cells.flatMap((line, row) => line.map((_, col) => ({ row, col })).slice(1, -1));
    for (const hazard of MUD.repeat(mud) + PIT.repeat(pits)) {
      const [{ row, col }] = free.splice(random(free.length), 1);
      cells[row][col] = hazard;
    }
    const swamp = cells.map((line) => line.join(''));
    return { swamp, player: { row: Math.floor(rows / 2), col: 0 }, energy: 2 * cols };
  },

  step,
  status,

  scene: ({ swamp, player }) => ({ board: swamp, player }),

  figures: ({ energy }) => ({ energy }),

  solution: 'checks/crossing/crossing.cpp',
  checks: require('./checks/crossing/checks')(step, status),
};

module.exports = crossing;
