import { readdirSync, readFileSync } from 'node:fs';
import path from 'node:path';
import { ROOT } from './support/files';

const read = (file: string) => readFileSync(path.join(ROOT, file), 'utf8');
const rules = JSON.parse(read('scripts/import-rules.json'));

test('the linter has a rule for every folder of src/', () => {
  const folders = readdirSync(path.join(ROOT, 'src'), { withFileTypes: true }).filter((each) =>
    each.isDirectory(),
  );
  expect(Object.keys(rules).sort()).toEqual(folders.map(({ name }) => name).sort());
});

test("the architecture page gives the linter's rules", () => {
  const rows = read('docs/contributors/architecture.md').matchAll(/^\| `(\w+)\/` +\|[^|]+\|([^|]+)\|$/gm);
  const documented = [...rows].map(([, folder, imports]) => [
    folder,
    [...imports.matchAll(/`(\w+)`/g)].map(([, name]) => name),
  ]);
  expect(Object.fromEntries(documented)).toEqual(rules);
});
