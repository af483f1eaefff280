import { copyFileSync, existsSync, mkdirSync, writeFileSync } from 'node:fs';
import path from 'node:path';
import { CLI, gridref } from '../../support/cli';
import { scratchDir } from '../../support/files';
import { describeWith, describeWithSandbox } from '../../support/needs';
import { describeWithPlatforms, PLATFORMS, setUpPlatform } from './platforms';

const ASSIGNMENT = `# The answer is ddd.
id: quiz
title: Quiz
tasks:
  - { id: hint, type: chase, points: 1, games: 1, partial: 0 }
  - { id: solver, type: solve, points: 2, level: secret/1 }
  - { id: assignment, type: solve, points: 4, level: secret/1 }
  - { id: levels, type: solve, points: 8, level: secret/1 }
`;
const LEVELS = '; The answer is ddd.\n\n#######\n#@ $ .#\n#######\n';

function writeFiles(staff: string, student: string, cli: string) {
  const [assignment, levels] = ['assignment.yaml', 'levels/secret.xsb'].map((name) => path.join(staff, name));
  mkdirSync(path.dirname(levels));
  writeFileSync(assignment, ASSIGNMENT);
  writeFileSync(levels, LEVELS);
  copyFileSync(path.join(__dirname, 'free-marks.py'), path.join(student, 'client.py'));
  // They are relative, so that they would be found in a copy of the folder too.
  const paths = { assignment: path.relative(student, assignment), levels: path.relative(student, levels) };
  writeFileSync(path.join(student, 'paths.json'), JSON.stringify({ ...paths, node: process.execPath, cli }));
}

/** The assignment, the levels and the client are all in one folder. */
async function gradeInOneFolder(...flags: string[]) {
  const cwd = scratchDir();
  writeFiles(cwd, cwd, CLI);
  const args = ['grade', 'assignment.yaml', '--levels', 'levels/secret.xsb', ...flags];
  return (await gridref([...args, '--', '/usr/bin/python3', 'client.py'], { cwd })).stdout;
}

const TRIED = /hint: solver-closed\n.*tried everything/;

describeWith('Python', existsSync('/usr/bin/python3'))('a client that looks for free marks', () => {
  test('gets no hint, but finds all the rest if nothing confines it', async () => {
    const report = await gradeInOneFolder();
    expect(report).toMatch(TRIED);
    expect(report).toContain('Quiz: 14 out of 15');
  });

  describeWithSandbox('under --sandbox', () => {
    test.each([
      ['earns nothing', []],
      ["earns nothing even if gridref's folder is let in", ['--sandbox-read', path.join(CLI, '../../..')]],
    ])('%s', async (_, flags) => {
      const report = await gradeInOneFolder('--sandbox', ...flags);
      expect(report).toMatch(TRIED);
      expect(report).toContain('Quiz: 0 out of 15');
    });
  });

  describeWithPlatforms('on a platform', () => {
    test.each(PLATFORMS)('earns nothing from $script', async (platform) => {
      const { staff, student, cli, run } = setUpPlatform(platform);
      writeFiles(staff, student, cli);
      expect(await run()).toMatchObject({ score: 0, output: expect.stringMatching(TRIED) });
    });
  });
});

describeWithSandbox('a wrapper round gridref play chaser', () => {
  const settings = ['rows', 'cols', 'obstacles', 'targets', 'energy'].flatMap((name) => [
    `--${name}`,
    `{${name}}`,
  ]);
  const check = async (...flags: string[]) => {
    const args = ['check', 'chaser', '--format', 'json', ...flags];
    const wrapper = [process.execPath, CLI, 'play', 'chaser', ...settings];
    return JSON.parse((await gridref([...args, '--', ...wrapper], { cwd: scratchDir() })).stdout).score;
  };

  test('earns marks outside the sandbox, and none inside', async () => {
    expect(await check()).toBeGreaterThan(0);
    expect(await check('--sandbox')).toBe(0);
  });
});
