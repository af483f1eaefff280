import { BrokenDriver } from '../../../src/autograder/cases/program';
import { writeZip } from '../../../src/platform/archive/zip';
import { describeWith, findProgram } from '../../support/needs';
import { runAll, withArgs } from './support';

const AWKWARD = { args: ["it's", '', '$(x) é\n,'], stdin: 'gridref-ended 0\né\n' };

describeWith('Python', findProgram('python3'))('Python', () => {
  test('each case is a fresh run, with its own arguments, input and files', async () => {
    const game = `import json, os, sys, tally
tally.count += 1
print(json.dumps([sys.argv[1:], sys.stdin.read(), tally.count, open("level.txt").read(), os.path.exists("save")]))
open("level.txt", "w").write("LEVEL")
open("save", "w").close()
sys.exit(3)`;
    const handIn = {
      'lab/Sams game.py': game,
      'lab/tally.py': 'count = 0',
      'lab/level.txt': 'level',
      'lab/test_game.py': 'input()',
      'lab/runtests.py': 'input()',
    };
    const { runs } = await runAll(handIn, [AWKWARD, {}, { stdin: 'a' }]);
    expect(runs.map(({ stdout }) => JSON.parse(stdout))).toEqual([
      [AWKWARD.args, AWKWARD.stdin, 1, 'level', false],
      [[], '', 1, 'level', false],
      [[], 'a', 1, 'level', false],
    ]);
    expect(runs[0]).toMatchObject({ exitCode: 3, stderr: '' });
    expect(runs[0].fault).toBeUndefined();
  });

  test('a crash, a flood or a closed stream spoils only its own case', async () => {
    const game = `import os, random, sys
def ask():
    try: return input("Move? ")
    except EOFError: return ""
mode = sys.argv[1]
if mode == "crash": [][1]
while mode == "flood": print("#" * 99)
while mode == "ask": print(ask(), "is no move" * 9)
if mode == "end": input()
if mode == "close": os.close(1)
if mode == "frame": print("gridref-ended 0")
if mode == "deal": print(random.random())`;
    const { runs, kinds } = await runAll(
      { 'game.py': game },
      withArgs('crash', 'flood', 'ask', 'close', 'frame', 'deal', 'deal', 'end'),
    );
    expect(kinds).toEqual(['crash', 'output', 'input', undefined, undefined, undefined, undefined, 'crash']);
    expect(runs[0].stderr).toMatch(
      /^Traceback.*\n {2}File "game.py", line 6, in <module>\n[^]*IndexError: list index out of range$/,
    );
    expect(runs[1].stdout).toHaveLength(2 ** 20);
    expect(runs[4].stdout).toBe('gridref-ended 0\n');
    expect(runs[5].stdout).toMatch(/^0\.\d+\n$/);
    expect(runs[6]).toEqual(runs[5]);
    expect(runs[7].fault?.message).toBe('It crashed when it asked for more input than there was.');
  });

  const driver: [string, string] = [
    'main.py',
    'import sys, game\nprint(game.up() if sys.argv[1] == "up" else game.Board().down())',
  ];

  test('a driver finds a file under a personal name, beside one with its own', async () => {
    const handIn = {
      'lab/src/sam_lee.py': Buffer.from('\uFEFFdef up(): return "é"\r\nclass Board: pass', 'utf16le'),
      'lab/src/main.py': 'print("mine")',
    };
    expect(await runAll(handIn, withArgs('up', 'down'), { driver })).toMatchObject({
      results: ['é\n', 'The class Board has no method or attribute called down.'],
      remarks: ['lab/src/sam_lee.py was used as game.py.'],
    });
  });

  test('a single file brings what it imports, and a missing function is named', async () => {
    const handIn = {
      'mine.py': 'from board import Board',
      'board.py': 'class Board:\n  def down(self): return 1',
      'game.py': 'def up(): pass',
    };
    const { results } = await runAll(handIn, withArgs('up', 'down'), { driver, source: 'mine.py' });
    expect(results).toEqual([
      'The tests use up, but the hand-in has no function, class or variable of that name.',
      '1\n',
    ]);
  });

  test.each([
    ['main()', 'def main():\n  print(input())\nmain()\n'],
    ['play()', 'def play(): input()\ntry:\n  play()\nexcept KeyboardInterrupt:\n  pass\n'],
    ['a loop', 'print("""\nHi (\n""")\nkey = input()\nwhile key:\n  key = 1 / 0\n'],
    [
      'a method',
      'class App:\n  def ask(self): input()\n  def play(self):\n\n    self.ask()\napp = App()\napp.play()\n',
    ],
    [
      'a constructor',
      'class App:\n  def __init__(\n    self,\n  ):\n    input()\napp = App()\nsize = app.size\n',
    ],
    [
      'a question',
      'size = int(input())\ndef make(): return [0] * size\nboard = make()\nname = f"é\\t{size}"\n',
    ],
    [
      'its set-up',
      'try: open("words.txt")\nexcept OSError:\n  print("No words.")\n  rows[0] = 1\nelse: rows[0] = 0\nask()\n',
    ],
    [
      'a banner',
      'def hello(): print("Hi")\nhello()\nrows.append(2)\nrows.pop(0)\nrows.insert(0, 1)\nask()\n',
    ],
  ])('a program that starts with %s is set aside, unless a driver only runs it', async (_, program) => {
    const game = `ask = lambda: input()\nrows = [\n1]\n${program}TWO = 2\ndef up(): return rows[0] + TWO`;
    expect(await runAll({ 'game.py': game }, withArgs('up'), { driver })).toMatchObject({
      results: ['3\n'],
      remarks: ['game.py starts its program when it is imported, so that code was left out.'],
    });
    const whole = await runAll({ 'game.py': `${game}\ndef game(): pass` }, [{}], {
      driver: ['d.py', 'import game'],
    });
    expect(whole.results).toEqual(['It crashed when it asked for more input than there was.']);
  });

  test('what a file prints when it is imported is left out, but not what it sets up', async () => {
    const game =
      'def fill():\n  if rows: print("Full")\n  rows.append(3)\nrows = []\nfill()\ndef up(): return rows[0]\nprint(up())';
    expect((await runAll({ 'game.py': game }, withArgs('up'), { driver })).results).toEqual(['3\n']);
  });

  test.each([
    ['scratch.py', 'from game import *\nprint(up())', 'game'],
    [
      'runner.py',
      'def main():\n  import game\n  print(game.up())\nif __name__ == "__main__":\n  main()',
      'game',
    ],
    ['start.py', 'import game\nprint("start", end=" ")\ngame.main()', 'start game'],
  ])('%s is the program only if it plays the game that it imports', async (name, text, printed) => {
    const game = 'def up(): return 1\ndef main(): print(input())\nif __name__ == "__main__":\n  main()';
    const { results } = await runAll({ 'game.py': game, [name]: text }, [{ stdin: 'game' }]);
    expect(results).toEqual([`${printed}\n`]);
  });

  test('a file that only reads the input is no game of its own', async () => {
    const handIn = { 'reader.py': 'word = input()', 'game.py': 'import reader\nprint(reader.word)' };
    expect((await runAll(handIn, [{ stdin: 'a' }])).results).toEqual(['a\n']);
  });

  test('the files that an imported one uses are no rivals to it', async () => {
    const handIn = { 'game.py': 'from rules import up', 'rules.py': 'def up(): return 1' };
    expect(await runAll(handIn, withArgs('up'), { driver })).toMatchObject({ results: ['1\n'], doubts: [] });
  });

  test('an old copy is passed over, a pause takes no time, and a syntax error is named', async () => {
    const game = 'import time\ndef up(): return 1\nif __name__ == "__main__": time.sleep(9); print(input())';
    const handIn = { 'backup/game.py': game.replace('1', '0'), 'src/game.PY': game };
    expect(await runAll(handIn, withArgs('up'), { driver })).toMatchObject({
      results: ['1\n'],
      doubts: ['src/game.PY was marked, but the work may be in: backup/game.py.'],
    });
    expect((await runAll(handIn, [{ stdin: 'a' }])).results).toEqual(['a\n']);
    expect((await runAll({ 'game.py': 'def up()' }, [{}])).results).toEqual(['It has a syntax error.']);
  });

  test("a missing file is the student's fault, but a broken driver or a missing library is not", async () => {
    expect((await runAll({ 'notes.txt': '' }, [], { driver })).errors).toBe(
      'The tests import game.py, but the hand-in has no such file.',
    );
    await expect(runAll({ 'game.py': '' }, [], { driver: ['d.py', 'import game\nprint('] })).rejects.toThrow(
      BrokenDriver,
    );
    await expect(runAll({ 'game.py': '' }, [], { driver: ['d.py', 'import game, helpers'] })).rejects.toThrow(
      'Not marked: The driver d.py imports helpers, and no solution',
    );
    await expect(runAll({ 'game.py': 'import no_such_library' }, [{}])).rejects.toThrow(
      /Not marked: .*no_such_library/,
    );
  });
});

