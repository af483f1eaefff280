import { execFileSync, spawnSync } from 'node:child_process';
import { cpSync, mkdirSync, readdirSync, readFileSync, symlinkSync, writeFileSync } from 'node:fs';
import path from 'node:path';
import { cleanEnv } from '../../support/cli';
import { ROOT, scratchDir } from '../../support/files';

const project = scratchDir();
const installed = path.join(project, 'node_modules/gridref');
const node = (args: string[], input?: string) =>
  spawnSync(process.execPath, args, { cwd: project, env: cleanEnv(), encoding: 'utf8', input });

function typeCheck(name: string, source: string, ...others: string[]) {
  writeFileSync(path.join(project, name), source);
  const flags =
    '--noEmit --skipDefaultLibCheck --strict --allowJs --checkJs --module node16 --target es2022'.split(' ');
  return node([require.resolve('typescript/bin/tsc'), ...flags, name, ...others]).stdout;
}

// The files that npm would pack, with the checkout's libraries in place of a long install.
beforeAll(() => {
  const listing = scratchDir();
  const manifest = JSON.parse(readFileSync(path.join(ROOT, 'package.json'), 'utf8'));
  // Packing the checkout itself would run `prepare`, and rebuild dist/ under the other tests.
  execFileSync('cp', ['-R', 'dist', 'migrations', 'openapi', 'assets', 'examples', 'docs', listing], {
    cwd: ROOT,
  });
  writeFileSync(path.join(listing, 'package.json'), JSON.stringify({ ...manifest, scripts: {} }));
  const tarball = execFileSync('npm', ['pack', '--silent'], { cwd: listing, encoding: 'utf8' }).trim();
  mkdirSync(installed, { recursive: true });
  execFileSync('tar', ['-xzf', path.join(listing, tarball), '-C', installed, '--strip-components=1']);
  symlinkSync(path.join(ROOT, 'node_modules'), path.join(installed, 'node_modules'));
  cpSync(path.join(installed, 'examples/games'), project, { recursive: true });
});

test('the packed command plays the packed examples', () => {
  const args = 'play ice --game examples --rows 3 --cols 3 --rocks 0 --seed 1'.split(' ');
  expect(node([path.join(installed, 'dist/app/main.js'), ...args], 'wasdwasd').stdout).toContain('You win');
});

test('the examples fit the packed types, which catch a mistake', () => {
  const source = readFileSync(path.join(project, 'ice.js'), 'utf8');
  const examples = readdirSync(project).filter((name) => name.endsWith('.js'));
  expect(examples).toEqual(expect.arrayContaining(['2048.js', 'connect-four.js', 'minesweeper.js']));
  expect(typeCheck('ice.js', source, ...examples)).toBe('');
  expect(typeCheck('wrong.js', source.replace("'won'", "'done'"))).toContain('"done"');
});

test('TypeScript can import the types', () => {
  const source = "import type { GameModule } from 'gridref';\nexport const kind: GameModule['kind'] = 1;";
  expect(typeCheck('game.ts', source)).toMatch(
    /^game.ts\(2,14\).*'number' is not assignable to type 'string'.\n$/,
  );
});
