import { parse } from 'csv-parse/sync';
import { stringify } from 'csv-stringify/sync';
import { encode } from 'iconv-lite';
import { readRoster } from '../../../../src/course/people/roster/read';
import { decodeFile } from '../../../../src/platform/text/decode';
import { CANVAS, GRADESCOPE, MOODLE, TYPED } from './samples';

const read = (text: string | Buffer) => readRoster(decodeFile(Buffer.from(text)));
const factsOf = (text: string | Buffer) => read(text).students.map((student) => ({ ...student, line: 0 }));

const ONE = { name: 'Student One', email: 'one@example.edu', studentNumber: '00123', canvas: null };
const TWO = { name: 'Élève Twö', email: 'two@example.edu', studentNumber: '00456', canvas: null };

describe('exports', () => {
  test('Canvas', () => {
    const one = {
      student: 'One, Student',
      id: '101',
      sisUserId: '00123',
      sisLoginId: ONE.email,
      section: 'Lab A',
    };
    expect(read(CANVAS)).toMatchObject({
      students: [
        { ...ONE, line: 4, canvas: one },
        {
          ...TWO,
          line: 5,
          email: null,
          canvas: { id: '102', sisLoginId: 'stwo002', section: 'Lab A, Lab B' },
        },
      ],
      skipped: [{ line: 6, reason: expect.stringContaining('test student') }],
    });
  });

  test.each([
    'LastName,FirstName,ID,SIS Login ID,Section\nOne,Student,101,sone001,A',
    'Student,ID,Section,Lab\n  Points Possible,,,10\n"One, Student",101,A,',
  ])("Canvas's own id is never the student number", (text) => {
    expect(read(text).students).toMatchObject([
      { name: 'Student One', studentNumber: null, canvas: { student: 'One, Student', id: '101' } },
    ]);
  });

  test.each([MOODLE, MOODLE.replace('Last name', 'Surname'), TYPED])('Moodle and typed lists', (text) => {
    expect(read(text)).toMatchObject({
      students: [
        { ...ONE, line: 2 },
        { ...TWO, line: 3 },
      ],
      skipped: [],
    });
  });

  test('Gradescope', () => {
    expect(read(GRADESCOPE)).toMatchObject({
      students: [ONE, TWO],
      skipped: [{ line: 3, reason: expect.stringContaining('"Instructor"') }, { line: 5 }],
    });
  });
});

describe.each(Object.entries({ CANVAS, MOODLE, GRADESCOPE, TYPED }))('%s saved again', (_, text) => {
  const rows: string[][] = parse(text);
  const eachCell = (change: (cell: string) => string) => rows.map((row) => row.map(change));
  const unquoted = (cells: string[][], delimiter: string) =>
    cells.map((row) => row.join(delimiter)).join('\n');

  test.each<[string, string | Buffer]>([
    ['with semicolons', stringify(rows, { delimiter: ';' })],
    ['with a sep= line', `sep=:\n${stringify(rows, { delimiter: ':' })}`],
    ['as UTF-16 with tabs', encode(stringify(rows, { delimiter: '\t' }), 'utf16le', { addBOM: true })],
    ['as Windows-1252', encode(text.replaceAll('\n', '\r\n'), 'windows-1252')],
    ['with a mark and bare CRs', `\ufeff${text.replaceAll('\n', '\r')}`],
    ['under a title', `"Class list; term 1\nName,Boxes, and chases\n,,,\n${text}`],
    ['in a code fence', `\`\`\`csv\n${text}\`\`\`\n`],
    ['with a column of notes', text.replaceAll('\n', ',Notes\n')],
    ['with empty rows', text.replaceAll('\n', '\n,,,\n\n"",""\n')],
    ['with empty columns', stringify(rows.map((row) => ['', ...row, '', '']))],
    ['with padded cells', stringify(eachCell((cell) => ` ${cell}\u00a0`))],
    [
      'with padding outside quotes',
      unquoted(
        eachCell((cell) => `"${cell}"`),
        ' , ',
      ),
    ],
    ['with non-breaking spaces', text.replaceAll(' ', '\u00a0')],
    ['with decomposed accents', text.normalize('NFD')],
    ['with ids as formulas', text.replace(/\b00\d+/g, '="$&"')],
    ['with a shouted header', text.replace(/.*/, (header) => header.toUpperCase().replaceAll(' ', '_'))],
    ['with its header twice', text + text.split('\n')[0]],
  ])('%s', (_how, saved) => {
    expect(factsOf(saved)).toEqual(factsOf(text));
    expect(read(saved).skipped).toHaveLength(read(text).skipped.length);
  });
});

