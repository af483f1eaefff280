import { mkdirSync, symlinkSync, writeFileSync } from 'node:fs';
import path from 'node:path';
import { pickParts } from '../../../src/autograder/parts';
import { checkFile, checkFolder } from '../../../src/games/boxed-in/checker/c/check-file';
import { BOXED_IN_PARTS } from '../../../src/games/boxed-in/checker/parts';
import { folderWith, zipOf } from '../../support/archives';
import { scratchDir } from '../../support/files';
import { describeWith, findProgram } from '../../support/needs';
import { failedParts } from '../../support/reports';
import { edited, PLAIN, readProgram, startingWith } from './programs';
import { SAMPLES } from './samples';

const describeWithCc = describeWith('a C compiler', findProgram('cc'));

async function check(
  source: string | Buffer,
  { parts = undefined as string | undefined, dir = scratchDir(), timeLimitMs = 100_000 } = {},
) {
  const file = path.join(dir, 'project2.c');
  const marks = pickParts(BOXED_IN_PARTS, parts);
  const { report, note, faults, review } = await checkFile({
    file,
    bytes: Buffer.from(source),
    marks,
    seed: 1,
    timeLimitMs,
  });
  const feedback = Object.fromEntries(report.parts.map((part) => [part.id, part.feedback]));
  return { score: report.score, failed: failedParts(report), feedback, note, faults, review };
}

