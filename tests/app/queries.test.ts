import supertest from 'supertest';
import { ICE, useGames } from '../support/added-games';
import { STAFF_TOKEN } from '../support/api';
import { finish, start, useCourse } from '../support/course';
import { getJson, newGame, play } from '../support/play';

useGames(ICE);
const course = useCourse(async () => ':memory:');

/** The most faults that one answer names. */
const BATCH = 6;

/** The names of the fields in a part of the OpenAPI file, at any depth. */
function fieldsIn(part, schemas): string[] {
  if (typeof part !== 'object' || part === null) return [];
  if (part.$ref) return fieldsIn(schemas[part.$ref.split('/').pop()], schemas);
  return [
    ...Object.keys(part.properties ?? {}),
    ...Object.values(part).flatMap((inner) => fieldsIn(inner, schemas)),
  ];
}

describe('a misplaced query parameter', () => {
  test('is refused by every route, whatever its name and letter case', async () => {
    const { paths, components } = await getJson(course.anonymous, '/openapi.json');
    const routes = Object.entries(paths).flatMap(([template, item]) =>
      Object.entries(item).map(([method, operation]) => ({
        ...operation,
        template,
        method: method.toUpperCase(),
      })),
    );
    const names = new Set(
      routes.flatMap(({ parameters, requestBody }) => [
        ...parameters.map(({ name }) => name),
        ...fieldsIn(requestBody, components.schemas),
      ]),
    );
    expect([...names]).toEqual(
      expect.arrayContaining(['dryRun', 'If-Match', 'watchId', 'steps', 'penaltyPerDay']),
    );
    expect(routes.map(({ template }) => template)).toContain('/v1/ice/games');

    for (const { template, method, parameters } of routes) {
      const taken = parameters.filter((each) => each.in === 'query').map(({ name }) => name);
      const sent = [...names].map((name) => (taken.includes(name) ? name.toUpperCase() : name));
      const refused = [];
      for (let at = 0; at < sent.length; at += BATCH) {
        const query = sent.slice(at, at + BATCH).map((name) => `${name}=1`);
        const answer = await fetch(`${course.url}${template.replace(/\{\w+\}/g, 'any')}?${query.join('&')}`, {
          method,
          headers: { Authorization: `Bearer ${STAFF_TOKEN}` },
        });
        const { status, errors = [] } = await answer.json();
        const placed = errors.filter(({ message }) => /belongs in|must be written/.test(message));
        if (status === 422) refused.push(...placed.map(({ field }) => field));
      }
      expect({ method, template, refused }).toEqual({ method, template, refused: sent });
    }
  });

  test('changes nothing, and is told where it belongs', async () => {
    const [student, unused] = [await course.enrol(), await course.enrol()];
    const { staff } = course;
    const lab = `/v1/assignments/${await course.set()}`;
    const game = await newGame(student);
    await play(student, game, 'dd');
    const stored = () =>
      Promise.all(['audit', 'games', 'attempts', 'assignments'].map((list) => getJson(staff, `/v1/${list}`)));
    const before = await stored();

    const elsewhere =
      /^\w+: is not taken by DELETE \/v1\/assignments\/\{id\}.* query of PUT \/v1\/assignments\/\{id\}/;
    for (const [request, detail] of [
      [() => staff.delete(`${lab}?dryRun=true`), elsewhere],
      [() => staff.delete(lab).send({ dryRun: true }), /^dryRun: is never read from the body/],
      [() => staff.delete(`${lab}?dryRun`), elsewhere],
      [() => staff.delete(`${lab}?dry_run=true`), elsewhere],
      [() => staff.delete(`${lab}/?_=1&dry%52un=true`), elsewhere],
      [() => staff.delete(`${lab.replace('assignments', 'Assignments')}?dryRun=true`), elsewhere],
      [
        () => staff.post('/v1/students/tokens?dryrun=true', { unused: true }),
        /^dryrun: must be written dryRun$/,
      ],
      [() => staff.post('/v1/students/tokens?dryRun', { unused: true }), /^dryRun: must be true or false$/],
      [() => student.post(`${lab}/attempts?practice=true`), /^practice: belongs in the JSON body/],
      [
        () => student.post(`${game.path}/moves?notation=lurd`, { moves: 'D' }),
        /^notation: belongs in the JSON body/,
      ],
      [() => student.post(`${game.path}/undo?steps=2`), /^steps: belongs in the JSON body/],
      [() => student.post(`${game.path}/undo?if-match=9`), /^if-match: belongs in a header, as If-Match/],
      [() => student.post('/v1/chaser/games?seed=42'), /^seed: belongs in the JSON body/],
      [() => student.get(`${game.path}?id=other`), /^id: belongs in the path/],
    ]) {
      expect((await request().expect(422)).body.detail).toMatch(detail);
    }
    await supertest(course.url).head(`${game.watchPath}/board?steps=1`).expect(422);
    expect(await stored()).toEqual(before);
    await unused.get('/v1/me').expect(200);
  });
});

