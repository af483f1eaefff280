import { existsSync, linkSync, readFileSync, symlinkSync } from 'node:fs';
import path from 'node:path';
import { gzipSync } from 'node:zlib';
import iconv from 'iconv-lite';
import { type Files, folderWith, readZip, tarOf, zipOf } from '../../support/archives';
import { gridref } from '../../support/cli';
import { scratchDir } from '../../support/files';
import { describeWith, findProgram } from '../../support/needs';
import { PLAIN, startingWith } from '../check-boxed-in/programs';
import { captureRemarks, listFiles, markClass, PACKINGS, readRows, zipFileOf } from './support';

const remarks = captureRemarks();
const cp437 = { encode: (name: string) => iconv.encode(name, 'cp437') };
const notes = (rows: Record<string, string>[]) =>
  Object.fromEntries(rows.map((row) => [row.submission, row.note]));

/** What one student's Canvas upload looks like to the marker. */
async function uploaded(files: Files, ...args: string[]) {
  const named = Object.entries(files).map(([name, content], at) => [`doe_7_${100 + at}_${name}`, content]);
  return (await markClass(zipFileOf(Object.fromEntries(named)), {}, args))[0].note;
}

describe.each(PACKINGS)('a download that is %s', (_, pack) => {
  test('from Canvas', async () => {
    const rows = await markClass(
      pack({
        'doejane_4711_90210_main.c': '',
        'doejane_4711_90211_2_notes.txt': '',
        'doejane_LATE_4712_90212_main.c': '',
        'de_la_peñajosé_13_90213_my_game.c': '',
        'anon_aB3xZ_90214_a.c': '',
        'LATE_anon_12345_90215_b.c': '',
        'roe_14_text.html': '',
        'poe_LATE_15_link.html': '',
        '__MACOSX/._doejane_4711_90210_main.c': '',
        'index.html': '',
      }),
    );
    const noFile = 'Not marked: it is a text or a link, with no file';
    expect(rows.map((row) => [row.submission, row.id, row.note, row.review.includes('Late')])).toEqual([
      ['anon_12345', '', 'b.c', true],
      ['anon_aB3xZ', '', 'a.c', false],
      ['de_la_peñajosé_13', '13', 'my_game.c', false],
      ['doejane_4711', '4711', '2_notes.txt main.c', false],
      ['doejane_4712', '4712', 'main.c', true],
      ['poe_15', '15', noFile, true],
      ['roe_14', '14', noFile, false],
    ]);
    expect(remarks()).toMatch(/Passing over 1 file .*: index\.html\./);
  });

  test('from Moodle, in each of its layouts', async () => {
    const rows = await markClass(
      pack({
        'Jane Doe_1_assignsubmission_file/src/main.cpp': '',
        'Jane Doe_1_assignsubmission_onlinetext/onlinetext.html': '',
        'Jane Doe_2_assignsubmission_file_/main-1.cpp': '',
        'Al Roe_3_assignsubmission_file_my_main.cpp': '',
        'Al Roe_3_assignsubmission_file_game.h': '',
        'Bo Poe_4_assignsubmission_onlinetext_onlinetext.html': '',
        '. Mono_5_assignsubmission_file/a.c': '',
        'Default group_assignsubmission_file/a.c': '',
      }),
    );
    expect(notes(rows)).toEqual({
      'Jane Doe_1_assignsubmission_file': 'src/main.cpp',
      'Jane Doe_2_assignsubmission_file_': 'main-1.cpp',
      'Al Roe_3_assignsubmission_file': 'game.h my_main.cpp',
      'Bo Poe_4_assignsubmission_file': expect.stringContaining('no file'),
      '. Mono_5_assignsubmission_file': 'a.c',
      'Default group_assignsubmission_file': 'a.c',
    });
  });

  test('inside an outer folder', async () => {
    expect(notes(await markClass(pack({ 'submissions/doe_1_2_a.c': '' })))).toEqual({ doe_1: 'a.c' });
  });

  test('of plain subfolders keeps its columns, its zips, and its loose files out', async () => {
    const rows = await markClass(pack({ 'a/x.zip': zipOf({ y: '' }), 'marks_2027_03_old.csv': '' }));
    expect(rows).toEqual([{ submission: 'a', score: '1', maxScore: '3', files: '1', note: 'x.zip' }]);
  });
});

