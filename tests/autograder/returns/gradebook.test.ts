import path from 'node:path';
import { parse } from 'csv-parse/sync';
import iconv from 'iconv-lite';
import { readCanvasName, readMoodleName } from '../../../src/autograder/downloads/names';
import { readGradebook } from '../../../src/autograder/returns/read-gradebook';
import { matchRows } from '../../../src/autograder/returns/match-rows';
import { folderWith } from '../../support/archives';
import { workbookOf } from '../../support/workbooks';

const read = (content: string | Buffer, column?: string) =>
  readGradebook(path.join(folderWith({ file: content }), 'file'), { column });

/** Gives 30 out of 40 to each of these hand-ins, and reads back the file to upload. */
async function fill(content: string | Buffer, names: string[], { column = undefined, review = [] } = {}) {
  const gradebook = await read(content, column);
  const rows = names.map((name) => ({
    submission: {
      name,
      origin: (readMoodleName(name) ?? readCanvasName(name, () => undefined)).origin,
      feedbackPath: name,
      list: async () => [],
    },
    result: { title: '', score: 30, maxScore: 40, parts: [], note: '', review, feedback: '' },
    note: '',
  }));
  const matched = matchRows(rows, gradebook);
  const csv = gradebook.fill(new Map(matched.flatMap(({ marks }) => [...marks])));
  return {
    sheet: parse(csv, { bom: true }),
    review: matched.map((row) => row.review.join(' ')),
    feedback: matched.flatMap((row) => row.feedbackPaths),
  };
}

const withSemicolons = (csv: string) =>
  (parse(csv) as string[][])
    .map((row) => row.map((cell) => `"${cell.replace(/^(\d+)\.(\d+)$/, '$1,$2')}"`).join(';'))
    .join('\r\n');

/** A spreadsheet keeps a number as a number, unless it has leading zeros and was pasted as text. */
const asTyped = (cell: string) => (/^[1-9][\d.]*$/.test(cell) ? Number(cell) : cell);

const SAVINGS: [string, (csv: string) => string | Buffer][] = [
  ['as exported', (csv) => `\ufeff${csv}`],
  ['with semicolons and decimal commas', withSemicolons],
  ['in UTF-16', (csv) => Buffer.from(`\ufeff${csv}`, 'utf16le')],
  ['in Windows-1252 under a title', (csv) => Buffer.from(`Marks\n\n${csv}`, 'latin1')],
  ['as a workbook', (csv) => workbookOf((parse(csv) as string[][]).map((row) => row.map(asTyped)))],
];

describe('a Canvas gradebook', () => {
  const CANVAS = `Student,ID,SIS User ID,SIS Login ID,Section,Quiz (11),Lab 2 (12),Current Score
,,,,,,Manual Posting,
    Points Possible,,,,,5.00,12.50,(read only)
"Doe, Zoë",1,007,zd,=A,4.00,,80
"Doe, Zoë",2,008,zd2,A,3.00,6.00,80
"Roe, Al",3,009,ar,A,,EX,
"Poe, Bo",4,010,bp,A,,11.00,
`;
  const lab = { column: 'lab 2' };

  test.each(SAVINGS)('%s gets one column, and rows only for new marks', async (_, save) => {
    const { sheet, review } = await fill(
      save(CANVAS),
      ['doezoë_1_9_a', 'doezoë_2_9_a', 'roeal_3_9_a', 'x_5_9_a'],
      lab,
    );
    expect(sheet).toEqual([
      ['Student', 'ID', 'SIS User ID', 'SIS Login ID', 'Section', 'Lab 2 (12)'],
      ['Points Possible', '', '', '', '', '12.5'],
      ['Doe, Zoë', '1', '007', 'zd', "'=A", '9.38'],
      ['Doe, Zoë', '2', '008', 'zd2', 'A', '9.38'],
    ]);
    expect(review).toEqual([
      '',
      ...[/replaces the mark of 6/, /excused/, /^No match/].map(expect.stringMatching),
    ]);
  });

  test('is read in the encoding that is given, and says so', async () => {
    const dir = folderWith({
      file: iconv.encode(CANVAS.replace('Roe, Al', 'Wójcik, Łucja'), 'windows-1250'),
    });
    const gradebook = await readGradebook(path.join(dir, 'file'), { ...lab, encoding: 'windows-1250' });
    expect(gradebook.students[2].name).toBe('Łucja Wójcik');
    expect(gradebook.howRead).toContain('as windows-1250');
  });

  test('a mark that needs a look never replaces one', async () => {
    const { sheet, review } = await fill(CANVAS, ['doezoë_1_9_a', 'poebo_4_9_a'], {
      ...lab,
      review: ['Look.'],
    });
    expect(sheet.slice(2).map((row) => row[1])).toEqual(['1']);
    expect(review[1]).toContain('keeps the mark of 11.00');
  });

  test('a student with two hand-ins gets neither mark', async () => {
    const { sheet, feedback } = await fill(CANVAS, ['doezoë_1_9_a', 'team_1_9_a'], lab);
    expect([sheet.length, feedback]).toEqual([2, []]);
  });

  test('the only assignment needs no --column, and its maximum may have thousands', async () => {
    const only =
      'LastName,FirstName,ID,Section,Lab (1),Final Score\nPoints Possible,,,,"1,000.00",\nDoe,J,1,A,,\n';
    expect((await fill(only, ['doej_1_9_a'])).sheet[2]).toEqual(['Doe, J', '1', '', '', 'A', '750']);
  });

  test.each([
    [CANVAS, undefined, /more than one assignment.*"Quiz \(11\)", "Lab 2 \(12\)"$/],
    [CANVAS, 'Current Score', /has no assignment "Current Score"/],
    [CANVAS.replace('Quiz', 'Lab 2'), 'Lab 2', /more than one/],
    [CANVAS.replace('12.50', '0.00'), 'Lab 2', /line 3.*not a number above 0/],
    [CANVAS.replace('12.50', '1.000'), 'Lab 2', /could be 1 or 1000/],
    [CANVAS.replace(/.*Points.*\n/, ''), 'Lab 2', /no "Points Possible" row/],
    [CANVAS.replace(',3,', ',1.2E+11,'), 'Lab 2', /turned the ID on line 6/],
    ['name,email\nA,a@example.edu\n', undefined, /neither a Canvas/],
    ['PK\x03\x04', undefined, /--gradebook: .*damaged workbook/],
  ])('refusal %#', async (content, column, message) => {
    await expect(read(content, column)).rejects.toThrow(message);
  });
});

