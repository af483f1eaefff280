import { readFileSync } from 'node:fs';
import path from 'node:path';
import { digestCode } from '../../src/autograder/copies';
import { listFiles } from '../../src/autograder/copy-submission';
import { captureRemarks, markClass } from '../e2e/hand-ins/support';
import { folderWith } from '../support/archives';
import { scratchDir } from '../support/files';

const remarks = captureRemarks();

async function isSame(name: string, one: string, other: string) {
  const [a, b] = await Promise.all(
    [one, other].map(async (text) => digestCode(await listFiles(folderWith({ [name]: text })))),
  );
  expect(a).toHaveLength(1);
  return a[0] === b[0];
}

test.each([
  ['a.c', 'int a = 1; // one\n', '/* mine */\r\nint\ta=1;'],
  ['a.c', `char q = '"'; // a`, `char q = '"'; // b`],
  ['a.cpp', "int n = 1'000; // a", "int n = 1'000; // b"],
  ['a.py', 'if a:\n    b("#")  # one\n', '# mine\nif a :\n\tb( "#" )'],
  ['a.py', 'def f():\n    """Plays.\n    """', 'def f():\r\n\t"""Plays. \r\n\t"""'],
  ['a.mjs', "s.split(/'/); // a", "s.split(/'/); // b"],
  ['a.js', 'a = b / c; // d / e', 'a = b/c;'],
  ['a.rs', "fn f<'a>() {} /* a /* b */ c */", "fn f<'a>() {}"],
  ['a.cs', 'var p = @"C:\\"; // a', 'var p = @"C:\\"; // b'],
  ['A.java', '/** Mine. */ class A { }', 'class A{}'],
])('%s: %j is the same as %j', async (name, one, other) => {
  expect(await isSame(name, one, other)).toBe(true);
});

test.each([
  ['a.c', 'puts("http://a");', 'puts("http://b");'],
  ['a.c', 'puts("a b");', 'puts("ab");'],
  ['a.c', "putchar(' ');", "putchar('\t');"],
  ['a.c', '#define N 1', '#define N 2'],
  ['a.cpp', 'auto s = R"x(" // a)x";', 'auto s = R"x(" // b)x";'],
  ['a.py', 'a = b // 2', 'a = b // 3'],
  ['a.py', "a = '''\n# a\n'''", "a = '''\n# b\n'''"],
  ['a.js', 'fetch(`http://a`)', 'fetch(`http://b`)'],
  ['a.js', 's.match(/a\\//) && b', 's.match(/a\\//) && c'],
  ['a.rs', 'let s = r#"" // a"#;', 'let s = r#"" // b"#;'],
  ['A.java', 'String s = """\n// a\n""";', 'String s = """\n// b\n""";'],
])('%s: %j differs from %j', async (name, one, other) => {
  expect(await isSame(name, one, other)).toBe(false);
});

test('the summary lists copies under any name, and nobody for a shared or missing file', async () => {
  const given = ['ann', 'bob', 'dee', 'eve'].flatMap((name) => [
    [`${name}/game.h`, 'int play(void);'],
    [`${name}/tests.c`, 'int main() { return play(); }'],
  ]);
  const each = folderWith({
    ...Object.fromEntries(given),
    'ann/game.c': 'int play() { return 1; }',
    'bob/src/mine.c.txt': Buffer.from('\ufeff// By Bob\r\nint play()\r\n{\r\n  return 1;\r\n}', 'utf16le'),
    'bob/README': 'I enjoyed this.',
    'cat/answer': 'int play(){return 1;}',
    'dee/game.c': 'int play() { return 2; }',
    'eve/game.c': 'int play() { return 3; }',
    'fay/game.h': 'int play(void);',
    'gus/game.h': 'int play(void);',
    'hal/game.c': '// To do',
    'ivy/game.c': '',
    'jay/report.pdf': '%PDF-1.4',
    'kim/report.pdf': '%PDF-1.4',
  });
  const back = scratchDir();
  await markClass(each, { return: back });
  expect(remarks().match(/^The same but.*/gm)).toEqual([
    'The same but for white space and comments: ann, bob, cat.',
  ]);
  const [, list] = /<ul class="copies">(.*?)<\/ul>/s.exec(
    readFileSync(path.join(back, 'summary.html'), 'utf8'),
  );
  expect(list.replace(/<small>.*?<\/small>|<.*?>| /g, '')).toBe('ann,bob,cat');
});