test('names that are not UTF-8 are read, in a zip and on the disk', async () => {
  const files = { 'Jörg_1_assignsubmission_file/Übung/é.c': '' };
  const expected = { Jörg_1_assignsubmission_file: 'Übung/é.c' };
  expect(notes(await markClass(zipFileOf(files, cp437)))).toEqual(expected);
  expect(notes(await markClass(folderWith(files, 'latin1')))).toEqual(expected);
});

test.each<[string, Files, string[], string]>([
  ['a header', { 'main-2.cpp': '#include "game.h"', 'game-1.h': '' }, [], 'game.h main.cpp'],
  ['a name without an extension', { 'Makefile-1': '' }, [], 'Makefile'],
  ['a name that a file uses', { 'a.c': '#include "task-1.h"', 'task-1.h': '' }, [], 'a.c task-1.h'],
  ['a name that the command uses', { 'task-1.py': '' }, ['python3', 'task-1.py'], 'task-1.py'],
  ['a series', { 'task-1.c': '', 'task-2.c': '' }, [], 'task-1.c task-2.c'],
  ['two uploads of one file', { 'run-1.py': '', 'run-2.py': '' }, ['run.py'], 'run-1.py run.py'],
  ['a name with two extensions', { 'api-1.test.js': '' }, [], 'api.test.js'],
  ['a UUID', { 'client-0b9f3c1e-7a52-4d86-9e04-c2d15f6a8b37.py': '' }, [], 'client.py'],
  ['a name that is taken', { 'a.c': '', 'a-1.c': '' }, [], 'a-1.c a.c'],
])("Canvas's suffixes: %s", async (_, files, args, expected) => {
  expect(await uploaded(files, ...args)).toBe(expected);
});

describe("a student's own zip", () => {
  const one = zipOf({ 'a.c': '' });

  test.each<[string, Files, string | RegExp]>([
    [
      'from a Mac',
      { 'p.zip': zipOf({ 'p/': '', 'p/é.c': '', 'p/.DS_Store': '', '__MACOSX/p/._é.c': '' }) },
      /^é\.c$/,
    ],
    ['from Windows', { 'P.ZIP': zipOf({ 'p\\src\\Ü.c': '', 'p\\b.h': '' }, cp437) }, /^b\.h src\/Ü\.c$/],
    ['in a zip', { 'p.zip': zipOf({ 'q.zip': one, 'r.pdf': '' }) }, /^a\.c r\.pdf$/],
    ['that clashes with a file', { 'a.c': '', 'p.zip': one }, /^a\.c p\.zip\/a\.c$/],
    [
      'with an older version of a file',
      { 'a.c': 'int a;', 'p.zip': one },
      /^a\.c p\.zip was not opened, as source files came with it\.$/,
    ],
    ['beside another', { 'p.zip': one, 'q.zip': one }, /^p\.zip\/a\.c q\.zip\/a\.c$/],
    [
      'that was cut short',
      { 'b.c': '', 'p.zip': one.subarray(0, 40) },
      /^b\.c p\.zip p\.zip could not be opened.*cut short/,
    ],
    [
      'with a password',
      { 'p.zip': zipOf({ a: '' }, { flags: 1 }) },
      'p.zip could not be opened: it needs a password.',
    ],
    ['that is no zip', { 'p.rar': 'Rar!' }, 'p.rar was not opened'],
    [
      'with a link',
      { 'p.zip': zipOf({ out: '..' }, { mode: 0o120777 }) },
      /^Links and special files left out: out\.$/,
    ],
    [
      'with a name that is too long',
      { 'p.zip': zipOf({ a: '', ['x'.repeat(300)]: '' }) },
      /^a Left out .* unusable name/,
    ],
    [
      'with a wrong checksum',
      { 'p.zip': zipOf({ a: 'x' }, { checksum: 1 }) },
      'Not marked: cannot copy a: it is damaged',
    ],
    [
      'that is too large',
      { 'p.zip': zipOf({ a: '' }, { size: 2 ** 31 }) },
      'Not marked: it is larger than 1,024 MB',
    ],
    [
      'that understates its size',
      { 'p.zip': zipOf({ a: 'x'.repeat(1e6) }, { size: 9 }) },
      /^Not marked: .*it is damaged .*too many bytes/,
    ],
  ])('%s', async (_, files, expected) => {
    expect(await uploaded(files)).toMatch(expected);
  });

  test('that does not inflate fails alone', async () => {
    const rows = await markClass(
      zipFileOf({ 'a_1_1_p.zip': Buffer.from(one).fill(0xff, 33, 35), b_2_2_b: '' }),
    );
    expect(rows.map((row) => row.note)).toEqual([
      expect.stringMatching(/^Not marked: cannot copy a\.c/),
      'b',
    ]);
  });

  test('stays as the command expects it', async () => {
    expect(await uploaded({ 'p.zip': zipOf({ 'src/a.py': '' }) }, 'python3', './src/a.py')).toBe('src/a.py');
    expect(await uploaded({ 'p.zip': zipOf({ 'client/client': '' }) }, './client')).toBe('client');
    expect(await uploaded({ 'p.zip': one }, 'sh', '-c', 'unzip p.zip')).toBe('p.zip');
  });
});

