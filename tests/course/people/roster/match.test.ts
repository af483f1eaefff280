import { matchRoster } from '../../../../src/course/people/roster/match';
import { readRoster } from '../../../../src/course/people/roster/read';
import { decodeFile } from '../../../../src/platform/text/decode';
import { CANVAS, MOODLE, TYPED } from './samples';

const HEADER = 'Name,Email,Student number\n';
const entriesOf = (text: string) => readRoster(decodeFile(Buffer.from(text))).students;

function importAgain(first: string, second: string) {
  const known = entriesOf(first).map((entry, id) => ({ ...entry, id }));
  const { matches, skipped } = matchRoster(entriesOf(second), known);
  return {
    ids: matches.map((match) => match.known?.id ?? null),
    merged: matches.map((match) => match.merged),
    skipped,
  };
}

test('a late student is added, and the others are found', () => {
  const { ids, skipped } = importAgain(
    TYPED,
    `${HEADER}Late,late@example.edu,9\nRenamed,TWO@example.edu,\nStudent One,,00123`,
  );
  expect({ ids, skipped }).toEqual({ ids: [null, 1, 0], skipped: [] });
});

test('a new name is taken, and blanks erase nothing', () => {
  expect(importAgain(TYPED, `${HEADER}Renamed,,00123`).merged).toMatchObject([
    { name: 'Renamed', email: 'one@example.edu', studentNumber: '00123', canvas: null },
  ]);
});

test.each([
  [CANVAS, MOODLE],
  [MOODLE, CANVAS],
])('the facts from two systems are joined', (first, second) => {
  const { ids, merged } = importAgain(first, second);
  expect(ids).toEqual([0, 1]);
  expect(merged[1]).toMatchObject({
    email: 'two@example.edu',
    studentNumber: '00456',
    canvas: { id: '102' },
  });
});

test('a corrected email replaces the old one, but a Canvas login does not', () => {
  expect(importAgain(TYPED, TYPED.replace('one@', 'uno@')).merged[0].email).toBe('uno@example.edu');
  expect(importAgain(TYPED, CANVAS.replace('one@', 's1@')).merged[0].email).toBe('one@example.edu');
});

test('a Canvas ID alone finds a student, who keeps the SIS ids', () => {
  const { merged } = importAgain(CANVAS, 'Student,ID,SIS Login ID,Section\n"Renamed, Now",102,,Lab C');
  expect(merged).toMatchObject([{ canvas: { sisUserId: '00456', sisLoginId: 'stwo002', section: 'Lab C' } }]);
});

describe('leading zeros', () => {
  test('are kept when a spreadsheet drops them', () => {
    expect(importAgain(TYPED, `${HEADER}Student One,,123`)).toMatchObject({
      ids: [0],
      merged: [{ studentNumber: '00123' }],
    });
    expect(importAgain(CANVAS, CANVAS.replace('00456', '456')).merged[1].canvas?.sisUserId).toBe('00456');
  });

  test('come back with the original file', () => {
    expect(importAgain(`${HEADER}Student One,,123`, TYPED).merged[0].studentNumber).toBe('00123');
  });

  test('tell two students in one file apart', () => {
    expect(importAgain(`${HEADER}Student One,,007`, `${HEADER}Student Two,,7\nStudent One,,007`).ids).toEqual(
      [null, 0],
    );
  });
});

test.each([
  [TYPED, `${HEADER}Student One,one@example.edu,00456`, 'matches two students'],
  [TYPED, `${HEADER}Student One,one@example.edu,999`, 'another student number'],
  [TYPED, `${HEADER}Someone Else,else@example.edu,00123`, 'another name and email'],
  [TYPED, `${HEADER}Someone Else,,123`, 'another name'],
  [CANVAS, 'Student,ID,SIS User ID\n"One, Student",777,00123', 'another Canvas ID'],
  [`${HEADER}A,,07\nB,,007`, `${HEADER}A,,7`, 'matches two students'],
  [`${HEADER}Student One,one@example.edu,`, `${HEADER}Student One,,123`, 'known only by email'],
])('a doubtful row is skipped (%#)', (first, second, reason) => {
  expect(importAgain(first, second)).toMatchObject({
    ids: [],
    skipped: [{ line: 2, reason: expect.stringContaining(reason) }],
  });
});

test('a second row for one student is skipped', () => {
  expect(importAgain(TYPED, `${HEADER}Student One,one@example.edu,\nStudent One,,00123`)).toMatchObject({
    ids: [0],
    skipped: [{ line: 3, reason: 'duplicate: line 2 is the same student' }],
  });
});

test('a namesake with another number is a new student', () => {
  expect(importAgain(TYPED, `${HEADER}Student One,,999`).ids).toEqual([null]);
});