describe('typed lists', () => {
  test.each([
    'Full Name,E-mail,Student ID\nStudent One,one@example.edu,00123',
    'Student,Email Address,ID\n"One, Student",<one@example.edu>,\'00123',
    'ID,Student #,Name,Surname,mail\n1,00123,Student,One,mailto:one@example.edu',
    'Given name,Family name,"Student\nnumber",Email,Parent email\nStudent,One,00123,one@example.edu,p@example.edu',
    'Name,ID number,Student ID,Email\nStudent One,,00123,one@example.edu',
  ])('%j', (text) => {
    expect(read(text)).toMatchObject({ students: [ONE], skipped: [] });
  });

  test.each([
    ['"One, Student, Jr."', 'Student One, Jr.'],
    ['"Student One, Jr."', 'Student One, Jr.'],
    ['Student "Nick" One', 'Student "Nick" One'],
    ['"Nick" One', '"Nick" One'],
    ['=1+1', '=1+1'],
    ["'=1+1", '=1+1'],
    ['"=SUM(1,2)"', '=SUM(1,2)'],
  ])('the name %s', (cell, name) => {
    expect(read(`Name,ID\n${cell},1`).students).toMatchObject([{ name }]);
  });

  test('numbers are text', () => {
    const { students } = read('Name,ID\nA,007\nB,7\nC,12E45\nD,123.0\nE,"1,234,567"\nF,12345678901234567890');
    const numbers = ['007', '7', '12E45', '123', '1234567', '12345678901234567890'];
    expect(students.map(({ studentNumber }) => studentNumber)).toEqual(numbers);
  });

  test('lines are those of the file', () => {
    const { students, skipped } = read('Title\n\nName,ID,Notes\nA,1,"x\n\ny"\n\n"B\nB",2,\n,3,\nC,4,');
    expect(students.map(({ line, name }) => [line, name])).toEqual([
      [4, 'A'],
      [8, 'B B'],
      [11, 'C'],
    ]);
    expect(skipped).toMatchObject([{ line: 10 }]);
  });

  test.each([
    ['Other,ONE@example.edu,9', 'line 2 has the same email'],
    ['Other,,00123', 'line 2 has the same student number'],
    [',x@example.edu,9', 'no name'],
    ['Other,n/a,-', 'no email or student number'],
    ['Other,x at example.edu,9', 'not an email address'],
    ['Other,,1.23E+08', 'spreadsheet'],
    ['Other,,"1,23E+08"', 'spreadsheet'],
    ['Other,,#REF!', 'spreadsheet'],
    ['Other, Student,x@example.edu,9', 'more cells than headings'],
    [`${'x'.repeat(256)},,9`, 'longer than 255'],
    ['Oth\u001ber,,9', 'control character'],
    ['Total,,2', 'not a student'],
  ])('the row %j is reported', (row, reason) => {
    expect(read(TYPED + row)).toMatchObject({
      students: [ONE, TWO],
      skipped: [{ line: 4, reason: expect.stringContaining(reason) }],
    });
  });
});

describe('a file is refused', () => {
  test.each([
    ['\n,,\n', 'is empty'],
    ['Student One,one@example.edu', 'has no header'],
    ['Name,Group\nStudent One,A', 'line 1 has no Email or Student number column'],
    ['Email\none@example.edu', 'no Name column'],
    ['Name,Email,E-mail\nA,a@example.edu,b@example.edu', '"Email" (column 2) and "E-mail" (column 3)'],
    ['Name,SID,Student number\nA,1,2', 'could be the student number'],
    ['Name,ID\nA,1\n\n"B,2\nC,3', 'line 4 is never closed'],
    ['Name,ID\n"A,1\nB,2\n"C, D",3', 'line 2 is never closed'],
  ])('%j', (text, cause) => {
    expect(() => read(text)).toThrow(cause);
  });

  test('past its limits', () => {
    const rows = Array.from({ length: 50_000 }, (_, n) => `Student ${n},${n}\n`).join('');
    expect(read(`Name,ID\n${rows}${',\n'.repeat(1_000_000)}`).students).toHaveLength(50_000);
    expect(() => read(`Name,ID\n${rows}Late,x`)).toThrow('at most 50,000 rows');
    expect(() => read(`Name,ID\n${','.repeat(100_001)}`)).toThrow('line 2 is longer');
  });
});
