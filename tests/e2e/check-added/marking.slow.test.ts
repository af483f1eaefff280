import { spawnSync } from 'node:child_process';
import { cpSync, mkdirSync, readFileSync, writeFileSync } from 'node:fs';
import path from 'node:path';
import { parse } from 'csv-parse/sync';
import { corridorWith } from '../../games/added/checks/support';
import { ICE } from '../../support/added-games';
import { type Files, folderWith, zipOf } from '../../support/archives';
import { cleanEnv, CLI, gridref } from '../../support/cli';
import { scratchDir } from '../../support/files';
import { blocksOf } from '../../support/manual';
import { describeWith, describeWithSandbox, findProgram } from '../../support/needs';
import { failedParts, failures } from '../../support/reports';
import { describeWithPlatforms, PLATFORMS, setUpPlatform } from '../grade/platforms';
import { EXAMPLES } from '../grade/support';
import { follow, FOR_ADDED_GAME, marksOf, PAIR } from '../hand-ins/walk-through';
import { checkedCorridor, MISCOUNTS, RIGHT } from './corridor';

const GAME = checkedCorridor();

const check = (files: Files, args: string[] = [], game = GAME) =>
  gridref(['check', 'corridor', '--game', game, ...args], { cwd: folderWith(files) });

async function reportOn(program: string, ...args: string[]) {
  const { status, stdout } = await check({ 'walk.js': program }, ['--format', 'json', ...args]);
  expect(status).toBe(0);
  return JSON.parse(stdout);
}

describe('a hand-in', () => {
  test('loses nothing for line ends, trailing spaces or its exit status, in an archive too', async () => {
    const untidy = `console.log = (text) => process.stdout.write(text + '  \\r\\n'); process.exitCode = 7;${RIGHT}`;
    const args = ['--source', 'work.zip', '--parts', 'draw=4,left', '--format', 'json'];
    const { stdout } = await check({ 'work.zip': zipOf({ 'me/walk.js': untidy }) }, args);
    expect(JSON.parse(stdout)).toMatchObject({ score: 6, parts: [{ id: 'draw' }, { id: 'left' }] });
  });

  test('is told of a missing function, a crash after the right output, and what a judge found', async () => {
    const program = RIGHT.replace('stepsLeft', 'steps').replace('You fell.', 'Ouch.');
    const crashes = program.replace(/\n}\n$/, "\n  if (col === 2) throw new Error('too far');\n}\n");
    const report = await reportOn(crashes);
    expect(failures(report)).toEqual({
      left: expect.stringMatching(/^The tests use .*stepsLeft, but/),
      draw: expect.stringMatching(/^It crashed[^]*The moves: d, d\n[^]*too far/),
      fall: expect.stringMatching(/^The output is wrong. Key 1 is a fall.[^]*\| Ouch.$/),
    });
    expect(await reportOn(crashes)).toEqual(report);
  });

  test('that loops fails only the part in which it does', async () => {
    const report = await reportOn(RIGHT.replace('3 - col;', '{ while (col === 3); return 3 - col; };'));
    expect(failures(report)).toEqual({ left: expect.stringMatching(/endless loop[^]*The arguments: 3/) });
  });

  test("is not given the solution's marks for lying beside it, though the solution may be marked", async () => {
    const game = checkedCorridor({ 'mine.js': MISCOUNTS });
    const run = async (...args: string[]) => {
      const command = ['check', 'corridor', '--game', 'corridor.js', '--format', 'json', ...args];
      return JSON.parse((await gridref(command, { cwd: path.dirname(game) })).stdout);
    };
    expect(failedParts(await run())).toEqual(['left']);
    expect(failedParts(await run('--source', 'answer.js'))).toEqual([]);
  });
});

