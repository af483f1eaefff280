import { execFileSync } from 'node:child_process';
import path from 'node:path';
import { gridref } from '../../support/cli';
import { scratchDir } from '../../support/files';
import { describeWith, describeWithSandbox, findProgram } from '../../support/needs';
import { ALL, grade, LAB, solution } from './support';

describeWithSandbox('under --sandbox', () => {
  test('a closed connection comes through the relay, and every drill is passed', async () => {
    const args = [
      'grade',
      path.join(LAB, 'assignment.yaml'),
      '--sandbox',
      '--',
      process.execPath,
      'client.mjs',
    ];
    const { stdout } = await gridref(args, { cwd: solution('.') });
    expect(stdout).toContain('35 out of 35');
  });
});

describeWith('python3', findProgram('python3'))('in Python', () => {
  test('the starter passes only plain and economy, and is told why', async () => {
    const { score, passed, feedback } = await grade('python3', path.join(LAB, 'client.py'));
    expect({ score, passed }).toEqual({ score: 10, passed: ['plain', 'economy'] });
    expect(feedback).toMatch(
      /short page[^]*1 answer of 503[^]*after a 429[^]*answer was lost[^]*no If-Match/,
    );
  });

  test('the solution passes every drill with idempotency keys', async () => {
    expect(await grade('python3', solution('client.py'))).toMatchObject({ score: 35, passed: ALL });
  });
});

describeWith('javac', findProgram('javac'))('in Java', () => {
  let built: string;
  beforeAll(() => {
    built = scratchDir();
    execFileSync('javac', ['-J-XX:TieredStopAtLevel=1', '-d', built, solution('Client.java')]);
  });

  test.each([
    ['HttpClient', []],
    ['HttpURLConnection, which repeats by itself', ['connection']],
  ])('If-Match passes every drill on %s', async (_library, args) => {
    const { passed } = await grade('java', '-XX:TieredStopAtLevel=1', '-cp', built, 'Client', ...args);
    expect(passed).toEqual(ALL);
  });
});
