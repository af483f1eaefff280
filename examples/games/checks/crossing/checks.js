// Each program deals its own swamp, so no output is known beforehand. A judge reads the swamp, and replays the keys.
// Every turn is judged from what the program showed before it, so that a mistake costs only its own part.

/** @typedef {import('../../crossing').State} State */
/** @typedef {import('../../crossing').Settings} Settings */
/** @typedef {import('gridref').Check<State, Settings>} Check */
/** @typedef {State & { picture: string, ending: string, isLast: boolean }} Screen */

const SWAMPS = [
  { rows: 3, cols: 4, mud: 2, pits: 1 },
  { rows: 3, cols: 5, mud: 3, pits: 1 },
  { rows: 5, cols: 7, mud: 7, pits: 3 },
];
/** Every program must deal this one alike, so it is sure to meet the rare endings, such as a win with no energy. */
const BARE = { rows: 2, cols: 4, mud: 0, pits: 0 };
const ENDINGS = { playing: '', won: 'You win.', lost: 'You lose.' };
/** So many that a fair program leaves a cell clear in all of them less than once in 10^20 cases. */
const DEALS = 100;

/** @type {(swamp: string[], glyph: string) => number} */
const countOf = (swamp, glyph) => swamp.join('').split(glyph).length - 1;

/** @type {(state: State) => string} */
const draw = ({ swamp, player: { row, col } }) =>
  swamp.map((line, at) => (at === row ? `${line.slice(0, col)}P${line.slice(col + 1)}` : line)).join('\n');

/**
 * The seed is an argument, so a program deals the same swamps each time that it is marked.
 * @type {(start: State, keys: string, random: import('gridref').Random) => import('gridref').Case}
 */
const run = ({ swamp }, keys, random) => ({
  args: [random(10_000), swamp.length, swamp[0].length, countOf(swamp, '~'), countOf(swamp, 'O')].map(String),
  stdin: `${keys}q\n`,
});

/** @type {(stdout: string) => Screen[]} */
function readScreens(stdout) {
  const screens = stdout.matchAll(/^((?:[.~OP]+\n)+)Energy: (-?\d+)\n?(You .*)?/gm);
  return [...screens].map(([, board, energy, ending = ''], index, all) => {
    const lines = board.trimEnd().split('\n');
    const row = lines.findIndex((line) => line.includes('P'));
    const player = { row, col: lines[row]?.indexOf('P') };
    const swamp = lines.map((line) => line.replace('P', '.'));
    const isLast = index === all.length - 1;
    return { swamp, player, energy: Number(energy), picture: lines.join('\n'), ending, isLast };
  });
}

/** @type {Check} */
const deal = {
  points: 10,
  settings: SWAMPS,
  count: 12,
  case: ({ start, moves }, random) => (moves.length > 0 ? null : run(start, 'n'.repeat(DEALS - 1), random)),
  judge(stdout, { start }) {
    /** @type {(state: State) => string} */
    const describe = ({ swamp, player, energy }) =>
      `${swamp.length} rows of ${swamp[0].length}, ${countOf(swamp, '~')} of mud, ${countOf(swamp, 'O')} of pit, ` +
      `the player at row ${player.row}, column ${player.col}, and ${energy} energy`;
    const deals = readScreens(stdout);
    const wrong = deals.find((screen) => describe(screen) !== describe(start));
    if (wrong) return `A deal must have ${describe(start)}.\nYours has ${describe(wrong)}:\n${wrong.picture}`;
    if (deals.length !== DEALS) {
      return `The keys ask for ${DEALS} deals, but your program showed ${deals.length}.`;
    }

    for (const [row, line] of start.swamp.entries()) {
      for (let col = 0; col < line.length; col++) {
        const isBank = col === 0 || col === line.length - 1;
        const isClear = deals.every(({ swamp }) => swamp[row][col] === '.');
        if (isBank && !isClear) return `Row ${row}, column ${col} is on a bank, so it must be grass.`;
        if (!isBank && isClear) return `In ${DEALS} deals, row ${row}, column ${col} was never mud or a pit.`;
      }
    }
    return null;
  },
};

/**
 * @param {(state: State, key: string) => State} step
 * @param {(state: State) => keyof ENDINGS} status
 * @returns {Record<string, Check>}
 */
module.exports = (step, status) => {
  /**
   * A part that replays the keys, and asks `faultOf` about each turn.
   * @type {(faultOf: (shown: Screen, expected: State) => string | null) => Check}
   */
  const eachTurn = (faultOf) => ({
    points: 10,
    settings: [BARE, ...SWAMPS],
    count: 200,
    case: ({ start, moves }, random) => (moves[0] === 'd' ? run(start, moves.join(''), random) : null),
    judge(stdout, { moves }) {
      const screens = readScreens(stdout);
      // A player who stays on the bank meets no hazard, and would pass for lack of evidence.
      if (screens[1]?.player.col !== 1) return 'Your program must show a swamp, and then a step right for d.';
      const { swamp } = screens[0];
      for (const [turn, key] of moves.entries()) {
        const [before, after] = screens.slice(turn);
        if (!after && (before.ending || status({ ...before, swamp }) !== 'playing')) break;
        if (!after) return `Your program showed nothing for key ${turn + 1}.`;
        const fault = faultOf({ ...after, swamp }, step({ ...before, swamp }, key));
        if (fault) {
          return `Key ${turn + 1}, ${key}, was pressed at:\n${before.picture}\nEnergy: ${before.energy}\n\n${fault}`;
        }
      }
      return null;
    },
  });

  return {
    deal,
    walk: eachTurn((shown, expected) =>
      shown.picture === draw(expected)
        ? null
        : `It must lead to:\n${draw(expected)}\n\nYours shows:\n${shown.picture}`,
    ),
    energy: eachTurn((shown, expected) =>
      draw(shown) !== draw(expected) || shown.energy === expected.energy
        ? null
        : `It must leave ${expected.energy} energy, not ${shown.energy}.`,
    ),
    endings: eachTurn((shown) => {
      const ending = ENDINGS[status(shown)];
      if (ending === '') {
        return shown.ending ? `The game goes on, but your program said "${shown.ending}"` : null;
      }
      return shown.ending === ending && shown.isLast
        ? null
        : `Your program must then say "${ending}" and stop.`;
    }),
  };
};
