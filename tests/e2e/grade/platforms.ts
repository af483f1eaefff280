import { execFile } from 'node:child_process';
import { chmodSync, cpSync, existsSync, mkdirSync, readFileSync, symlinkSync } from 'node:fs';
import path from 'node:path';
import { promisify } from 'node:util';
import { cleanEnv } from '../../support/cli';
import { ROOT, scratchDir } from '../../support/files';
import { describeWith } from '../../support/needs';
import { EXAMPLES } from './support';

export const PLATFORMS = [
  {
    script: 'gradescope/run_autograder',
    variable: 'AUTOGRADER_ROOT',
    folders: { staff: 'source', student: 'submission' },
    maxField: 'max_score',
    notMarked: { status: 2, results: {} },
  },
  {
    script: 'prairielearn/question/tests/grade.sh',
    variable: 'GRADE_ROOT',
    folders: { staff: 'tests', student: 'student' },
    maxField: 'max_points',
    notMarked: { status: 0, results: { gradable: false } },
  },
];

export const describeWithPlatforms = describeWith(
  'root, and a Python that every user can run',
  process.getuid?.() === 0 && existsSync('/usr/bin/python3'),
);

/** Lays out a platform's folders, with a copy of gridref where npm would put it. At first, anyone may read it all. */
export function setUpPlatform({ script, variable, folders }: (typeof PLATFORMS)[number]) {
  const root = scratchDir();
  chmodSync(root, 0o755);
  const [staff, student, install] = [folders.staff, folders.student, 'gridref'].map((name) =>
    path.join(root, name),
  );
  const [bin, copy] = ['.bin', 'gridref'].map((name) => path.join(install, 'node_modules', name));
  for (const folder of [staff, student, bin]) mkdirSync(folder, { recursive: true });
  for (const name of ['package.json', 'dist', 'assets', 'migrations', 'openapi', 'docs', 'examples']) {
    cpSync(path.join(ROOT, name), path.join(copy, name), { recursive: true });
  }
  symlinkSync(path.join(ROOT, 'node_modules'), path.join(copy, 'node_modules'));
  const cli = path.join(copy, 'dist/app/main.js');
  chmodSync(cli, 0o755);
  symlinkSync(cli, path.join(bin, 'gridref'));

  const PATH = [bin, '/usr/bin', '/bin', path.dirname(process.execPath)].join(':');
  const run = async (status = 0) => {
    const env = cleanEnv({ [variable]: root, GRADE_INSTALL: install, PATH });
    const ended = await promisify(execFile)(path.join(EXAMPLES, script), { env }).catch((error) => error);
    expect({ code: 0, ...ended }).toMatchObject({ code: status });
    return JSON.parse(readFileSync(path.join(root, 'results/results.json'), 'utf8'));
  };
  return { root, staff, student, cli, run };
}
