import { choosePrograms } from '../../../src/autograder/languages/choose';
import { readFiles } from '../../../src/autograder/languages/files';
import { requireNothingLacking } from '../../../src/autograder/languages/lacks';
import { STARTER, type Tree, WANTED, writeTree } from '../../e2e/languages/support';

const URL = 'GRIDREF_URL';
const GUARD = '\nif __name__ == "__main__": main()\n';
const C_MAIN = 'int main(void) { return 0; }';
const javaClass = (name: string, body = '') =>
  `public class ${name} { public static void main(String[] a) { ${body} } }`;

test.each<[string, Tree, string[], string[]?]>([
  ['a personal name in outer folders', { 'lab 3/sam/Sams bot.py': URL }, ['lab 3/sam/Sams bot.py']],
  ['helpers', { 'a.py': 'import lib.api, c', 'lib/api.py': URL, 'c.py': 'from lib import api' }, ['a.py']],
  [
    'http.client, which is not client.py',
    { 'client.py': 'import api', 'api.py': `import http.client # ${URL}` },
    ['client.py'],
  ],
  ["a helper's own main", { 'bot.py': `import grid # ${URL}`, 'grid.py': GUARD }, ['bot.py']],
  ['an unrelated script', { 'Bot.java': javaClass('Bot', `env("${URL}");`), 'plot.py': '' }, ['Bot.java']],
  [
    'tests that import the client',
    { 'bot.py': URL, 'test_bot.py': `import bot${GUARD}`, 'tests/a.py': URL },
    ['bot.py'],
  ],
  [
    'a name that only holds the letters of test',
    { 'latest.py': URL, 'contest.py': `${URL};` },
    ['contest.py', 'latest.py'],
  ],
  ['the starter beside a client', { 'client.py': STARTER, 'mine.mjs': URL }, ['mine.mjs']],
  ['the starter as a library', { 'client.py': STARTER, 'mine.py': 'from client import play' }, ['mine.py']],
  ['the starter alone', { 'client.py': STARTER }, ['client.py']],
  [
    'the starter beside an unknown language',
    { 'client.py': STARTER, 'bot.go': URL },
    ['client.py'],
    ['bot.go'],
  ],
  [
    'a client that imports another',
    { 'run.py': 'import bot', 'bot.py': URL + GUARD },
    ['run.py'],
    ['bot.py'],
  ],
  ['a client that may be test.py', { 'test.py': 'import api', 'api.py': URL }, ['api.py'], ['test.py']],
  ['two clients', { 'client.py': URL, 'v2/client.c': `${C_MAIN} // ${URL}` }, ['client.py', 'v2/client.c']],
  ['two copies of one', { 'bot.py': URL, 'backup/bot.py': URL }, ['bot.py']],
  [
    'what tools leave',
    {
      'a.js': URL,
      'node_modules/x/i.js': URL,
      '._a.js': URL,
      'env/pyvenv.cfg': '',
      'env/bin/b.py': URL,
      'obj/Debug/c.cs': `var a; // ${URL}`,
    },
    ['a.js'],
  ],
  [
    'require and import',
    { 'a.cjs': "require('./lib')", 'lib/index.js': "import('../b.mjs')", 'b.mjs': URL },
    ['a.cjs'],
  ],
  [
    'package.json',
    {
      'package.json': '{"main": "a.js", "scripts": {"start": "node --no-warnings ./b.js"}}',
      'a.js': URL,
      'b.js': `${URL};`,
    },
    ['b.js'],
  ],
  [
    'a main in a comment and in a test',
    {
      'bot.c': `#include "net.h"\n${C_MAIN}`,
      'net.c': `// ${C_MAIN} ${URL}`,
      'net.h': '',
      'netTest.c': `#include "net.h"\n\n${C_MAIN}`,
    },
    ['bot.c'],
  ],
  [
    'a Java class that reaches the server through another',
    {
      'a/App.java': javaClass('App', 'new Api();'),
      'a/Api.java': `class Api { String u = "${URL}"; }`,
      'a/Maze.java': javaClass('Maze'),
    },
    ['a/App.java'],
  ],
  [
    'a project, and a client outside it',
    { 'old/package.json': '{"main": "a.js"}', 'old/a.js': `'${URL}'`, 'bot.py': `"${URL}"` },
    ['bot.py', 'old/a.js'],
  ],
  ['no code', { 'report.pdf': '%PDF-', 'bot.py': '%PDF-1.4' }, []],
])('the program is found among %s', async (_, tree, mains, rivals = []) => {
  const choice = choosePrograms(await readFiles(writeTree(tree)), WANTED);
  expect({ mains: choice.programs.map(({ main }) => main.path), rivals: choice.rivals }).toEqual({
    mains,
    rivals,
  });
});

test.each([
  'sh: 1: cargo: not found',
  'bash: line 1: mvn: command not found',
  'make[1]: clang: No such file or directory',
  './run.sh: 3: go: not found',
  "/usr/bin/env: 'ruby': No such file or directory",
  "ModuleNotFoundError: No module named 'requests'",
  "Error [ERR_MODULE_NOT_FOUND]: Cannot find package 'axios' imported from /a/b.mjs",
  'Bot.java:1: error: package com.google.gson does not exist\nimport com.google.gson.Gson;',
  'bot.c:1:10: fatal error: curl/curl.h: No such file or directory',
  '/usr/bin/ld: cannot find -lcurl: No such file or directory',
  './bot: error while loading shared libraries: libcurl.so.4: cannot open shared object file',
  'error[E0432]: unresolved import `serde_json`',
  "Bot.cs(1,7): error CS0246: The type or namespace name `Newtonsoft' could not be found.",
  'error: failed to get `ureq` as a dependency of package `bot v0.1.0`',
])('the set-up is at fault for %s', (line) => {
  expect(() => requireNothingLacking(`Starting\n${line}\n`)).toThrow(line.split('\n')[0]);
});

test.each([
  'sh: 1: cls: not found',
  'sh: 1: ./client: not found',
  "FileNotFoundError: [Errno 2] No such file or directory: 'rooms.txt'",
  'Bot.java:3: error: cannot find symbol',
  'Bot.java:3: error: package system does not exist\n    system.out.println(1);',
  "bot.c:4:1: error: expected ';' before '}' token",
  'error[E0432]: unresolved import `std::collection`',
  'Error: 404: game: not found',
])('the set-up is not at fault for %s', (line) => {
  expect(() => requireNothingLacking(line)).not.toThrow();
});
