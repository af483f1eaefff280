import { cTests } from '../../src/games/boxed-in/checker/export/c-tests';
import { scratchSqlite } from '../support/databases';
import { useServer } from '../support/server';

const server = useServer(scratchSqlite);

test("serves a game's starter to anyone, as a download", async () => {
  const response = await fetch(`${server.url}/starters/boxed-in-tests.c`);
  expect(response.headers.get('content-disposition')).toMatch(/^attachment; filename="?boxed-in-tests\.c/);
  expect(await response.text()).toBe(cTests());
});

test('knows no other name', async () => {
  expect((await fetch(`${server.url}/starters/project2.c`)).status).toBe(404);
});
