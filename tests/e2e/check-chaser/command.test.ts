import path from 'node:path';
import { gridref } from '../../support/cli';
import { describeWith, findProgram } from '../../support/needs';
import { failures } from '../../support/reports';
import { compile, describeWithCc, PLACEHOLDERS } from './support';

jest.setTimeout(120_000);

async function check(command: string[], ...options: string[]) {
  const { status, stdout } = await gridref([
    'check',
    'chaser',
    '--format',
    'json',
    ...options,
    '--',
    ...command,
  ]);
  expect(status).toBe(0);
  return JSON.parse(stdout);
}

describeWithCc('gridref check chaser', () => {
  let program: string;
  beforeAll(() => {
    program = compile('cc', 'chaser.c');
  });
  const withSwitches = (...switches: string[]) => [program, ...PLACEHOLDERS, ...switches];

  it('gives full marks to a right program that is seeded by the clock and never flushes', async () => {
    expect(await check(withSwitches('wait-for-enter', 'loop-at-eof'))).toMatchObject({
      score: 40,
      maxScore: 40,
    });
  });

  it('reads the settings from the first board when the command has no placeholders', async () => {
    const command = [
      program,
      '10',
      '10',
      '15',
      '5',
      '20',
      'seed=3',
      'start-at=0',
      'extra-targets=1',
      'lose-at=-5',
    ];
    expect(Object.keys(failures(await check(command)))).toEqual(['ending']);
  });

  it.each(['upper', 'lower'])('accepts a program that takes only %s-case keys, with a note', async (kind) => {
    const { stdout } = await gridref([
      'check',
      'chaser',
      '--',
      ...withSwitches(`${kind}-only`, 'loop-at-eof', 'seed=3'),
    ]);
    expect(stdout).toContain(`Only ${kind}-case keys`);
    expect(stdout).toContain('40 out of 40');
  });

  it('leaves out games whose settings the program refuses', async () => {
    const { stdout } = await gridref(['check', 'chaser', '--', ...withSwitches('least-energy=10', 'seed=3')]);
    expect(stdout).toMatch(/Left out \d+ games[^]*40 out of 40/);
  });

  it('confirms a fixed start, and marks only the parts asked for', async () => {
    const report = await check(withSwitches('start-at=0', 'seed=3'), '--parts', 'setup=3,energy=1');
    expect(report).toMatchObject({ score: 1, maxScore: 4 });
    expect(failures(report).setup).toContain('start is fixed');
  });

  it.each([
    [['crash-on-win', 'final=0'], 'crashed (SIGABRT)'],
    [['no-quit', 'loop-at-eof'], 'after q'],
  ])('takes only the ending from a program with %j', async (switches, diagnosis) => {
    expect(failures(await check(withSwitches(...switches, 'seed=3')))).toEqual({
      ending: expect.stringContaining(diagnosis),
    });
  });

  it('stops a program that hangs', async () => {
    const report = await check(withSwitches('hang'), '--timeout', '2');
    expect(report.score).toBeLessThanOrEqual(10);
    expect(failures(report).ending).toMatch(/still running after [\d.]+ s/);
  });

  it('reports a program that cannot be started', async () => {
    expect(failures(await check([`${program}-missing`])).setup).toContain('could not be started');
  });

  it('takes the ending from a program that stops at an arrest on its last unit of energy', async () => {
    expect(failures(await check(withSwitches('lose-before-bonus')))).toEqual({
      ending: expect.stringContaining('last unit of energy'),
    });
  });

  it('refuses an unknown part', async () => {
    const result = await gridref(['check', 'chaser', '--parts', 'speed=1', '--', program]);
    expect(result).toMatchObject({ status: 2, stderr: expect.stringContaining('no part "speed"') });
  });
});

describe('gridref check chaser in other languages', () => {
  const script = (name: string) => path.join(__dirname, 'programs/students', name);

  it('sends the keys ahead to a program that reads them all first', async () => {
    const command = [process.execPath, script('chaser.mjs'), ...PLACEHOLDERS, 'all-at-once'];
    expect(await check(command)).toMatchObject({ score: 40 });
  });

  describeWith('python3', findProgram('python3'))('in Python', () => {
    it('finds its way through a menu and settings with bounds', async () => {
      const { score, parts } = await check(['python3', script('chaser.py')]);
      expect(score).toBe(40);
      expect(JSON.stringify(parts)).not.toContain('too little evidence');
    });
  });
});

describeWith('a C++ compiler (c++)', findProgram('c++'))(
  'gridref check chaser with some placeholders',
  () => {
    it('gives full marks to a right C++ program', async () => {
      const report = await check([compile('c++', 'chaser.cpp'), '{rows}', '{cols}', '{energy}']);
      expect(failures(report)).toEqual({});
    });
  },
);