describeWithCc('headers', () => {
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

describeWithCc('the sample programs', () => {
  test.each(SAMPLES)('$name', async ({ source, files = {}, failed, says = /(?:)/, note }) => {
    const dir = scratchDir();
    for (const [name, text] of Object.entries(files)) writeFileSync(path.join(dir, name), text);
    const checked = await check(source, { dir });
    expect(checked.failed).toEqual(failed);
    expect(failed.map((id) => checked.feedback[id]).join('\n')).toMatch(says);
    expect(JSON.stringify(checked)).not.toContain('gridref');
    if (note) expect(checked.note).toMatch(note);
    else if (failed.length === 0) expect(checked.note).toBeUndefined();
  });
});

describeWithCc('causes', () => {
  test('a fault of its own is not blamed on a faulty LocatePerson', async () => {
    const source = edited(
      readProgram('visual-studio.c'),
      [' || room[*row][*col] == PERSON_ON_TARGET) return;', ') return;'],
      ["entry[1] = '1';", ''],
    );
    const { faults } = await check(source, { parts: 'walk,walk-on-targets,push' });
    expect(faults).toEqual({
      'walk-on-targets': expect.stringContaining('your LocatePerson'),
      push: 'Each move adds two characters to the end of the log',
    });
  });

  test.each([
    ['while it compiles', PLAIN, 1],
    ['while it runs', startingWith(PLAIN, 'MakeMove', 'usleep(2000);'), 2_000],
  ])('the time limit of the whole check gives no mark, if it comes %s', async (_, source, timeLimitMs) => {
    await expect(check(source, { timeLimitMs })).rejects.toThrow(/^Not marked: The time limit came/);
  });

  test('a function that is kept from running loses nothing', async () => {
    // It is suspended once, for longer than a function may sleep.
    const suspend = `int self = getpid();
      if (mkdir("once", 0700) == 0) {
        if (fork() == 0) for (;;) if (usleep(900000), kill(self, SIGCONT) != 0) _exit(0);
        kill(self, SIGSTOP);
      }`;
    const source = `#include <signal.h>\n${startingWith(PLAIN, 'MakeBox', suspend)}`;
    expect(await check(source, { parts: 'make-box' })).toMatchObject({ score: 10 });
  });

  test('a harness that is killed once is started again, and a case that is killed gives no mark', async () => {
    const once = startingWith(PLAIN, 'MakeBox', 'if (mkdir("once", 0700) == 0) kill(getppid(), 9);');
    expect(await check(once, { parts: 'make-box' })).toMatchObject({ score: 10 });
    const killed = startingWith(PLAIN, 'MakeBox', 'kill(getpid(), 9);');
    await expect(check(killed, { parts: 'make-box' })).rejects.toThrow(/^Not marked: .*was killed/);
  });

  test('a full disk gives no mark', async () => {
    const source = startingWith(PLAIN, 'PrintRoom', 'freopen("/dev/full", "w", stdout);');
    await expect(check(source, { parts: 'print-room' })).rejects.toThrow(/^Not marked: .*the disk is full/);
  });

  test('a library that this machine lacks is flagged where it costs marks', async () => {
    const source = `#include <palette.h>\n${startingWith(PLAIN, 'PrintRoom', 'Colour colour;')}`;
    expect(await check(source, { parts: 'make-box,print-room' })).toMatchObject({
      failed: ['print-room'],
      review: ['The code includes <palette.h>, which this machine does not have for C.'],
    });
  });

  test("a console's command, or a header that only main needs, costs nothing", async () => {
    const body = startingWith(PLAIN, 'PrintRoom', 'system("echo cleared");');
    const source = `#include "stdafx.h"\n#include <curses.h>\n${body}\nint main(void) { initscr(); }\n`;
    expect(await check(source, { parts: 'print-room' })).toMatchObject({ score: 10, note: undefined });
  });

  test('a helper that is in another file, or in windows.h, is flagged', async () => {
    const source = `#include <windows.h>\n${startingWith(PLAIN, 'MakeBox', 'tidy(design);')}`;
    const dir = folderWith({ 'helpers.c': 'void tidy(char *text) {}\n' });
    expect(await check(`#include "helpers.h"\n${source}`, { dir, parts: 'make-box' })).toMatchObject({
      failed: ['make-box'],
      review: [
        'The code includes <windows.h>, much of which cannot be used here.',
        'It calls a function of helpers.c, but only project2.c is compiled.',
      ],
    });
  });
});

describeWithCc('a damaged archive', () => {
  const marks = pickParts(BOXED_IN_PARTS, 'make-box');
  const mark = (files) =>
    checkFolder(folderWith(files), 'project2.c', { marks, seed: 1, timeLimitMs: 100_000 });
  const cutShort = zipOf({ 'project2.c': PLAIN }).subarray(0, 99);

  test('gives no mark if only a header is damaged', async () => {
    const zip = zipOf({ 'box.h': PLAIN, 'project2.c': '#include "box.h"\nint CheckGameOver() {}\n' });
    zip[99] ^= 1;
    await expect(mark({ 'work.zip': zip })).rejects.toThrow(/^Not marked: Cannot read box\.h/);
  });

  test('gives no mark beside a skeleton, and is only a backup beside an answer', async () => {
    const skeleton = 'void MakeBox(char *design, int width, int height) {}\n';
    await expect(mark({ 'work.zip': cutShort, 'project2.c': skeleton })).rejects.toThrow(
      /^Not marked: Cannot read work\.zip/,
    );
    expect((await mark({ 'work.zip': cutShort, 'project2.c': PLAIN })).report.score).toBe(10);
  });
});

describeWithCc('a function with another signature', () => {
  const undo = 'void UndoMove(int room[ROWS][COLS], char *allMoves)';
  const longerUndo = 'void UndoMove(int room[ROWS][COLS], char *allMoves, int steps)';
  const fill = 'void InitialiseRoom(int room[ROWS][COLS], char *layout)';

  test.each([
    [
      'undo',
      undo,
      longerUndo,
      PLAIN.replaceAll(undo, longerUndo).replace('UndoMove(room, allMoves)', 'UndoMove(room, allMoves, 1)'),
    ],
    ...[
      'void InitialiseRoom(char *layout, int room[ROWS][COLS])',
      'void InitialiseRoom(char room[ROWS][COLS], char *layout)',
      'void InitialiseRoom(int room[9][8], char *layout)',
      'void initialize_room(int room[ROWS][COLS], char *layout)',
    ].map((found) => ['initialise-room', fill, found, edited(PLAIN, [fill, found])]),
  ])('costs only %s, and is named and flagged: %#', async (part, expected, found, source) => {
    const checked = await check(source, { parts: 'initialise-room,walk,undo' });
    const sentence = `is defined as ${found}, but the course calls it as ${expected}.`;
    expect(checked).toMatchObject({ failed: [part], review: [expect.stringContaining(sentence)] });
    expect(checked.feedback[part]).toContain(sentence);
    expect(JSON.stringify(checked)).not.toMatch(/not compile|smallest input/);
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
    const { score, feedback, review } = await check(source);
    expect(score).toBe(0);
    expect(review).toHaveLength(1);
    expect(feedback['make-box']).toMatch(message);
    expect(feedback['make-box']).not.toContain('gridref');
  });
});
