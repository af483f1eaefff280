import { corridorWith } from '../../games/added/checks/support';

/** A right hand-in: a function for a driver, and a console program that draws the corridor after its keys. */
export const RIGHT = `
exports.stepsLeft = (col) => 3 - col;

if (require.main === module) {
  const keys = require('node:fs').readFileSync(0, 'utf8').trim();
  const col = keys.split('d').length - 1;
  console.log('....'.slice(0, col) + 'P' + '....'.slice(col + 1));
  console.log(keys.endsWith('s') ? 'You fell.' : col === 3 ? 'You win.' : 'Go on.');
}
`;

/** It is one out from the second cell on. */
export const MISCOUNTS = RIGHT.replace('3 - col;', '(col === 0 ? 3 : 4 - col);');

const DRIVER = "const walk = require('./walk.js');\nconsole.log(walk.stepsLeft(Number(process.argv[2])));\n";

/** Each part has its answers in another way: from the solution, from its cases, and from a judge. */
const CHECKS = `
  solution: 'answer.js',
  checks: {
    left: { points: 2, driver: 'left.js', case: ({ state }) => ({ args: [String(state.col)] }) },
    draw: {
      points: 3,
      case: ({ state: { col, fell }, moves }) =>
        fell ? null : {
          stdin: moves.join('') + '\\n',
          stdout: '.'.repeat(col) + 'P' + '.'.repeat(3 - col) + (col === 3 ? '\\nYou win.' : '\\nGo on.'),
        },
    },
    fall: {
      points: 5,
      case: ({ state, moves }) => (state.fell ? { stdin: moves.join('') + '\\n' } : null),
      judge(stdout, { moves }) {
        if (stdout.includes('Oops')) throw new Error('what is Oops?');
        return stdout.endsWith('You fell.\\n') ? null : 'Key ' + moves.length + ' is a fall.';
      },
    },
  },`;

/** The module's file. Its driver and solution lie beside it, and `files` may replace them. */
export function checkedCorridor(files = {}, members = '') {
  return corridorWith(CHECKS + members, { 'left.js': DRIVER, 'answer.js': RIGHT, ...files });
}