describe("a student's own tar archive", () => {
  const LONG = `${'long'.repeat(40)}.c`;
  const tar = tarOf({ 'p/é.c': 'x'.repeat(2000), [`p/src/${LONG}`]: '', 'p/._é.c': '' });
  const tgz = gzipSync(tar);

  test.each<[string, Files]>([
    ['plain', { 'p.tar': tar }],
    ['gzipped', { 'P.TGZ': tgz }],
    ['numbered by Canvas', { 'p.tar-1.gz': tgz }],
    ['named as a zip', { 'p.zip': tgz }],
    ['in a zip', { 'p.zip': zipOf({ 'q.tar.gz': tgz }) }],
  ])('%s', async (_, files) => {
    expect(await uploaded(files)).toBe(`src/${LONG} é.c`);
  });

  test.each<[string, Buffer]>([
    ['cut short', tgz.subarray(0, 60)],
    ['cut inside a file', tar.subarray(0, tar.indexOf('xxxx') + 600)],
    ['some other gzipped file', gzipSync('int main() {}')],
    ['gzipped twice', gzipSync(tgz)],
  ])('that is %s is not marked', async (_, bytes) => {
    expect(await uploaded({ 'p.tgz': bytes })).toMatch(
      /^Not marked: p\.tgz could not be opened: .*cut short/,
    );
  });

  test('that is a bomb is not marked', async () => {
    const bomb = Buffer.concat(Array(300).fill(gzipSync(Buffer.alloc(2 ** 20))));
    expect(await uploaded({ 'p.tgz': bomb })).toContain('it unpacks to more than 256 MB');
  });

  test('keeps contents and hard links, and leaves out symbolic links and paths that lead out', async () => {
    const outer = folderWith({ 'in/a.c': 'int a;', outside: '' });
    const dir = path.join(outer, 'in');
    linkSync(path.join(dir, 'a.c'), path.join(dir, 'b.c'));
    symlinkSync('..', path.join(dir, 'up'));
    const download = folderWith({ 'doe_7_1_p.tar': tarOf(dir, '-P', '../outside') });
    const [row] = await markClass(download, {}, [], async (context) => ({
      ...(await listFiles(context)),
      note: ['a.c', 'b.c'].map((name) => readFileSync(path.join(context.cwd, name), 'utf8')).join(''),
    }));
    expect(row.note).toBe(
      'int a;int a; Links and special files left out: up. Left out for leading out of the submission: ../outside.',
    );
  });

  test('stays shut beside source files', async () => {
    expect(await uploaded({ 'mine.c': '', 'skeleton.tgz': tgz })).toBe(
      'mine.c skeleton.tgz skeleton.tgz was not opened, as source files came with it.',
    );
  });

  test("is unpacked in the staff's own subfolder, if that holds nothing else to run", async () => {
    const work = tarOf({ 'client.py': '' }, '-z');
    const dir = folderWith({ 'a/work.tgz': work, 'a/report.pdf': '', 'b/model.tgz': work, 'b/run': '' });
    expect(notes(await markClass(dir))).toEqual({ a: 'client.py report.pdf work.tgz', b: 'model.tgz run' });
  });

  test('may hold the whole class', async () => {
    const dir = folderWith({ 'all.tgz': tarOf({ 'a/x.c': '', 'b/y.c': '' }, '-z') });
    expect(notes(await markClass(path.join(dir, 'all.tgz')))).toEqual({ a: 'x.c', b: 'y.c' });
  });
});

