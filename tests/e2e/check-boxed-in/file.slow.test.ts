import { mkdirSync, symlinkSync, writeFileSync } from 'node:fs';
import path from 'node:path';
import { pickParts } from '../../../src/autograder/parts';
import { checkFile } from '../../../src/games/boxed-in/checker/c/check-file';
import { BOXED_IN_PARTS } from '../../../src/games/boxed-in/checker/parts';
import { scratchDir } from '../../support/files';
import { describeWith, findProgram } from '../../support/needs';
import { failedParts } from '../../support/reports';
import { edited, PLAIN, readProgram } from './programs';
import { SAMPLES } from './samples';

const describeWithCc = describeWith('a C compiler', findProgram('cc'));

async function check(
  source: string | Buffer,
  { parts = undefined as string | undefined, dir = scratchDir(), timeLimitMs = 100_000 } = {},
) {
  const file = path.join(dir, 'project2.c');
  const marks = pickParts(BOXED_IN_PARTS, parts);
  const { report, note, faults } = await checkFile({
    file,
    bytes: Buffer.from(source),
    marks,
    seed: 1,
    timeLimitMs,
  });
  const feedback = Object.fromEntries(report.parts.map((part) => [part.id, part.feedback]));
  return { score: report.score, failed: failedParts(report), feedback, note, faults };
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