describe('a Moodle worksheet', () => {
  const HEADER =
    'Identifier,Full name,ID number,Status,Grade,Maximum Grade,Grade can be changed,Last modified (grade),Feedback comments';
  const WORKSHEET = `${HEADER}
Participant 1,Zoë O'Doe,007,Submitted,,10.00,Yes,-,"Good.

 See me."
Participant 2,Zoë O'Doe,008,No submission,9.00,10.00,Yes,"Monday, 1 March 2027, 9:00 AM",
Participant 3,Al Roe,009,Submitted,2.00,10.00,No,-,
`;
  const folder = (name: string) => `${name}_assignsubmission_file`;
  const ZOE = [folder('Zoë ODoe_1')];

  test.each(SAVINGS)('%s keeps every other cell of a marked row', async (_, save) => {
    const { sheet, review } = await fill(save(WORKSHEET), [...ZOE, folder('Al Roe_3')]);
    const maximum = expect.stringMatching(/^10([.,]00)?$/);
    expect(sheet).toEqual([
      HEADER.split(','),
      ['Participant 1', "Zoë O'Doe", '007', 'Submitted', '7.5', maximum, 'Yes', '-', 'Good.\n\n See me.'],
    ]);
    expect(review).toEqual(['', expect.stringContaining('locked')]);
  });

  test.each([
    [
      'ID;Vollständiger Name;ID-Nummer;Status;Bewertung;Bestwertung;Bewertung kann geändert werden',
      'Teilnehmer/in1',
      'Ja',
    ],
    [
      'Identifiant;Nom complet;Numéro;Statut;Note;Note maximale;La note peut être modifiée',
      'Participant1',
      'Oui',
    ],
    ['ID;フルネーム;IDナンバー;ステータス;評点;最大評点;評点を変更できる', '参加者1', 'Yes'],
  ])('is read under the headings %s', async (header, id, yes) => {
    for (const mark of ['', '10,00']) {
      const { sheet } = await fill(`${header}\n${id};Zoë ODoe;007;x;${mark};10,00;${yes}\n`, ZOE);
      expect(sheet).toEqual([header.split(';'), [id, 'Zoë ODoe', '007', 'x', '7.5', '10,00', yes]]);
    }
  });

  test('leaves out a column of comments that it could not return unchanged', async () => {
    const { sheet } = await fill(WORKSHEET.replace('Good.', '- good'), ZOE);
    expect(sheet[0]).toEqual(HEADER.split(',').slice(0, -1));
  });

  test("a group's id never sends a mark or feedback to the participant with that number", async () => {
    const { sheet, feedback, review } = await fill(WORKSHEET, [folder('Team Red_2')]);
    expect([sheet.length, feedback, review]).toEqual([1, [], [expect.stringContaining('group work')]]);
  });

  test("each member gets the group's mark and feedback", async () => {
    const groups = `Identifier,Full name,Status,Group,Grade,Maximum Grade
Participant 1,A One,,Team 12,,20.00
Participant 2,B Two,,Team 21,,20.00
Participant 3,C Three,,Team 12,,20.00`;
    const { sheet, feedback } = await fill(groups, [folder('Team 12_2')]);
    expect(sheet.slice(1).map((row) => [row[0], row[4]])).toEqual([
      ['Participant 1', '15'],
      ['Participant 3', '15'],
    ]);
    expect(feedback).toEqual([folder('Team 12_2')]);
  });

  test('English columns may be in any order', async () => {
    const { sheet } = await fill(
      'Maximum Grade,Grade,Full name,Identifier\n4.00,,Zoë ODoe,Participant 1\n',
      ZOE,
    );
    expect(sheet[1]).toEqual(['4.00', '3', 'Zoë ODoe', 'Participant 1']);
  });

  test('anonymous marking matches by the number', async () => {
    const blind = 'Identifier,Status,Grade,Maximum Grade\nParticipant 5,Submitted,,4.00\n';
    expect(await fill(blind, [folder('Participant_5')])).toMatchObject({
      sheet: [expect.anything(), ['Participant 5', 'Submitted', '3', '4.00']],
      review: [''],
    });
  });

  test.each([
    [
      'Identifier,Full name,Status,Grade,Scale\nParticipant 1,A,,,"Fail\nPass"\n',
      undefined,
      /not on a scale/,
    ],
    [WORKSHEET.replace('10.00', '#N/A'), undefined, /maximum on line 2, "#N\/A", is not a number/],
    [HEADER, undefined, /no participants/],
    [WORKSHEET, 'Grade', /only with a Canvas gradebook/],
  ])('refusal %#', async (content, column, message) => {
    await expect(read(content, column)).rejects.toThrow(message);
  });
});
