import { execFileSync, spawnSync } from 'node:child_process';
import {
  cpSync,
  existsSync,
  mkdirSync,
  readFileSync,
  rmSync,
  statSync,
  symlinkSync,
  writeFileSync,
} from 'node:fs';
import path from 'node:path';
import { version } from '../../../package.json';
import { ROOT, scratchDir } from '../../support/files';

describe("a small project with gridref's build scripts", () => {
  const root = scratchDir();
  const at = (name: string) => path.join(root, name);
  const read = (name: string) => readFileSync(at(name), 'utf8');
  const write = (name: string, text: string) => {
    mkdirSync(path.dirname(at(name)), { recursive: true });
    writeFileSync(at(name), text);
  };
  const node = (...args: string[]) => spawnSync(process.execPath, args, { cwd: root, encoding: 'utf8' });
  const build = () => expect(node('scripts/build.mjs')).toMatchObject({ status: 0 });
  const runJest = () => node(require.resolve('jest/bin/jest'), '--runInBand');

  beforeAll(() => {
    for (const name of ['dist', 'project', 'jest-setup']) {
      cpSync(path.join(ROOT, `scripts/${name}.mjs`), at(`scripts/${name}.mjs`));
    }
    write(
      'scripts/build.mjs',
      `import { buildDist } from './dist.mjs';
       import { run } from './project.mjs';
       await buildDist(() => run(process.execPath, [${JSON.stringify(require.resolve('typescript/bin/tsc'))}]));`,
    );
    const { compilerOptions } = JSON.parse(readFileSync(path.join(ROOT, 'tsconfig.json'), 'utf8'));
    write(
      'tsconfig.json',
      JSON.stringify({ compilerOptions: { ...compilerOptions, types: [], lib: ['ES5'] }, include: ['src'] }),
    );
    const { globalSetup } = jest.requireActual('../../../jest.config.js');
    write('package.json', JSON.stringify({ jest: { globalSetup, transform: {} } }));
    for (const name of ['tsoa.json', 'openapi/introduction.md']) write(name, '');
    write('src/app/main.ts', 'export const main = 1;');
    write('src/worker.ts', 'export const answer = 1;');
    write('src/old/gone.ts', 'export const gone = 1;');
    write('worker.test.js', "test('answer', () => expect(require('./dist/worker').answer).toBe(2));");
    build();
  });

  test('loses the output of a deleted source, and compiles nothing else again', () => {
    const written = statSync(at('dist/worker.js')).mtimeMs;
    expect(existsSync(at('dist/old/gone.js'))).toBe(true);
    rmSync(at('src/old'), { recursive: true });
    build();
    expect(existsSync(at('dist/old'))).toBe(false);
    expect(statSync(at('dist/worker.js')).mtimeMs).toBe(written);
  });

  test.each([
    ['deleted', () => rmSync(at('dist/worker.js'))],
    ['edited', () => write('dist/worker.js', '')],
  ])('gets back an output that was %s', (_how, damage) => {
    const before = read('dist/worker.js');
    damage();
    build();
    expect(read('dist/worker.js')).toBe(before);
  });

  test('is built again by plain jest when a source has changed, and not otherwise', () => {
    write('src/worker.ts', 'export const answer = 2;');
    expect(runJest()).toMatchObject({ status: 0, stderr: expect.stringContaining('Building') });
    expect(runJest()).toMatchObject({ status: 0, stderr: expect.not.stringContaining('Building') });
  });

  test('is not tested after a build that failed', () => {
    write('src/worker.ts', 'export const answer: string = 2;');
    expect(node('scripts/build.mjs').status).not.toBe(0);
    const { status, stdout, stderr } = runJest();
    expect(status).not.toBe(0);
    expect(stdout).toContain('error TS2322');
    expect(stderr).not.toContain('Tests:');
  });
});

test('a link to dist/cli/main.js still runs the command', () => {
  const link = path.join(scratchDir(), 'gridref');
  symlinkSync(path.join(ROOT, 'dist/cli/main.js'), link);
  expect(execFileSync(link, ['--version'], { encoding: 'utf8' })).toBe(`${version}\n`);
});

test('the package holds both paths of the command, and the files for Docker Compose', () => {
  // A copy without scripts, because packing would otherwise build dist/ again under the other tests.
  const copy = scratchDir();
  const manifest = JSON.parse(readFileSync(path.join(ROOT, 'package.json'), 'utf8'));
  writeFileSync(path.join(copy, 'package.json'), JSON.stringify({ ...manifest, scripts: {} }));
  for (const name of ['dist', 'compose.yaml', 'deploy']) {
    cpSync(path.join(ROOT, name), path.join(copy, name), { recursive: true });
  }
  const [{ files }] = Object.values(
    JSON.parse(execFileSync('npm', ['pack', '--dry-run', '--json'], { cwd: copy, encoding: 'utf8' })),
  );
  const modes = Object.fromEntries(files.map((file) => [file.path, file.mode]));
  expect(modes).toMatchObject({ 'dist/app/main.js': 0o755, 'dist/cli/main.js': 0o755 });
  expect(Object.keys(modes)).toEqual(expect.arrayContaining(['compose.yaml', 'deploy/nginx.conf']));
});
