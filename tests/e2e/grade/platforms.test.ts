import { execFile } from 'node:child_process';
import { chmodSync, copyFileSync, existsSync, mkdirSync, readFileSync, writeFileSync } from 'node:fs';
import path from 'node:path';
import { promisify } from 'node:util';
import { CLI, cleanEnv } from '../../support/cli';
import { scratchDir } from '../../support/files';
import { describeWith } from '../../support/needs';
import { EXAMPLES } from './support';

const PLATFORMS = [
  {
    script: 'gradescope/run_autograder',
    variable: 'AUTOGRADER_ROOT',
    folders: { staff: 'source', student: 'submission' },
    maxField: 'max_score',
  },
  {
    script: 'prairielearn/question/tests/grade.sh',
    variable: 'GRADE_ROOT',
    folders: { staff: 'tests', student: 'student' },
    maxField: 'max_points',
  },
];

const canSwitchUser = process.getuid?.() === 0 && existsSync('/usr/bin/python3');

describeWith('root, and a Python that every user can run', canSwitchUser)('the platform script', () => {
  test.each(PLATFORMS)('$script marks a submission as nobody', async (platform) => {
    const root = scratchDir();
    const [staff, student, bin] = [...Object.values(platform.folders), 'bin'].map((name) => {
      mkdirSync(path.join(root, name));
      return path.join(root, name);
    });
    chmodSync(root, 0o755);
    copyFileSync(path.join(EXAMPLES, 'assignment.yaml'), path.join(staff, 'assignment.yaml'));
    writeFileSync(path.join(bin, 'gridref'), `#!/bin/sh\nexec "${process.execPath}" "${CLI}" "$@"\n`, {
      mode: 0o755,
    });
    const report = `print("access:", os.access("${staff}/assignment.yaml", os.R_OK), os.access("${root}/results", os.W_OK), os.access(".", os.W_OK))\n`;
    const starter = readFileSync(path.join(EXAMPLES, 'python/client.py'), 'utf8');
    writeFileSync(path.join(student, 'client.py'), starter + report);

    const env = cleanEnv({ [platform.variable]: root, PATH: `${bin}:/usr/bin:/bin` });
    await promisify(execFile)(path.join(EXAMPLES, platform.script), { env });

    const results = JSON.parse(readFileSync(path.join(root, 'results/results.json'), 'utf8'));
    expect(results.score).toBeGreaterThan(0);
    expect(results.tests.map((test) => test[platform.maxField])).toEqual([10, 20, 20]);
    expect(results.output).toContain('access: False False True');
  });
});
