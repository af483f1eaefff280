import { execFileSync, spawn } from 'node:child_process';
import { once } from 'node:events';
import { readFileSync } from 'node:fs';
import path from 'node:path';
import semver from 'semver';
import { cleanEnv } from '../../support/cli';
import { ROOT } from '../../support/files';
import { spawnServer } from '../../support/server-process';
import { eventually } from '../../support/waiting';

test('SIGTERM to npm start stops the server in good order', async () => {
  const args = ['start', '--', '--port', '0', '--db', ':memory:'];
  const npm = spawn('npm', args, { cwd: ROOT, env: cleanEnv({ GRIDREF_STAFF_TOKEN: 'staff' }) });
  let output = '';
  npm.stdout.on('data', (text) => (output += text));
  await eventually(() => expect(output).toContain('Listening on'));
  npm.kill('SIGTERM');
  // The pipe closes only when the server, which shares it, has ended too.
  await once(npm.stdout, 'end');
  expect(output).toContain('finishing the requests in flight');
});

test('a server with no module says how to load the examples, and that loads them', async () => {
  const bare = await spawnServer(':memory:');
  await eventually(() => expect(bare.output()).toContain('npm start -- --game examples'));
  await bare.stop();

  const server = await spawnServer(':memory:', { GRIDREF_GAMES: 'examples' });
  const { items } = (await server.anonymous.get('/v1/kinds').expect(200)).body;
  expect(items.map(({ kind }) => kind)).toEqual(
    expect.arrayContaining(['2048', 'connect-four', 'minesweeper']),
  );
  await server.stop();
  expect(server.output()).not.toContain('--game examples');
});

test('every Node that gridref claims to run on suits every package that it needs', () => {
  const { packages } = JSON.parse(readFileSync(path.join(ROOT, 'package-lock.json'), 'utf8'));
  const majors = packages[''].engines.node.split(' || ');
  const unsuited = Object.entries(packages).filter(
    ([, { dev, optional, engines }]) =>
      !dev && !optional && majors.some((major) => !semver.intersects(major, engines?.node ?? '*')),
  );
  expect(unsuited.map(([name]) => name)).toEqual([]);
  expect(majors.filter((major) => !/^(\d+\.x|\^\d+\.\d+)$/.test(major))).toEqual([]);
});

test.each([
  ['20.20.2', /will now be compiled[^]*Node 24/],
  ['24.1.0', /^Installing packages.\n$/],
])('an install on Node %s says what to expect', (version, notice) => {
  const script = `import('./scripts/project.mjs').then((m) => console.log(m.installNotice('${version}')))`;
  expect(execFileSync(process.execPath, ['-e', script], { cwd: ROOT, encoding: 'utf8' })).toMatch(notice);
});
