import { readdirSync, readFileSync } from 'node:fs';
import path from 'node:path';
import { Linter } from 'eslint';
import { parser } from 'typescript-eslint';
import { importRule, LAYERS } from '../scripts/import-rules';
import { ROOT } from './support/files';

const FOLDERS = [...LAYERS, 'web'];

/** What the linter says of `code`, as the file `file` of src/. */
function lint(file: string, code: string) {
  const config = {
    files: ['**/*.ts'],
    languageOptions: { parser },
    plugins: { gridref: { rules: { imports: importRule } } },
    rules: { 'gridref/imports': 2 },
  };
  const messages = new Linter({ cwd: ROOT }).verify(code, config, path.join(ROOT, 'src', file));
  return messages.map(({ message }) => message);
}

test('the linter has a place for every folder of src/', () => {
  expect(readdirSync(path.join(ROOT, 'src')).sort()).toEqual([...FOLDERS].sort());
});

test("the architecture page lists the folders in the linter's order", () => {
  const page = readFileSync(path.join(ROOT, 'docs/contributors/architecture.md'), 'utf8');
  const [table] = /^\| Folder[^]*?\n\n/m.exec(page);
  expect([...table.matchAll(/^\| `(\w+)\/`/gm)].map(([, folder]) => folder)).toEqual(FOLDERS);
});

test.each([
  ['play/service.ts', "import { listGames } from '../games';"],
  ['play/controller.ts', "import type { Services } from '../app/services';"],
  ['play/commands/prune.ts', "await import('../../app/settings.js');"],
  ['autograder/each.ts', "export * from '../course/store';"],
  ['games/chaser/checker/check.ts', "type S = import('../../../app/services').Services;"],
  ['course/attempts/wire.ts', "import type { Services } from '../../app/services';"],
  ['platform/errors.ts', "import '../engine/grid';"],
  ['web/main.ts', "import '../platform/errors';"],
])('the linter refuses an upward import in %s', (file, code) => {
  expect(lint(file, code)).toEqual([expect.stringContaining('may import only the folders below it')]);
});

test.each([
  ['play/wire.ts', "import { chaser } from '../games/chaser';", 'Only the lists'],
  ['games/chaser/index.ts', "import type { Room } from '../boxed-in/rules/room';", 'Only the lists'],
  ['engine/grid.ts', "import { newId } from '../platform/ids';", 'Pure rules'],
])('the linter refuses %s: %s', (file, code, reason) => {
  expect(lint(file, code)).toEqual([expect.stringContaining(reason)]);
});

test.each([
  ['games/chaser/checker/check.ts', "import '../../../autograder/parts';"],
  ['play/wire.ts', "import type { ChaserDetails } from '../games/chaser/wire';"],
])('the linter allows %s: %s', (file, code) => {
  expect(lint(file, code)).toEqual([]);
});
