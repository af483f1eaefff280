import { readFileSync } from 'node:fs';
import path from 'node:path';
import { cTests } from '../../src/games/boxed-in/checker/export/tester';
import { scratchSqlite } from '../support/databases';
import { ROOT } from '../support/files';
import { useServer } from '../support/server';

const server = useServer(scratchSqlite, { anonymous: false });

test("serves a game's starter to anyone, as a download", async () => {
  const response = await fetch(`${server.url}/starters/boxed-in-tests.c`);
  expect(response.headers.get('content-disposition')).toMatch(/^attachment; filename="?boxed-in-tests\.c/);
  expect(await response.text()).toBe(cTests());
});

test.each(['python/client.py', 'javascript/client.mjs', 'java/Client.java', 'c/client.c'])(
  'serves %s under its own name',
  async (file) => {
    const response = await fetch(`${server.url}/starters/${path.basename(file)}`);
    expect(response.headers.get('content-disposition')).toContain(path.basename(file));
    expect(await response.text()).toBe(readFileSync(path.join(ROOT, 'examples', file), 'utf8'));
  },
);

test('knows no other name', async () => {
  expect((await fetch(`${server.url}/starters/project2.c`)).status).toBe(404);
});
