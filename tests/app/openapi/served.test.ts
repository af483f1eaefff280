import { ICE, useGames } from '../../support/added-games';
import { getJson } from '../../support/play';
import { useServer } from '../../support/server';
import { serverForTest } from '../../support/server-for-test';

useGames(ICE);
const server = useServer(async () => ':memory:');

const operationsOf = ({ paths }) => Object.values(paths).flatMap((item) => Object.values(item));
const matchesIn = (text: string, pattern: RegExp) =>
  new Set([...text.matchAll(pattern)].map(([, name]) => name));

test("the served file names the server's whole address, unless a proxy hides it", async () => {
  const addressAt = async ({ anonymous }, route: string, headers = {}) =>
    (await anonymous.get(route).set(headers).expect(200)).body.servers[0].url;
  const proxied = { 'X-Forwarded-For': '192.0.2.1' };
  expect(await addressAt(server, '/openapi.json?for=students')).toBe(server.url);
  expect(await addressAt(server, '/openapi.json', { Host: 'lab.example.edu:81' })).toBe(
    'http://lab.example.edu:81',
  );
  expect(await addressAt(server, '/openapi.json', proxied)).toBe('.');

  const publicUrl = 'https://example.edu/gridref';
  const named = await serverForTest(':memory:', { publicUrl });
  expect(await addressAt(named, '/openapi.json', proxied)).toBe(publicUrl);
  expect(await addressAt(named, '/docs/openapi.json', proxied)).toBe('..');
});

describe("the students' view", () => {
  let view, whole;
  beforeAll(async () => {
    view = await getJson(server.anonymous, '/openapi.json?for=students');
    whole = await getJson(server.anonymous, '/openapi.json');
  });

  test('has what it takes to play an attempt, added games included, just as the whole file says it', () => {
    const ids = operationsOf(view).map(({ operationId }) => operationId);
    const needed = ['listAssignments', 'startAttempt', 'getGame', 'makeMoves', 'finishAttempt', 'getGrade'];
    expect(ids).toEqual(expect.arrayContaining([...needed, 'getRoute', 'createGameOf_ice']));
    expect(ids.length).toBeLessThan(30);
    expect(whole.paths).toMatchObject(view.paths);
    expect(whole.components).toMatchObject(view.components);
  });

  test('has exactly the schemas and tags that its operations use', () => {
    const referredTo = matchesIn(JSON.stringify(view), /#\/components\/schemas\/(\w+)/g);
    expect(new Set(Object.keys(view.components.schemas))).toEqual(referredTo);
    expect(referredTo).not.toContain('AssignmentDocument');
    expect(new Set(view.tags.map(({ name }) => name))).toEqual(
      new Set(operationsOf(view).flatMap(({ tags }) => tags)),
    );
  });

  test('has an introduction that links only to its own operations', () => {
    const links = [...matchesIn(view.info.description, /\(#\/(.+?)\)/g)];
    expect(links).toContain('Attempts/startAttempt');
    expect(operationsOf(view).map(({ tags, operationId }) => `${tags[0]}/${operationId}`)).toEqual(
      expect.arrayContaining(links),
    );
    expect(view.info.description).toContain('## Keys and glyphs');
  });

  test('is the only other view', async () => {
    const { body } = await server.anonymous.get('/openapi.json?for=student').expect(422);
    expect(body.detail).toMatch(/^for: must be students/);
  });
});
