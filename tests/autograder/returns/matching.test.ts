import { readFileSync } from 'node:fs';
import path from 'node:path';
import { isSameName } from '../../../src/autograder/downloads/same-name';
import { captureRemarks, markClass, readRows, zipFileOf } from '../../e2e/hand-ins/support';
import { folderWith, readZip } from '../../support/archives';

const remarks = captureRemarks();

/** Each file of a hand-in earns 4 of the gradebook's 12. */
async function returned(sheet: string, names: string[]) {
  const dir = folderWith({ 'grades.csv': sheet });
  const at = (name: string) => path.join(dir, name);
  const download = zipFileOf(Object.fromEntries(names.map((name) => [name, ''])));
  const rows = await markClass(download, { gradebook: at('grades.csv'), return: dir });
  const cells = readRows(at('gradebook.csv')).filter((row) => row.Student !== 'Points Possible');
  return {
    marks: Object.fromEntries(cells.map((row) => [row.ID ?? row['Full name'], row['Lab (7)'] ?? row.Grade])),
    feedback: Object.keys(await readZip(at('feedback.zip'))),
    review: rows.map((row) => row.review),
    summary: readFileSync(at('summary.html'), 'utf8'),
  };
}

test.each([
  ['Michał Wójcik', 'wójcikmichał', true],
  ['Michał Wójcik', 'wojcikmichal', true],
  ['Michał Wójcik', 'wojcikmicha', true],
  ['Michał Wójcik', 'wjcik_micha', true],
  ['Søren Weiß', 'weisssoren', true],
  ['ΝΙΚΟΣ ΠΑΠΑΣ', 'παπασνικοσ', true],
  ['王 小明', '_', true],
  ['王 小明', '李小明', false],
  ['Amy Lee', 'leemay', false],
  ['Student 12', 'student21', false],
  ['Sam One', 'Sam', false],
  ['Sam One', '', false],
])('is %s the same as %s?', (person, inFileName, expected) => {
  expect(isSameName(person, inFileName)).toBe(expected);
});

describe('Canvas', () => {
  const GRADEBOOK = `Student,ID,SIS User ID,SIS Login ID,Section,Lab (7)
    Points Possible,,,,,12.00
"One, Sam",4711,94711,u4711,A,
"Two, Sam",555,9555,u555,A,
Tester 4,711,9711,u711,A,
`;

  test("a quiz's question is no student, and gets no feedback that Canvas would send to one", async () => {
    const { marks, feedback, summary } = await returned(GRADEBOOK, [
      'onesam4711_question_555_9001_a.c',
      'onesam4711_question_556_9002_b.c',
      'tester_4711_question_555_9003_a.c',
    ]);
    expect(marks).toEqual({ 4711: '8', 711: '4' });
    expect(feedback).toEqual(['onesam_4711/feedback.txt', 'tester_4_711/feedback.txt']);
    expect(summary).toContain('that of the whole quiz');
  });

  test("a file that is named like a quiz's upload stays its student's", async () => {
    const { marks } = await returned(GRADEBOOK, ['onesam_4711_1_hw555_question_1_2_a.c']);
    expect(marks).toEqual({ 4711: '4' });
  });

  test.each(['twosam_4711_1_a.c', 'roeal_4711_1_a.c', 'tester4_4711_1_a.c', 'roeal4711_question_1_2_a.c'])(
    'nobody gets the mark or feedback of %s',
    async (name) => {
      const { marks, feedback, review } = await returned(GRADEBOOK, [name]);
      expect([marks, feedback]).toEqual([{}, []]);
      expect(review[0]).toMatch(/^No match: .* its ID, 4711, is that of Sam One/);
    },
  );

  test("a number in a group's name is not taken for the student who has that ID", async () => {
    const { marks, feedback, review } = await returned(GRADEBOOK, ['team_555_4711_1_a.c']);
    expect([marks, feedback]).toEqual([{}, []]);
    expect(review).toEqual(['No match: either 555 or 4711 could be the ID in its name.']);
  });

  test("strange names are no groups' if every student has a hand-in", async () => {
    const { marks } = await returned(GRADEBOOK, ['roeal_4711_1_a.c', 'poeed_555_2_a.c', 'tester4_711_3_a.c']);
    expect(marks).toEqual({ 711: '4' });
  });

  test.each([
    [['projectgroup3_4711_1_a.c'], { 4711: '4' }],
    [['owls_4711_1_a.c', 'larks_555_2_a.c'], { 4711: '4', 555: '4' }],
  ])("a group's mark is said to reach its other members: %j", async (names, expected) => {
    const { marks, review, summary } = await returned(GRADEBOOK, names);
    expect(marks).toEqual(expected);
    expect(review[0]).toContain('to the whole group');
    expect(summary).toContain("unless Canvas gives them their group's mark");
  });
});

