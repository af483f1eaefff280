import { flagged, mark, markFolder, notMarked, RIGHT, STARTER, writeTree } from './support';

const BOT = `console.log('GRIDREF_OK', ...process.argv.slice(2));`;
const NODE = [process.execPath, 'client.mjs'];

describe('a command that names a file which the hand-in lacks', () => {
  test('runs the only program, with the same arguments, and flags it', async () => {
    expect(await mark({ 'lab/my bot.mjs': BOT }, { command: [...NODE, '--fast'] })).toEqual({
      score: 1,
      review: 'client.mjs could not be started: no such file. lab/my bot.mjs was run instead.',
      output: 'GRIDREF_OK --fast\n',
    });
  });

  test.each([[['./client']], [['sh', '-c', `true && exec ${NODE.join(' ')}`]]])(
    'does so for %j',
    async (command) => {
      expect(await mark({ 'bot.js': BOT }, { command })).toMatchObject(flagged('bot.js was run instead'));
    },
  );

  test('is not marked if there are several programs, or none', async () => {
    expect(await mark({ 'a.js': BOT, 'b.js': `${BOT};` }, { command: NODE })).toEqual(
      notMarked(/^client\.mjs could not be started.*unclear which program to run: a\.js, b\.js\.$/),
    );
    expect(await mark({ 'client.txt': BOT }, { command: NODE })).toEqual(notMarked(/No program was found/));
  });

  test("is not marked if the file is the staff's", async () => {
    const command = [process.execPath, '/no/such/driver.mjs'];
    expect(await mark({ 'bot.js': BOT }, { command })).toEqual(notMarked(/driver\.mjs could not be started/));
  });

  test('is left alone if it finds or makes the file itself', async () => {
    const command = ['sh', '-c', `cd src && ${NODE.join(' ')}`];
    expect(await mark({ 'src/client.mjs': BOT }, { command })).toMatchObject(RIGHT);
    expect(await mark({ 'src/client.mjs': 'throw 1' }, { command })).toMatchObject({ score: 0, review: '' });
  });
});

test('a command that names the unchanged starter runs the own client in a class, and only says so alone', async () => {
  const tree = { 'client.py': STARTER, 'mine.js': BOT };
  const command = ['true', 'client.py'];
  expect(await mark(tree, { command })).toMatchObject(
    flagged('client.py is the starter, unchanged. mine.js was run'),
  );
  expect(await markFolder(writeTree(tree), { command })).toMatchObject({
    score: 0,
    review: 'client.py is the starter, unchanged. These were not run: mine.js.',
  });
});

test('a program that has a rival is flagged, and is not marked if it earns nothing', async () => {
  const rival = {
    'bot.js': `exports.ok = 'GRIDREF_OK'; if (require.main === module) console.log(exports.ok);`,
  };
  expect(await mark({ ...rival, 'run.js': `console.log(require('./bot').ok)` })).toMatchObject(
    flagged('another: bot.js'),
  );
  expect(await mark({ ...rival, 'draw.js': `require('./bot')` })).toEqual(
    notMarked(/draw\.js earned nothing/),
  );
});

describe('what the machine lacks is never a zero', () => {
  test.each([
    [{ build: 'no-such-cargo build', command: ['./client'] }, /no-such-cargo: (command )?not found/],
    [{ command: ['sh', '-c', 'no-such-cargo build; ./client'] }, /no-such-cargo: (command )?not found/],
    [{ build: 'while :; do :; done', buildSeconds: 0.2 }, /limit of 0\.2 s/],
    [{}, /Cannot find module 'no-such-axios'/],
  ])('with %j', async (job, reason) => {
    expect(await mark({ 'bot.js': `require('no-such-axios'); ${BOT}` }, job)).toEqual(notMarked(reason));
  });
});

describe('--build', () => {
  const build = `printf '#!/bin/sh\\necho GRIDREF_OK' > made; chmod +x made`;

  test('runs before the command, or makes the program', async () => {
    expect(await mark({}, { build, command: ['./made'] })).toMatchObject(RIGHT);
    expect(await mark({ 'bot.c': 'int main() { broken }', 'old*': '#!/bin/sh' }, { build })).toMatchObject(
      RIGHT,
    );
  });

  test('gives a flagged zero and its output if it fails', async () => {
    expect(await mark({ 'bot.js': BOT }, { build: 'echo bot.ts:1: error; false' })).toEqual({
      score: 0,
      review: 'It did not compile.',
      output: 'bot.ts:1: error',
    });
  });
});