describeWith('cc', findProgram('cc'))("a solution that is the module's own folder", () => {
  const SOLUTION = 'int left(int col) { return 3 - col; }\n';
  const WRONG = 'int left(int col) { return col == 0 ? 3 : 4 - col; }\n';
  const inFolder = (files: Files, ...args: string[]) => {
    const driver = '#include <stdio.h>\nint left(int);\nint main() { printf("%d", left(getchar() - 48)); }\n';
    const members = `solution: '.',
      checks: { left: { points: 2, driver: 'left.c', case: ({ state }) => ({ stdin: String(state.col) }) } }`;
    const game = corridorWith(members, { 'left.c': driver, 'mine.c': SOLUTION, ...files });
    return gridref(['check', 'corridor', '--game', game, ...args], { cwd: path.dirname(game) });
  };

  test('takes in none of the hand-ins below it, and a student is told which file was marked', async () => {
    const files = { 'class/ann/walk.c': WRONG, 'class/bob/walk.c': SOLUTION, 'class/bob/old.c': WRONG };
    const { stdout } = await inFolder(files, '--each', 'class', '--same-user');
    expect(parse(stdout, { columns: true, bom: true })).toMatchObject([
      { submission: 'ann', score: '0' },
      { submission: 'bob', score: '2', note: expect.stringContaining('walk.c was marked, and not old.c') },
    ]);
  });

  test('is refused if a hand-in beside it could pass for it', async () => {
    expect(await inFolder({ 'ann.c': WRONG }, '--source', 'ann.c')).toEqual({
      status: 2,
      stdout: '',
      stderr: expect.stringMatching(/unclear what the solution is[^]*ann\.c/),
    });
  });
});

describeWithSandbox('in the sandbox', () => {
  test("a program finds none of the teacher's files, even when they lie in its folder", async () => {
    const lists = "console.log(require('node:fs').readdirSync('.').join(' '));\n";
    const cwd = path.dirname(checkedCorridor({ 'walk.js': lists }));
    const args = ['--game', 'corridor.js', '--sandbox', '--parts', 'fall', '--format', 'json'];
    const { fall } = failures(JSON.parse((await gridref(['check', 'corridor', ...args], { cwd })).stdout));
    expect(fall).toContain('walk.js');
    expect(fall).not.toMatch(/answer|corridor|left/);
  });

  test("the manual's command marks a class, and returns its gradebook and feedback", async () => {
    const command = FOR_ADDED_GAME.map(
      (word) => ({ 'connect-four': 'corridor', examples: GAME })[word] ?? word,
    );
    const returned = await follow(command, { 'a_1_11_walk.js': RIGHT, 'b_2_12_walk-1.js': MISCOUNTS }, PAIR);
    expect(marksOf(returned)).toEqual(['15', '12']);
    expect(Object.values(returned.feedback)[1]).toContain('expected "2" but found "3"');
    expect(returned.summary).toContain('prints a wrong answer in left');
  });
});

