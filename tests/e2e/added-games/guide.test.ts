import { readFileSync } from 'node:fs';
import path from 'node:path';
import { writeModule } from '../../support/added-games';
import { gridref } from '../../support/cli';
import { ROOT } from '../../support/files';

const page = readFileSync(path.join(ROOT, 'docs/teachers/new-game.md'), 'utf8');
const firstBlock = (language: string) => page.split(`\`\`\`${language}\n`)[1].split('```')[0];

test("the page's game can be won, and its assignment added", async () => {
  const game = ['--game', writeModule(firstBlock('js'), 'keys.js')];
  const { stdout } = await gridref(['play', 'keys', ...game, '--size', '3'], { input: 'ssdwsdww' });
  expect(stdout).toMatch(/Has key: true[^]*You win/);
  const file = writeModule(firstBlock('yaml'), 'lab5.yaml');
  const added = await gridref(['assignment', 'add', file, ...game, '--db', `${file}.db`]);
  expect(added).toMatchObject({ status: 0, stdout: expect.stringContaining('keys, size 9') });
});

test("the page's refusal is the real one", async () => {
  const cwd = path.dirname(writeModule(firstBlock('js').replace('row < 0 || ', ''), 'keys.js'));
  expect((await gridref(['play', 'keys', '--game', 'keys.js'], { cwd })).stderr).toBe(firstBlock('text'));
});