describe('JavaScript', () => {
  const calls = 'console.log(process.argv[2] === "up" ? game.up() : game.down());';
  const drivers = {
    CommonJS: `const game = require('./game');\n${calls}`,
    module: `import * as game from './game.js';\n${calls}`,
  };
  const commonJs = 'module.exports = { size: 2 * 2, up: () => 1 };';

  test.each([
    ['CommonJS', { 'lab/game.js': commonJs, 'lab/driver.js': 'throw 1' }],
    ['CommonJS', { 'game.js': 'function up() { return 1; }\nexports.up = up;\nmain();\n' }],
    ['module', { 'Game (1).js': commonJs, 'package.json': '{"type": "module"}' }],
    ['module', { "sam's.js": 'export function up() { return 1; }' }],
  ] as const)('a %s driver imports %j', async (kind, handIn) => {
    const { results } = await runAll(handIn, withArgs('up', 'down'), {
      driver: ['driver.js', drivers[kind]],
    });
    expect(results).toEqual(['1\n', 'The tests use down, but the hand-in does not define and export it.']);
  });

  test.each([
    [
      'a loop',
      "const keys = require('fs').readFileSync('/dev/stdin', 'utf8');\nfor (const key of keys) {\n  rows.pop();\n}",
    ],
    [
      'a question',
      "const lines = require('readline').createInterface({ input: process.stdin });\nlet key = prompt();\nconst size = key.length; // As typed.\nif (!size) process.exit(1); // Too short.",
    ],
    [
      'events',
      "const lines = require('readline').createInterface({ input: process.stdin }); console.log('Hi');\nlines.on('line', (key) => {\n  throw key;\n});",
    ],
    [
      'a function',
      "const play = () => {\n  console.log(require('fs').readFileSync(0));\n};\n(async () => {\n  play();\n})();",
    ],
  ])('a program that starts with %s is set aside', async (_, program) => {
    const game = `const rows = [/['(]/.source.length];\n${program}\n  rows.push(1);
const rules = { up: () => rows[0] + rows[1], ask: () => prompt('Key?') };\nmodule.exports = rules;`;
    const driver: [string, string] = ['driver.js', drivers.CommonJS];
    const { results } = await runAll({ 'game.js': game }, [{ args: ['up'], stdin: 'a\n' }], { driver });
    expect(results).toEqual(['5\n']);
  });

  test('Math.random deals anew in each case, and alike in each run', async () => {
    const { results } = await runAll({ 'game.js': 'console.log(Math.random());' }, withArgs('a', 'b', 'a'));
    expect(results[2]).toBe(results[0]);
    expect(results[1]).not.toBe(results[0]);
  });

  test("a driver's own slip is never a mark", async () => {
    const misspelt = runAll({ 'game.js': '' }, [{}], { driver: ['d.js', 'consol.log(require("./game"));'] });
    await expect(misspelt).rejects.toThrow('Not marked: The driver d.js uses consol,');
    await expect(misspelt).rejects.toThrow(BrokenDriver);
    await expect(runAll({ 'game.js': '' }, [], { driver: ['d.js', 'f(;'] })).rejects.toThrow(
      /The driver d.js does not compile:\nd.js:1/,
    );
  });

  test('a console program loses no output by exiting, and its crash shows only its own code', async () => {
    const game = `const input = require('fs').readFileSync('/dev/stdin', 'utf8');
if (input === '') input.up();
console.log(JSON.stringify([process.argv.slice(2), input]));
for (let i = 0; i < 3000; i++) console.log(' '.repeat(99));
process.exit(0);`;
    const { runs } = await runAll({ 'game.js': game }, [AWKWARD, {}]);
    expect(runs[0].stdout).toBe(
      `${JSON.stringify([AWKWARD.args, AWKWARD.stdin])}\n${`${' '.repeat(99)}\n`.repeat(3000)}`,
    );
    expect(runs[1].fault?.kind).toBe('crash');
    expect(runs[1].stderr).toMatch(
      /^game.js:2\n[^]*TypeError: input.up is not a function\n.*\(game.js:2:25\)$/,
    );
  });

  test("an archive's game is run, and not the course's checker that imports it", async () => {
    const files = new Map([
      ['lab/game.js', "if (require.main === module) console.log('game', process.stdin.fd);"],
      ['lab/checker.js', "require('./game'); console.log('checker');"],
    ]);
    const { results } = await runAll({ 'lab.zip': await writeZip(files) }, [{}], { source: 'lab.zip' });
    expect(results).toEqual(['game 0\n']);
  });

  test('a hand-in with no program has failed, unless it may be in another language', async () => {
    expect((await runAll({ 'report.pdf': '' }, [])).errors).toMatch(/no main program/);
    await expect(runAll({ 'game.go': '' }, [])).rejects.toThrow(/Not marked: .*game.go/);
  });
});
