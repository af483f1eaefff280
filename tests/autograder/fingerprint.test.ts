import { appendFileSync } from 'node:fs';
import path from 'node:path';
import { fingerprintOf } from '../../src/autograder/progress';
import { folderWith } from '../support/archives';

test('saved progress depends on every file that can change a mark, and on no other', async () => {
  const inputs = {
    'game.mjs': `import { step } from './lib/step.mjs';\nimport 'tiles';\nimport fs from 'node:fs';`,
    'lib/step.mjs': `export * from "./rules.cjs";`,
    'lib/rules.cjs': `exports.step = () => require('./sizes') + read(path.join(__dirname, 'data', 'maps.txt'));`,
    'lib/sizes.json': '1',
    'lib/data/maps.txt': '',
    'node_modules/tiles/index.js': '',
    'build.sh': '',
    'include/deep/course.h': '',
    'extra/main.c': '',
    'bin/rustc': '',
    'bin/own-runner': '',
  };
  const others = { 'notes.txt': '', 'replays/a.html': '', 'bin/editor': '' };
  const dir = folderWith({ ...inputs, ...others });
  const at = (name: string) => path.join(dir, name);
  const build = `sh ${at('build.sh')}&&cc -I${at('include')} ${at('extra/*.c')}`;
  const words = ['build', build, 'replays', at('replays'), at('game.mjs'), '--', 'own-runner'];
  const environment = jest.replaceProperty(process, 'env', { PATH: at('bin') });

  const noticed: string[] = [];
  let last = await fingerprintOf(words);
  for (const name of Object.keys({ ...inputs, ...others })) {
    appendFileSync(at(name), '\n');
    const now = await fingerprintOf(words);
    if (now !== last) noticed.push(name);
    last = now;
  }
  environment.restore();
  expect(noticed).toEqual(Object.keys(inputs));
});
