import { checkRuns } from '../../../../src/games/chaser/checker/check';
import { failures } from '../../../support/reports';

const BEFORE = ['P..#....', '.#....#.', '...T..E.', '#...T..#', '..#....T'];
const AFTER = ['.P.#....', '.#....#.', '..T...E.', '#...T..#', '..#....T'];

type Draw = (row: string, at: number) => string;

/** Two screens on which the energy falls by 2, so that a right reading finds one fault. */
function check(draw: Draw, below = '', keys = 'dq') {
  const screen = (rows: string[], energy: number) =>
    `${rows.map(draw).join('\n')}\n${below}Energy: ${energy}\nMove: \n`;
  return checkRuns([{ transcript: screen(BEFORE, 9) + screen(AFTER, 7), keys }]);
}

const spaced = (row: string) => [...row].join(' ');
const blank = (row: string) => row.replaceAll('.', ' ');
const STYLES: [string, Draw][] = [
  ['packed', (row) => row],
  ['spaced', spaced],
  ['numbered dashes in a box', (row, at) => `${at} | ${spaced(row.replaceAll('.', '-'))} |`],
  ['spaces', (row) => blank(spaced(row))],
  ['trimmed spaces', (row) => blank(spaced(row)).trimEnd()],
  ['spaces in brackets', (row) => blank(row).replace(/./gu, '[$&]')],
];

describe.each(STYLES)('a board of the style: %s', (_, draw) => {
  it.each(['E', '*', '7', '🚪'])('is not judged with a fifth glyph, %s, which is named', (glyph) => {
    const { parts } = check((row, at) => draw(row.replace('E', glyph), at));
    const row = draw(BEFORE[2].replace('E', glyph), 2).trimEnd();
    for (const { feedback } of parts) expect(feedback).toContain(`The row "${row}" holds "${glyph}"`);
  });

  it.each([
    'P = player, T = target, # = obstacle\n',
    'T: 3\n',
    'Fuel gauge [####....]\n',
    '/--------------\\\n',
    'Turn 1 ......... done\n',
    '[W] [A] [S] [D]\n',
  ])('is judged with %j below it', (below) => {
    const report = check((row, at) => draw(row.replace('E', '.'), at), below);
    expect(failures(report)).toEqual({ energy: expect.stringContaining('from 9 to 7') });
  });
});

it.each<[string, Draw]>([
  ['has text beside it', (row, at) => spaced(row.replace('E', '.')) + (at === 1 ? '   w goes up' : '')],
  ['is not as long as the others', (row) => spaced(row.replace('E', '.').replace('P', 'P.'))],
  ['holds "@"', (row) => blank(row).replace('P', '@')],
  [
    'It draws with "@", "X", "o", "E"',
    (row) => blank(row).replace('P', '@').replaceAll('T', 'o').replaceAll('#', 'X'),
  ],
  ['both "o" and "T"', (row) => (row === AFTER[2] ? row : row.replaceAll('T', 'o')).replace('E', '.')],
  ['holds "x"', (row) => row.replaceAll('.', '~').replace('E', '~').replace('~P', 'xP')],
])('a board that cannot be read is not judged: %s', (cause, draw) => {
  const { score, parts } = check(draw, '', 'dddq');
  expect(score).toBe(0);
  expect(parts[1].feedback).toMatch(/^Not judged/);
  expect(parts[1].feedback).toContain(cause);
});
