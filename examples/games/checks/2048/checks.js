// Each method has its own driver, so a method that is missing costs only its own part.
// No case gives `stdout`, so a hand-in must print what the solution prints.

/** @typedef {import('../../2048').State} State */
/** @typedef {import('gridref').Check<State, import('../../2048').Settings>} Check */

// Random play never makes 2048. On a small board with a low goal, it both wins and loses.
const BOARDS = [
  { size: 2, goal: 16 },
  { size: 3, goal: 64 },
  { size: 4, goal: 128 },
];

/** @type {Check['case']} */
const anyRow = ({ state: { grid } }, random) => ({ args: grid[random(grid.length)].map(String) });

/** @type {Record<string, Check>} */
module.exports = {
  slide: {
    points: 15,
    driver: 'checks/2048/drivers/SlideDriver.java',
    settings: BOARDS,
    count: 200,
    case: anyRow,
  },

  points: {
    points: 5,
    driver: 'checks/2048/drivers/PointsDriver.java',
    settings: BOARDS,
    count: 200,
    case: anyRow,
  },

  status: {
    points: 10,
    driver: 'checks/2048/drivers/StatusDriver.java',
    settings: BOARDS,
    count: 200,
    case: ({ state: { grid, goal } }) => ({
      stdin: `${grid.length} ${goal}\n${grid.map((row) => `${row.join(' ')}\n`).join('')}`,
    }),
  },
};
