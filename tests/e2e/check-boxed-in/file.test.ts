import { mkdirSync, symlinkSync, writeFileSync } from 'node:fs';
import path from 'node:path';
import { pickParts } from '../../../src/autograder/parts';
import { checkFile } from '../../../src/games/boxed-in/checker/c/check-file';
import { BOXED_IN_PARTS } from '../../../src/games/boxed-in/checker/parts';
import { scratchDir } from '../../support/files';
import { describeWith, findProgram } from '../../support/needs';
import { failedParts } from '../../support/reports';
import { edited, PLAIN, readProgram, startingWith } from './programs';

const describeWithCc = describeWith('a C compiler', findProgram('cc'));

async function check(
  source: string | Buffer,
  { parts = undefined as string | undefined, dir = scratchDir(), timeLimitMs = 100_000 } = {},
) {
  const file = path.join(dir, 'project2.c');
  const marks = pickParts(BOXED_IN_PARTS, parts);
  const { report } = await checkFile({ file, bytes: Buffer.from(source), marks, seed: 1, timeLimitMs });
  const feedback = Object.fromEntries(report.parts.map((part) => [part.id, part.feedback]));
  return { score: report.score, failed: failedParts(report), feedback };
}

describeWithCc('right programs', () => {
  const windows = readProgram('visual-studio.c').replaceAll('\n', '\r\n');

  test.each([
    ['the functions alone', PLAIN],
    ['a whole game from Visual Studio, in UTF-16', Buffer.from(`\uFEFF${windows}`, 'utf16le')],
    ['its own constants, types and library', readProgram('own-way.c')],
  ])('%s gets full marks', async (_, source) => {
    expect(await check(source)).toMatchObject({ score: 100, failed: [] });
  });

  test("the student's own headers are used, and none from outside their folder", async () => {
    const outside = scratchDir();
    const dir = path.join(outside, 'submission');
    mkdirSync(dir);
    writeFileSync(path.join(outside, 'secret.h'), '#error secret\n');
    symlinkSync('../secret.h', path.join(dir, 'linked.h'));
    writeFileSync(
      path.join(dir, 'own.h'),
      '#pragma once\n#include "own.h"\n#define ROWS 3\n#define NONE WALL\n',
    );
    const includes = ['own.h', 'linked.h', '../secret.h', path.join(outside, 'secret.h')];
    const source =
      includes.map((name) => `#include "${name}"\n`).join('') + edited(PLAIN, [': WALL;', ': NONE;']);
    expect(await check(source, { dir, parts: 'initialise-room' })).toMatchObject({ score: 10 });
  });
});

describeWithCc('one fault', () => {
  const blockedPush = 'if (pushed && (*beyond == WALL || isBox(*beyond))) return;';
  const faults: [string, [string, string], string[], RegExp][] = [
    [
      'an X in a thin box',
      ["edge ? '#' : centre ? 'X' : ' '", "centre && width * height > 1 ? 'X' : edge ? '#' : ' '"],
      ['make-box'],
      /no centre/,
    ],
    [
      'a 1 × 1 box without its newline',
      ["design[length++] = '\\n';", "if (width * height > 1) design[length++] = '\\n';"],
      ['make-box'],
      /width 1 and height 1[^]*no newline/,
    ],
    [
      'a room printed by columns',
      ['[room[row][col]]', '[ROWS == COLS ? room[col][row] : room[row][col]]'],
      ['print-room'],
      /swapped/,
    ],
    [
      'a room filled by columns',
      ['room[cell / COLS][cell % COLS]', 'room[cell % ROWS][cell / ROWS]'],
      ['initialise-room'],
      /swapped/,
    ],
    [
      'a long layout that overruns the room',
      ['cell < ROWS * COLS;', 'cell < ROWS * COLS || cell < given;'],
      ['initialise-room'],
      /outside the room/,
    ],
    [
      'row and column swapped',
      ['find(room, row, col);', 'find(room, col, row);'],
      ['locate-person'],
      /swapped/,
    ],
    [
      'a blocked push that is logged',
      [blockedPush, blockedPush.replace('return;', 'return record(allMoves, move, 1);')],
      ['push', 'push-on-targets'],
      /blocked push.* is logged/,
    ],
    [
      'the person vanishing at a box on a target',
      [
        blockedPush,
        blockedPush.replace('return;', '{ if (*ahead == BOX_ON_TARGET) *here = emptied(*here); return; }'),
      ],
      ['push-on-targets'],
      /person has vanished/,
    ],
    [
      'undo that erases a target',
      ['withBox(now[0]) : emptied(now[0])', 'withBox(now[0]) : SPACE'],
      ['undo'],
      /erases a target/,
    ],
    [
      'undo that pulls any box',
      ["allMoves[length - 1] == '1'", 'isBox(now[step])'],
      ['undo'],
      /never pushed/,
    ],
    [
      'undo that hangs on an empty log',
      ['if (length == 0) return;', 'while (length == 0) continue;'],
      ['undo'],
      /hangs[^]*log is empty/,
    ],
    ['z that does nothing', ['    UndoMove(room, allMoves);\n', ''], ['undo'], /the key z/],
    [
      'a log that stops at 50 moves',
      ['allMoves[length] = move;', 'if (length >= 100) return; allMoves[length] = move;'],
      ['walk'],
      /stops at 50 moves/,
    ],
    ['game over with no targets', ['return covered;', 'return 1;'], ['game-over'], /no targets/],
  ];

  test.each(faults)('%s costs its own part, and is named', async (_, swap, parts, diagnosis) => {
    const { failed, feedback } = await check(edited(PLAIN, swap));
    expect(failed).toEqual(parts);
    expect(feedback[parts[0]]).toMatch(diagnosis);
  });
});

