import { writeFileSync } from 'node:fs';
import path from 'node:path';
import { writeModule } from '../../support/added-games';
import { gridref } from '../../support/cli';
import { blocksOf, commandsOf } from '../../support/manual';

const PAGE = 'new-game.md';
const [MODULE] = blocksOf(PAGE, 'Write the module', 'js');
const [PLAY] = commandsOf(PAGE, 'Write the module');

test("the page's game can be won, and its assignment added", async () => {
  const cwd = path.dirname(writeModule(MODULE, 'keys.js'));
  writeFileSync(path.join(cwd, 'lab5.yaml'), blocksOf(PAGE, 'Set it for marks', 'yaml')[0]);
  const [played, added] = await Promise.all([
    gridref([...PLAY, '--size', '3'], { cwd, input: 'ssdwsdww' }),
    gridref(commandsOf(PAGE, 'Set it for marks')[0], { cwd }),
  ]);
  expect(played.stdout).toMatch(/Has key: true[^]*You win/);
  expect(added).toMatchObject({ status: 0, stdout: expect.stringContaining('keys, size 9') });
});

test("the page's refusal is the real one", async () => {
  const cwd = path.dirname(writeModule(MODULE.replace('row < 0 || ', ''), 'keys.js'));
  expect((await gridref(PLAY, { cwd })).stderr).toBe(blocksOf(PAGE, 'Write the module', 'text')[0]);
});
