import path from 'node:path';
import { describeWith, findProgram } from '../../support/needs';
import { failures } from '../../support/reports';
import { check, compile, describeWithCc, PLACEHOLDERS, runCheck } from './support';

describeWithCc('gridref check chaser', () => {
  let program: string;
  beforeAll(() => {
    program = compile('cc', 'chaser.c');
  });
  const withSwitches = (...switches: string[]) => [program, ...PLACEHOLDERS, ...switches];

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
    const { stdout } = await runCheck('--', ...withSwitches(`${kind}-only`, 'loop-at-eof', 'seed=3'));
    expect(stdout).toContain(`Only ${kind}-case keys`);
    expect(stdout).toContain('40 out of 40');
  });

  it('leaves out games whose settings the program refuses', async () => {
    const { stdout } = await runCheck('--', ...withSwitches('least-energy=10', 'seed=3'));
    expect(stdout).toMatch(/Left out \d+ games[^]*40 out of 40/);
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
    const report = await check(withSwitches('hang'), '--timeout', '5');
    expect(report.score).toBeLessThanOrEqual(10);
    expect(failures(report).ending).toMatch(/still running after [\d.]+ s/);
  });

  it('does not mark a program that cannot be started', async () => {
    expect(await runCheck('--', `${program}-missing`)).toMatchObject({
      status: 2,
      stderr: expect.stringMatching(/Not marked: .*-missing could not be started: no such file/),
    });
  });

  it('takes the ending from a program that stops at an arrest on its last unit of energy', async () => {
    expect(failures(await check(withSwitches('lose-before-bonus')))).toEqual({
      ending: expect.stringContaining('last unit of energy'),
    });
  });

  it('refuses an unknown part', async () => {
    const result = await runCheck('--parts', 'speed=1', '--', program);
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
