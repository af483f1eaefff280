// Each function has its own driver, which reads a board, calls the function and prints what came of it.

/** @typedef {import('../../connect-four').State} State */

/** As in connect4.h. @type {Record<string, number>} */
const DISCS = { X: 1, O: 2 };
const [EMPTY, PLAYING, DRAW] = [0, 0, 3];

/** @type {(state: State) => string} */
const boardOf = ({ rows, columns }) =>
  Array.from({ length: rows }, (_, row) => {
    const cells = columns.map((discs) => DISCS[discs[rows - 1 - row]] ?? EMPTY);
    return `${cells.join(' ')}\n`;
  }).join('');

/** @type {(state: State) => number} */
function outcomeOf({ rows, columns, winner }) {
  if (winner) return DISCS[winner];
  return columns.every((discs) => discs.length === rows) ? DRAW : PLAYING;
}

/** @type {Record<string, import('gridref').Check<State, import('../../connect-four').Settings>>} */
module.exports = {
  // With no `stdout`, a hand-in must print what the solution prints.
  print: {
    points: 10,
    driver: 'checks/connect-four/print.c',
    count: 100,
    case: ({ state }) => ({ stdin: boardOf(state) }),
  },

  // Random play makes only legal moves, so the case picks the column: from -1 to 7, and perhaps full.
  drop: {
    points: 15,
    driver: 'checks/connect-four/drop.c',
    count: 400,
    case: ({ state }, random) => ({
      stdin: `${boardOf(state)}column ${random(9) - 1}, disc ${DISCS[state.turn]}\n`,
    }),
  },

  outcome: {
    points: 25,
    driver: 'checks/connect-four/outcome.c',
    count: 1000,
    case: ({ state }) => ({ stdin: boardOf(state), stdout: `Outcome returned ${outcomeOf(state)}` }),
  },
};
