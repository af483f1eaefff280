import { quoted, showDifference, tidyOutput } from '../../../../src/games/added/checks/output';

test.each(['a\n\n b', 'a\r\n\r\n b\r\n', 'a  \n \n b\t\n\n \n', 'a\r\r b\r', 'a\r\r\n\r\r\n b'])(
  'line ends, trailing spaces and final blank lines do not count in %j',
  (text) => expect(tidyOutput(text)).toBe('a\n\n b'),
);

test.each(['\na\n\n b', 'a\n b', 'a\n\nb', 'A\n\n b'])('all else counts in %j', (text) => {
  expect(tidyOutput(text)).toBe(text);
});

test('the first difference is marked in both outputs', () => {
  const { sentence, picture } = showDifference('...\nX.O\nend', '...\nX..\nEnd');
  expect(sentence).toBe('At line 2, column 3, expected "O" but found ".".');
  expect(picture.split('\n')).toEqual([
    '  line    expected    actual',
    '     1    ...         ...',
    '     2    X.O         X..',
    '            ^           ^',
    '     3    end         End',
  ]);
});

test.each([
  ['a', '', 'line 1, column 1, expected "a" but found no output'],
  ['a\nb', 'a', 'line 2, column 1, expected "b" but found the end of the output'],
  ['a', 'a\n\nb', 'line 2, column 1, expected the end of the output but found a blank line'],
  ['ab', 'a', 'line 1, column 2, expected "b" but found the end of the line'],
  ['💣 a', '💣\ta', 'line 1, column 2, expected " a" but found "\\ta"'],
])('%j against %j', (expected, actual, words) => {
  expect(showDifference(expected, actual).sentence).toBe(`At ${words}.`);
});

test('a difference far into a large output is shown in a few short lines', () => {
  const board = `${'.'.repeat(999)}\n`.repeat(400);
  const { picture } = showDifference(board + board, `${board}${'.'.repeat(700)}X\n${board}`);
  const lines = picture.split('\n');
  const marked = lines.findIndex((line) => line.includes('X'));
  expect(lines[marked]).toMatch(/^ {3}401 /);
  expect(lines[marked + 1].lastIndexOf('^')).toBe(lines[marked].indexOf('X'));
  expect(picture.length).toBeLessThan(3_000);
});

test("a program's text cannot act on a terminal, pass for a mark or fill the report", () => {
  expect(quoted('PASS  all\n\x1b[2J\u202Ex')).toBe('  | PASS  all\n  | \uFFFD[2J\uFFFDx');
  const flood = quoted(`first\n${`${'x'.repeat(5_000)}\n`.repeat(200)}last`);
  expect(flood).toMatch(/^ {2}\| first\n[^]*\(182 lines are left out\)[^]*\| last$/);
  expect(flood.length).toBeLessThan(4_500);
});