describe('Moodle', () => {
  const SUBMITTED = 'Submitted for grading';
  const folder = (name: string, file = 'a.c') => `${name}_assignsubmission_file/${file}`;
  const worksheet = (rows: string[][]) =>
    [
      `Identifier,Full name,Status,${rows[0].length > 2 ? 'Group,' : ''}Grade,Maximum Grade`,
      ...rows.map((row, at) => `Participant ${at + 1},"${row.join('","')}",,12.00`),
    ].join('\n');

  test("groups are told apart by their whole names, and get feedback under the group's id", async () => {
    const groups = ['Lab 1-12_3', 'Lab 11-3_5', 'R amp; D_1', 'R D_7', 'Bos lt;3 crew_2', 'Qamp;A_4'];
    const { marks, feedback, review, summary } = await returned(
      worksheet([
        ['Sam', SUBMITTED, 'Lab 1-12'],
        ['Kim', 'No submission', 'Lab 11-2'],
        ['Ali', SUBMITTED, 'Lab 1-12'],
        ['Jo', SUBMITTED, 'Lab 11-3'],
        ['Ria', SUBMITTED, 'R & D'],
        ['Rod', SUBMITTED, 'R D'],
        ['Bo', SUBMITTED, "Bo's <3_crew"],
        ['Quin', SUBMITTED, 'Q&amp;A'],
      ]),
      [...groups.map((name) => folder(name)), folder('R amp; D_1', 'b.c')],
    );
    expect(marks).toEqual({ Sam: '4', Ali: '4', Jo: '4', Ria: '8', Rod: '4', Bo: '4', Quin: '4' });
    expect(feedback.sort()).toEqual(groups.map((name) => folder(name, 'feedback.txt')).sort());
    expect(review.join('')).toBe('');
    expect(summary).toContain('members are Sam, Ali.');
  });

  test('a "?" or "*" in a name is "_" in the download, which Moodle would not take back', async () => {
    const { marks, feedback } = await returned(
      worksheet([
        ['Sam', SUBMITTED, 'Why Not?'],
        ['Kim', SUBMITTED, 'Why Not'],
        ['Ali', SUBMITTED, 'A*3'],
      ]),
      [folder('Why Not__7'), folder('Why Not__7', 'b.c'), folder('Why Not_8'), folder('A_3_9')],
    );
    expect(marks).toEqual({ Sam: '8', Kim: '4', Ali: '4' });
    expect(feedback.sort()).toEqual(
      ['A 3_9', 'Why Not _7', 'Why Not_8'].map((name) => folder(name, 'feedback.txt')),
    );
  });

  test('a long reason does not push a later one out of the CSV', async () => {
    const members = Array.from({ length: 30 }, (_, at) => [`Student ${at}`, 'Draft', 'Default group']);
    const { review } = await returned(worksheet(members), [folder('Default group')]);
    expect(review[0]).toContain('status is "Draft"');
  });

  test.each([
    [SUBMITTED, {}, 'could be any of the groups "A B", "A_B"'],
    ['No submission', { Kim: '4' }, 'the mark is for Kim.'],
  ])('two groups have one folder name, and the first has the status %s', async (status, expected, why) => {
    const sheet = worksheet([
      ['Sam', status, 'A B'],
      ['Kim', SUBMITTED, 'A_B'],
    ]);
    const { marks, review } = await returned(sheet, [folder('A B_9')]);
    expect([marks, review]).toEqual([expected, [expect.stringContaining(why)]]);
  });

  test('those in no group get their mark, and are said to get no feedback', async () => {
    const sheet = worksheet([['Sam', SUBMITTED, 'Default group']]);
    expect(await returned(sheet, [folder('Default group')])).toMatchObject({
      marks: { Sam: '4' },
      feedback: [],
      review: [expect.stringContaining('no feedback file')],
    });
  });

  test('an older release has a folder for each member', async () => {
    const members = ['R amp; D-Sam_1', 'R amp; D-Kim_2'];
    const { marks, feedback } = await returned(
      worksheet(['Sam', 'Kim'].map((name) => [name, SUBMITTED, 'R & D'])),
      members.map((name) => folder(name)),
    );
    expect(marks).toEqual({ Sam: '4', Kim: '4' });
    expect(feedback.sort()).toEqual(['Kim_2', 'Sam_1'].map((name) => folder(name, 'feedback.txt')));
  });

  test.each([
    ['Lab 1', 'No submission'],
    ['', SUBMITTED],
  ])(
    "a student's own folder earns nothing for one with the group %j and the status %s",
    async (group, status) => {
      const sheet = worksheet([
        ['Sam', SUBMITTED, group],
        ['Kim', status, group],
      ]);
      const { marks, feedback } = await returned(sheet, [folder('Sam_1')]);
      expect([marks, feedback]).toEqual([{ Sam: '4' }, [folder('Sam_1', 'feedback.txt')]]);
    },
  );

  test.each(['1.200E+01', '"1,2e+1"'])('a spreadsheet may write the maximum as %s', async (maximum) => {
    const sheet = worksheet([['Sam', SUBMITTED]]).replace('12.00', maximum);
    expect((await returned(sheet, [folder('Sam_1')])).marks).toEqual({ Sam: '4' });
  });

  test('a shared first name does not make up for a wrong id', async () => {
    const { marks, feedback } = await returned(worksheet([['Sam One', SUBMITTED]]), [folder('Sam Two_1')]);
    expect([marks, feedback]).toEqual([{}, []]);
  });

  test('drafts and late work are flagged, and the order of uploads is given', async () => {
    const statuses: [string, RegExp][] = [
      [`${SUBMITTED} - Graded`, /^$/],
      [`${SUBMITTED} - Extension granted until: Monday, 1 March 2027, 9:00 AM`, /^$/],
      ['Draft (not submitted)', /^It may not be the final work.*"Draft \(not submitted\)"\.$/],
      [`${SUBMITTED} - 2 days 1 hour late - Graded`, /^Late: .*"2 days 1 hour late"\.$/],
      [`${SUBMITTED}, 2 days late`, /^Late: /],
      ['Entwurf (nicht abgegeben) - 5 Minuten zu spät', /final work.* Late: /],
      ['No submission - Assignment is overdue by: 3 days', /"No submission"\.$/],
    ];
    const { marks, review, summary } = await returned(
      worksheet(statuses.map(([status], at) => [`S${at}`, status])),
      statuses.map((_, at) => folder(`S${at}_${at + 1}`)),
    );
    expect(Object.keys(marks)).toHaveLength(statuses.length);
    expect(review).toEqual(statuses.map(([, flag]) => expect.stringMatching(flag)));
    for (const text of [summary, remarks()]) expect(text).toContain('Upload gradebook.csv first');
  });
});