test('a name that the API does not know is ignored by pictures and moves, and refused by lists', async () => {
  const { anonymous } = course;
  const { path } = await newGame(anonymous);
  for (const view of ['', '/board', '/replay']) {
    await anonymous.get(`${path}${view}?_=1&t=2&v=3&nocache`).expect(200);
  }
  await anonymous.post(`${path}/moves?_=1`, { moves: 'd' }).expect(200);
  const { body } = await anonymous.get(`${path}/history?_=1`).expect(422);
  expect(body.detail).toBe('_: is not a known field');
});

test.each([
  ['extensions', { extraAttempts: 1 }],
  ['overrides', { score: 1, reason: 'Appeal' }],
])('a name that the API does not know is ignored by changes to %s', async (sort, body) => {
  const route = `/v1/assignments/${await course.set()}/${sort}/${(await course.enrol()).id}?_=1`;
  await course.staff.put(route, body).expect(200);
  await course.staff.delete(route).expect(204);
});

test('an empty parameter is the same as none, but an empty If-Match matches nothing', async () => {
  const { anonymous } = course;
  const { path } = await newGame(anonymous);
  const move = () => anonymous.post(`${path}/moves`, { moves: 'd' });
  for (const turn of [1, 2]) expect((await move().set('Idempotency-Key', '')).body.turn).toBe(turn);
  await move().set('If-Match', '').expect(412);
  expect((await getJson(anonymous, `${path}/history?limit=&cursor=`)).items).toHaveLength(2);
  expect((await getJson(anonymous, `${path}/history?cursor=&limit=1`)).items).toHaveLength(1);
});

describe('the list of games', () => {
  let student;
  const ids = {};
  beforeAll(async () => {
    student = await course.enrol();
    await newGame(await course.enrol(), {}, 'chaser');
    for (const [name, kind, moves] of [
      ['room', 'boxed-in'],
      ['wonRoom', 'boxed-in', 'ddd'],
      ['chase', 'chaser'],
      ['quitChase', 'chaser', 'q'],
      ['rink', 'ice'],
    ]) {
      const game = await newGame(student, kind === 'boxed-in' ? undefined : {}, kind);
      if (moves) await play(student, game, moves);
      ids[name] = game.id;
    }
    ids.closedRoom = (await finish(student, await start(student, await course.set()))).games[0].gameId;
  });

  test.each([
    ['kind=chaser', [['chase', 'quitChase']]],
    ['kind=ice', [['rink']]],
    ['status=playing', [['room', 'chase', 'rink']]],
    ['status=closed', [['closedRoom']]],
    ['status=lost', [[]]],
    ['kind=boxed-in&status=won', [['wonRoom']]],
    ['kind=&status=quit', [['quitChase']]],
    ['status=playing&limit=2', [['room', 'chase'], ['rink']]],
    ['kind=chaser&limit=1', [['chase'], ['quitChase']]],
  ])('with %s has the pages %j', async (query, expected) => {
    const pages = [];
    for (let next = ''; next !== null;) {
      const page = await getJson(student, `/v1/games?${query}&cursor=${next}`);
      pages.push(page.items.map(({ id }) => id));
      ({ next } = page);
    }
    expect(pages).toEqual(expected.map((names) => names.map((name) => ids[name])));
  });

  test.each([
    ['kind=chess', 'kind: must be one of boxed-in, chaser, ice'],
    ['status=over', "status: must be one of 'playing'"],
  ])('refuses %s', async (query, detail) => {
    expect((await student.get(`/v1/games?${query}`).expect(422)).body.detail).toContain(detail);
  });
});