describe("a fault on the teacher's side", () => {
  const EACH = ['--each', '.', '--same-user'];

  test.each([
    [{ 'answer.js': RIGHT.replace('Go on.', 'Go.') }, '', /solution fails the part draw[^]*expected " on."/],
    [{ 'answer.js': RIGHT.replace('3 - col', 'Math.random()') }, '', /does not print the same each time/],
    [
      { 'dice.py': 'import random\nprint(random.random())' },
      "solution: 'dice.py', checks: { roll: { points: 1, case: () => ({}) } }",
      /does not print the same each time/,
    ],
    [{ 'left.js': 'console.log(' }, '', /checks.left.driver: The driver left.js does not compile/],
    [
      { 'left.js': 'console.log(' },
      "solution: undefined, checks: { left: { points: 1, driver: 'left.js', case: () => ({ stdout: '3' }) } }",
      /The driver left.js does not compile/,
    ],
    [{}, 'checks: { all: { points: 1, case: () => ({ stdin: `${Math.random()}` }) } }', /calls Math.random/],
    [{}, "support: '.'", /support: students get all of \., so it may hold neither/],
  ])('stops a class before anything is marked: %#', async (files, members, cause) => {
    const ended = await check({ 'ann/walk.js': RIGHT }, EACH, checkedCorridor(files, members));
    expect(ended).toEqual({ status: 2, stdout: '', stderr: expect.stringMatching(cause) });
  });

  test('is no mark on a platform, where a student sees nothing of the solution', async () => {
    const game = checkedCorridor({ 'answer.js': RIGHT.replace('3 - col', 'secret(col)') });
    const { status, stdout, stderr } = await check({ 'walk.js': RIGHT }, ['--format', 'prairielearn'], game);
    expect(status).toBe(2);
    expect(JSON.parse(stdout)).toMatchObject({
      gradable: false,
      message: expect.stringContaining('part left'),
    });
    expect([stdout, stderr].map((text) => text.includes('secret'))).toEqual([false, true]);
  });

  test('leaves only the hand-in on which a judge throws without a mark', async () => {
    const files = { 'ann/walk.js': RIGHT.replace('You fell.', 'Oops'), 'bob/walk.js': MISCOUNTS };
    const { status, stdout, stderr } = await check(files, EACH);
    expect(parse(stdout, { columns: true, bom: true })).toMatchObject([
      { submission: 'ann', score: '', note: expect.stringContaining('checks.fall.judge: what is Oops?') },
      { submission: 'bob', score: '8' },
    ]);
    expect({ status, stderr }).toEqual({ status: 2, stderr: expect.stringContaining('what is Oops?') });
  });

  test('is suspected where a driver crashes, and no solution has proved it', async () => {
    const members =
      "solution: undefined, checks: { left: { points: 1, driver: 'left.js', case: () => ({ stdout: '3' }) } }";
    const game = checkedCorridor(
      { 'left.js': "require('./walk.js').stepsLeft(process.argv[9].length);" },
      members,
    );
    const { stderr } = await check({ 'walk.js': RIGHT }, ['--format', 'json'], game);
    expect(stderr).toBe(
      'It needs a look: It crashed in the part left, and no solution shows that the driver is right.\n',
    );
  });

  test('is only a warning where printing nothing passes, and no solution is needed for that', async () => {
    const members = "solution: undefined, checks: { quiet: { points: 1, case: () => ({ stdout: '' }) } }";
    expect(await check({ 'walk.js': '0;\n' }, [], checkedCorridor({}, members))).toEqual({
      status: 0,
      stdout: expect.stringContaining('Corridor: 1 out of 1'),
      stderr: 'Warning: A program that prints nothing passes the part quiet.\n',
    });
  });

  test.each([
    [['ice', '--game', ICE], 'the module of ice has no checks'],
    [['corridor'], 'An added game needs its module'],
    [['corridor', '--game', GAME, '--parts', 'run'], 'choose from left, draw, fall'],
    [['corridor', '--game', GAME, '--source', 'lost.js'], 'there is no lost.js'],
  ])('in the command is explained: %#', async (args, cause) => {
    expect(await gridref(['check', ...args])).toMatchObject({
      status: 2,
      stderr: expect.stringContaining(cause),
    });
  });
});

describeWithPlatforms('the platform scripts, for an added game', () => {
  test.each([
    { ...PLATFORMS[0], script: 'gradescope-check/run_autograder', score: 8 },
    { ...PLATFORMS[1], script: 'prairielearn/check-question/tests/grade.sh', score: 0.8 },
  ])('$script marks it, and keeps the solution from the program', async (recipe) => {
    const script = path.join(scratchDir(), 'script');
    const text = readFileSync(path.join(EXAMPLES, recipe.script), 'utf8');
    const kept = text.replace(/^check=.*\n.*\n# /m, '').replaceAll('connect-four', 'corridor');
    writeFileSync(script, kept, { mode: 0o755 });
    const { staff, student, run } = setUpPlatform({ ...recipe, script: path.relative(EXAMPLES, script) });
    cpSync(path.dirname(GAME), path.join(staff, 'games'), { recursive: true });
    const isOpen = `require('node:fs').existsSync(${JSON.stringify(path.join(staff, 'games/answer.js'))})`;
    writeFileSync(path.join(student, 'walk.js'), `if (${isOpen}) process.exit();${MISCOUNTS}`);
    expect((await run()).score).toBe(recipe.score);
  });
});

describeWith('Python', findProgram('python3'))('CodeRunner', () => {
  test("the manual's template marks an added game from its support files", () => {
    const cwd = path.dirname(checkedCorridor());
    const bin = path.join(cwd, 'bin');
    mkdirSync(bin);
    writeFileSync(path.join(bin, 'gridref'), `#!/bin/sh\nexec "${process.execPath}" "${CLI}" "$@"\n`, {
      mode: 0o755,
    });
    const template = blocksOf('marking-a-class.md', 'Moodle CodeRunner', 'python')[1]
      .replace("{{ STUDENT_ANSWER | e('py') }}", MISCOUNTS)
      .replace('connect4.c', 'walk.js')
      .replaceAll('connect-four', 'corridor');
    const env = cleanEnv({ PATH: `${bin}:${process.env.PATH}` });
    const { stdout } = spawnSync('python3', ['-c', template], { cwd, env, encoding: 'utf8' });
    expect(JSON.parse(stdout).fraction).toBe(0.8);
  });
});
