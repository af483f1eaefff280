// With no driver, the student's own program runs, and reads the case as if it were typed.
// Each part types as few of the other parts' commands as it can, so that a mistake costs only its own part.

/** @typedef {import('../../minesweeper').State} State */

const FIELDS = [
  { rows: 2, cols: 3, mines: 2 },
  { rows: 3, cols: 3, mines: 5 },
  { rows: 5, cols: 4, mines: 2 },
  { rows: 6, cols: 8, mines: 6 },
];

/** @type {(state: State, cell: number) => string} */
const placeOf = ({ cols }, cell) => `${Math.floor(cell / cols)} ${cell % cols}`;

/** @type {(state: State, verb: string, marks: RegExp) => string[]} */
const forCells = (state, verb, marks) =>
  state.seen.flatMap((mark, cell) => (marks.test(mark) ? [`${verb} ${placeOf(state, cell)}`] : []));

/** @type {(state: State) => number} */
const safeCellsLeft = ({ seen, mines }) => seen.filter((mark) => /\D/.test(mark)).length - mines.length;

/** @type {(state: State, commands: string[]) => import('gridref').Case | null} */
function typing(state, commands) {
  const { rows, cols, mines } = state;
  const lines = [
    `${rows} ${cols} ${mines.length}`,
    ...mines.map((mine) => placeOf(state, mine)),
    ...commands,
  ];
  return commands.length > 0 ? { stdin: `${lines.join('\n')}\nquit\n` } : null;
}

/** @type {Record<string, import('gridref').Check<State, import('../../minesweeper').Settings>>} */
module.exports = {
  flag: {
    points: 5,
    settings: FIELDS,
    count: 50,
    case: ({ state, moves }) =>
      typing(
        state,
        moves.filter((move) => move.startsWith('flag')),
      ),
  },

  // The cells that were opened, well before either ending, with one flag somewhere among them.
  open: {
    points: 15,
    settings: FIELDS,
    count: 150,
    case({ state, moves }, random) {
      if (state.seen.includes('*') || safeCellsLeft(state) < 2) return null;
      const commands = moves.filter((move) => move.startsWith('open'));
      commands.splice(random(commands.length + 1), 0, `flag ${placeOf(state, random(state.seen.length))}`);
      return typing(state, commands);
    },
  },

  loss: {
    points: 5,
    settings: FIELDS,
    count: 20,
    case({ state, moves }) {
      if (moves.length > 0) return null;
      const [flagged, opened] = state.mines.map((mine) => placeOf(state, mine));
      return typing(state, [`flag ${flagged}`, `open ${opened}`]);
    },
  },

  // The judge reads no numbers, so a miscount costs nothing here.
  win: {
    points: 5,
    settings: FIELDS,
    count: 80,
    case: ({ state }) => typing(state, [...forCells(state, 'flag', /F/), ...forCells(state, 'open', /\d/)]),
    judge(stdout, { state }) {
      const [ending, field = ''] = stdout.split('\n\n').reverse();
      if (ending !== 'You win.\n') {
        return safeCellsLeft(state) > 0 ? null : 'Every safe cell is open, so it must end with "You win."';
      }
      const covered = field.replace(/[^#F]/g, '').length;
      return covered > state.mines.length ? 'It says "You win." while a safe cell is still covered.' : null;
    },
  },
};