describeWith('a C compiler (cc)', findProgram('cc'))('a right program in a tar archive', () => {
  test('gets its full mark', async () => {
    const download = folderWith({ 'doe_7_1_work.tar.gz': tarOf({ 'work/project2.c': PLAIN }, '-z') });
    const { stdout } = await gridref(['check', 'boxed-in', '--each', download, '--same-user']);
    expect(stdout).toContain('\ndoe_7,100,100,');
  });

  test('loses nothing to a skeleton beside it, or to a leftover include of some other program', async () => {
    const dir = folderWith({
      'a/mine.c': `#include "main.c"\n${PLAIN}`,
      'a/lab1/main.c': 'int ROWS = ;',
      'a/start.zip': zipOf({ 'project2.c': startingWith(PLAIN, 'MakeBox', 'return;') }),
      'a/start.tar.gz': tarOf({ 'project2.c': 'void MakeBox(char *design, int width, int height) {}' }, '-z'),
    });
    const { stdout } = await gridref(['check', 'boxed-in', '--each', dir, '--same-user']);
    expect(stdout).toContain('\na,100,100,');
  });
});

test('an entry that would leave its folder is left out and named', async () => {
  const outside = path.join(scratchDir(), 'planted');
  const relative = `../${path.basename(path.dirname(outside))}/planted`;
  const rows = await markClass(
    zipFileOf({
      [outside]: '',
      [relative]: '',
      'A_1_assignsubmission_file/a.c': '',
      [`A_1_assignsubmission_file/${relative}`]: '',
      'B_2_assignsubmission_file/p.zip': zipOf({ 'p/b.c': '', [relative]: '', [outside]: '' }),
    }),
  );
  expect(rows.map((row) => row.note)).toEqual([
    `a.c Left out for leading out of the submission: ${relative}.`,
    `b.c Left out for leading out of the submission: ${relative}, ${outside}.`,
  ]);
  expect(remarks()).toContain(`submissions.zip: ${outside}, ${relative}.`);
  expect(existsSync(outside)).toBe(false);
});

test('a file that is no zip is refused', async () => {
  await expect(markClass(__filename)).rejects.toThrow(/--each: cannot read .*not a zip archive/);
});

describe('--return', () => {
  const GRADEBOOK =
    'Student,ID,SIS User ID,SIS Login ID,Section,Lab (9)\nPoints Possible,,,,,10\n"Doe, J",7,s07,jd,A,\n';

  test('matches plain subfolders by student number, and is no submission itself', async () => {
    const dir = folderWith({ 's07/a': '', '<b>&/a': '', 'grades.csv': GRADEBOOK });
    const back = path.join(dir, 'back');
    expect(await markClass(dir, { gradebook: path.join(dir, 'grades.csv'), return: back })).toHaveLength(2);
    expect(readRows(path.join(back, 'gradebook.csv')).slice(1)).toMatchObject([
      { ID: '7', 'Lab (9)': '3.33' },
    ]);
    expect((await readZip(path.join(back, 'feedback.zip')))['s07/feedback.txt']).toContain('3.33 out of 10');
    expect(readFileSync(path.join(back, 'summary.html'), 'utf8')).toContain('&lt;b&gt;&amp;');
  });

  test("without a gradebook, it writes the rest, under the name of a student's text file", async () => {
    const back = scratchDir();
    await markClass(zipFileOf({ 'doe_7_1_a.c': '', 'doe_7_2_b.pdf': '' }), { return: back });
    expect(Object.keys(await readZip(path.join(back, 'feedback.zip')))).toEqual(['doe_7_1_a.c']);
    expect(['gradebook.csv', 'summary.html'].map((name) => existsSync(path.join(back, name)))).toEqual([
      false,
      true,
    ]);
  });

  test('the gradebook settles a name that ends in a number', async () => {
    const gradebook = path.join(folderWith({ g: GRADEBOOK }), 'g');
    expect(notes(await markClass(zipFileOf({ 'team_2_7_1_a.c': '' }), { gradebook }))).toEqual({
      team_2_7: 'a.c',
    });
  });

  test("refuses the other platform's gradebook, and to write over the teacher's own", async () => {
    const dir = folderWith({ 'gradebook.csv': GRADEBOOK });
    const gradebook = path.join(dir, 'gradebook.csv');
    const moodle = zipFileOf({ 'J Doe_7_assignsubmission_file/a': '' });
    await expect(markClass(moodle, { gradebook })).rejects.toThrow(
      'is from Canvas, but the hand-ins are from Moodle',
    );
    await expect(markClass(moodle, { gradebook, return: dir })).rejects.toThrow('would write over');
  });
});
