import { readRoster } from '../../../src/course/people/roster/read';
import { readWorksheet } from '../../../src/platform/text/xlsx';
import { zipOf } from '../../support/archives';
import { type Cell, DATE_STYLE, SEVEN_DIGITS_STYLE, sheetXml, workbookOf } from '../../support/workbooks';

test.each<[string, Cell, string]>([
  ['a student number', 123456789012, '123456789012'],
  ['one that is stored with an exponent', ['', '<v>1.23456789E8</v>'], '123456789'],
  ['one that has lost digits', ['', '<v>1.23456789012346E+17</v>'], '1.23456789012346E+17'],
  ['text with leading zeros', '00123', '00123'],
  ['a number that is shown with them', [SEVEN_DIGITS_STYLE, '<v>123</v>'], '0000123'],
  ['a look-up that failed', ['t="e"', '<v>#N/A</v>'], '#N/A'],
  ['a sum of fractions', 0.1 + 0.2, '0.3'],
  ['a date', [DATE_STYLE, '<v>46447</v>'], '2027-03-01'],
  ['a time', [DATE_STYLE, '<v>46447.416666666664</v>'], '2027-03-01 10:00:00'],
  ['a formula', ['t="str"', '<f>B1&amp;"@example.edu"</f><v>a@example.edu</v>'], 'a@example.edu'],
  ['rich text', ['t="s"', '<v>0</v>'], 'Zoë & Co'],
  ['a truth value', ['t="b"', '<v>1</v>'], 'TRUE'],
  ['an empty cell', null, ''],
])('%s', async (_, cell, text) => {
  const strings = '<sst><si><r><rPr><b/></rPr><t>Zoë</t></r><r><t> &amp; Co</t></r></si></sst>';
  expect(await readWorksheet(workbookOf([[cell, 'x']], { 'xl/sharedStrings.xml': strings }))).toEqual({
    sheet: 'Class',
    rows: [{ line: 1, cells: [text, 'x'] }],
  });
});

test('rows keep their numbers, and a merged cell counts for each of its rows', async () => {
  const rows = [['Title'], [], ['A', 'Lab 1'], ['B'], ['C']];
  expect((await readWorksheet(workbookOf(sheetXml(rows, ['A1:B1', 'B3:B4'])))).rows).toEqual([
    { line: 1, cells: ['Title', ''] },
    { line: 3, cells: ['A', 'Lab 1'] },
    { line: 4, cells: ['B', 'Lab 1'] },
    { line: 5, cells: ['C', ''] },
  ]);
});

test('a cover sheet is named when it hides the roster', async () => {
  const cover = await readWorksheet(workbookOf([['About this file']]));
  expect(() => readRoster(cover)).toThrow(/has no header.*Only the first sheet, "Class", is read/);
});

const sheetWith = (row: string) => workbookOf(`<worksheet><sheetData>${row}</sheetData></worksheet>`);

test.each([
  ['.xls', Buffer.from('d0cf11e0a1b11ae1', 'hex'), /\.xls\).*save it as \.xlsx or CSV/],
  ['.ods', zipOf({ 'content.xml': '' }), /\.ods.*save it as \.xlsx or CSV/],
  ['a file that was cut short', workbookOf([['a']]).subarray(0, 300), /damaged/],
  ['broken XML', workbookOf('<worksheet><sheetData>'), /damaged/],
  ['a bomb', zipOf({ 'xl/workbook.xml': '' }, { size: 2 ** 30 }), /unpacks to more than 64 MB/],
  ['a bomb that understates its size', zipOf({ 'xl/workbook.xml': ' '.repeat(1e6) }, { size: 9 }), /damaged/],
  [
    'a value in the last cell',
    sheetWith('<row r="1048576"><c r="XFD1048576"><v>1</v></c></row>'),
    /XFD1048576/,
  ],
  ['a row beyond the last', sheetWith('<row r="4000000000"/>'), /more than 5,000,000 cells/],
])('%s is refused', async (_, bytes, message) => {
  await expect(readWorksheet(bytes)).rejects.toThrow(message);
});