describeWithCc('functions that do not answer', () => {
  test('each way of failing costs only its own part', async () => {
    const troubles = {
      MakeBox: '*(volatile int *)0 = 1;',
      PrintRoom: 'for (;;) puts("#");',
      InitialiseRoom: 'exit(0);',
      LocatePerson: 'for (;;) sleep(1);',
      CheckGameOver: 'kill(getppid(), 9);',
    };
    const source = Object.entries(troubles).reduce(
      (text, [name, code]) => startingWith(text, name, code),
      PLAIN,
    );
    const { failed, feedback } = await check(source);
    expect(failed).toEqual(['make-box', 'print-room', 'initialise-room', 'locate-person', 'game-over']);
    expect(feedback).toMatchObject({
      'make-box': expect.stringContaining('crashed'),
      'print-room': expect.stringContaining('prints without end'),
      'initialise-room': expect.stringContaining('ended the program'),
      'locate-person': expect.stringContaining('sleeps or waits'),
    });
  });

  test('a missing function costs the cases that reach it', async () => {
    const source = edited(PLAIN, ['void UndoMove(', 'void Undo('], ['int withBox(', 'int with_box(']);
    const { failed, feedback } = await check(source);
    expect(failed).toEqual(['push', 'push-on-targets', 'undo']);
    expect(feedback.push).toContain('MakeMove calls withBox, which is missing');
    expect(feedback.undo).toContain('UndoMove is missing');
  });

  test('the time limit of the whole check still gives a report', async () => {
    const { score, feedback } = await check(PLAIN, { timeLimitMs: 1 });
    expect(score).toBe(0);
    expect(feedback.undo).toMatch(/did not compile/);
    expect(feedback['make-box']).toMatch(/time limit/);
  });
});

describeWithCc('files that do not compile', () => {
  test.each([
    [
      'an error',
      '#define ROWS 9\n\nint size(void) {\n  return ROWS + sise;\n}\n',
      /project2\.c:4: error: .*sise.*\n {4}return ROWS \+ sise;/,
    ],
    ['an error at ROWS', '\nvoid ROWS(void) {}\n', /error: expected[^]*void ROWS/],
    ['an unclosed brace', 'int main(void) {\n  return 0;\n', /project2\.c:\d: error: expected/],
    [
      'a wrong signature',
      'void MakeBox(char *design) {}\n',
      /too many arguments[^]*MakeBox\(char \*design, int width/,
    ],
    ['an archive', 'PK\x03\x04\x14\0\0\0', /cannot be compiled/],
  ])('%s scores 0, and is shown', async (_, source, message) => {
    const { score, feedback } = await check(source);
    expect(score).toBe(0);
    expect(feedback['make-box']).toMatch(message);
    expect(feedback['make-box']).not.toContain('gridref');
  });
});
