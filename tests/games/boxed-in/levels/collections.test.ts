import { onEachDatabase } from '../../../support/databases';
import { allPages, getJson, getText, newGame, newStudent, play, verdict } from '../../../support/play';
import { useServer } from '../../../support/server';

const FILE = `Collection: Café <corridors>

######
#@$ .#
######
Title: Two pushes

Solution
RR

#####
# $.#
#####
Title: Nobody home

#####
#@* #
#####
Title: Already solved

 ####
##.$@#
 ####
Title: Leftwards
`;

onEachDatabase('collections', (newDatabase) => {
  const server = useServer(newDatabase);
  const upload = (query = '', file: string | Buffer = FILE) =>
    server.staff.post(`/v1/collections?${query}`, file);
  const levelsOf = async (api, id: string) => (await getJson(api, `/v1/collections/${id}/levels`)).items;
  let student;
  beforeAll(async () => {
    student = await newStudent(server);
  });

  test('starter is there from the first start, and cannot be deleted', async () => {
    expect((await levelsOf(server.anonymous, 'starter')).length).toBeGreaterThanOrEqual(12);
    expect(await newGame(server.anonymous, { level: 'starter/1' })).toMatchObject({ status: 'playing' });
    await server.staff.delete('/v1/collections/starter').expect(403);
    await server.staff.get(`/v1/collections/starter/levels/-1${'0'.repeat(20)}`).expect(404);
  });

  test('a broken level is reported, keeps its index and does not sink the file', async () => {
    const { body } = await upload('id=mixed').expect(201).expect('Location', '/v1/collections/mixed');
    expect(body).toMatchObject({ id: 'mixed', title: 'Café <corridors>', levelCount: 3 });
    expect(body.rejected).toMatchObject([{ index: 2, line: 11, reason: expect.stringContaining('person') }]);
    const pages = await allPages(server.staff, '/v1/collections/mixed/levels', 2);
    expect(pages.map((items) => items.map(({ index }) => index))).toEqual([[1, 3], [4]]);
    for (const index of [-1, 0, 2, 5, -1e12, 1e12]) {
      await server.staff.get(`/v1/collections/mixed/levels/${index}`).expect(404);
    }
    expect(await getJson(server.staff, '/v1/collections/mixed/levels/4')).toMatchObject({
      ...{ id: 'mixed/4', index: 4, title: 'Leftwards', rows: 3, cols: 6 },
      ...{ xsb: ' ####\n##.$@#\n ####', layout: '011110112351011110' },
    });
  });

  test('a collection is hidden until it is published, and the import says so', async () => {
    expect((await upload('id=hidden')).body.notice).toContain('published');
    const sightOf = async (api) => [
      (await getJson(api, '/v1/collections')).items.some(({ id }) => id === 'hidden'),
      await verdict(api.get('/v1/collections/hidden')),
      await verdict(api.get('/v1/collections/hidden/levels')),
      await verdict(api.get('/v1/collections/hidden/levels/1')),
      await verdict(api.post('/v1/boxed-in/solve', { level: 'hidden/1' })),
      await verdict(api.post('/v1/boxed-in/games', { level: 'hidden/1' })),
    ];
    const seen = [true, '200', '200', '200', '200', '201'];
    const unseen = [false, ...Array(5).fill('404 not-found')];
    expect(await sightOf(server.staff)).toEqual(seen);
    for (const published of [false, true, false]) {
      await server.staff.patch('/v1/collections/hidden', { published }).expect(200);
      expect(await sightOf(student)).toEqual(published ? seen : unseen);
      expect(await sightOf(server.anonymous)).toEqual(published ? seen : unseen);
    }
  });

  test('saved solutions are for staff alone', async () => {
    await upload('id=solved&published=true').expect(201);
    expect((await levelsOf(server.staff, 'solved'))[0].solutions).toEqual(['RR']);
    expect((await levelsOf(student, 'solved'))[0]).not.toHaveProperty('solutions');
    expect(await getJson(student, '/v1/collections/solved/levels/1')).not.toHaveProperty('solutions');
    await student.get('/v1/collections/solved/export').expect(403);
  });

  test('only staff import, publish and delete', async () => {
    await server.anonymous.post('/v1/collections', FILE).expect(401);
    await student.post('/v1/collections', FILE).expect(403);
    await student.patch('/v1/collections/starter', { published: false }).expect(403);
    await student.delete('/v1/collections/starter').expect(403);
  });

  test('an id is unique unless given, and a given one cannot be taken twice', async () => {
    const [first, second] = [await upload().expect(201), await upload().expect(201)];
    expect(first.body.id).not.toBe(second.body.id);
    const race = await Promise.all([verdict(upload('id=twice')), verdict(upload('id=twice'))]);
    expect(race.sort()).toEqual(['201', '409 already-exists']);
    expect(await verdict(upload('id=a/b'))).toBe('422 invalid-input');
  });

  test.each([
    ['application/json', Buffer.from(FILE, 'latin1')],
    ['application/octet-stream', Buffer.from(`\uFEFF${FILE.replaceAll('\n', '\r\n')}`, 'utf16le')],
  ])('a file sent as %s is read from its bytes', async (type, bytes) => {
    const request = upload('', bytes).type(type);
    const { body } = await request.serialize((same) => same).expect(201);
    expect(body).toMatchObject({ title: 'Café <corridors>', levelCount: 3 });
  });

  test.each(['sok', 'slc'])('export as %s, then import, gives the same levels', async (format) => {
    const contentsOf = async (id: string) =>
      (await levelsOf(server.staff, id)).map(({ title, author, layout, cols }) => [
        title,
        author,
        layout,
        cols,
      ]);
    const { body: original } = await upload();
    const file = await server.staff.get(`/v1/collections/${original.id}/export?format=${format}`).buffer();
    const { body: copy } = await upload('', file.text).expect(201);
    expect(copy).toMatchObject({ title: original.title, rejected: [] });
    expect(await contentsOf(copy.id)).toEqual(await contentsOf(original.id));
  });

  test('a game outlives its collection, whose id is free again', async () => {
    await upload('id=brief&published=true');
    const game = await newGame(student, { level: 'brief/1' });
    await server.staff.delete('/v1/collections/brief').expect(204);
    await student.post('/v1/boxed-in/games', { level: 'brief/1' }).expect(404);
    expect(await play(student, game, 'dd')).toMatchObject({ status: 'won' });
    expect(await getText(student, `${game.path}/board?turn=0`)).toBe('######\n#XO *#\n######\n');
    await upload('id=brief').expect(201);
  });

  test('a list has 100 items unless asked for up to 1,000', async () => {
    await upload('id=many', '#@$.#\n#####\n\n'.repeat(1_001)).expect(201);
    expect(await levelsOf(server.staff, 'many')).toHaveLength(100);
    const pages = await allPages(server.staff, '/v1/collections/many/levels', 1_000);
    expect(pages.map(({ length }) => length)).toEqual([1_000, 1]);
    await server.staff.get('/v1/collections/many/levels?cursor=999999999999999').expect(200);
  });

  test.each([
    ['no bytes', () => '', /^422/],
    ['no usable level', () => '#####\n# $.#\n#####\n', /^422/],
    ['50,001 levels', () => '#@$.#\n#####\n\n'.repeat(50_001), /^(413|422)/],
    ['16 MB and a byte', () => FILE.padEnd(16 * 1024 * 1024 + 1), /^413/],
  ])('a file with %s is refused, and leaves nothing', async (_name, file, expected) => {
    expect(await verdict(upload('id=refused', file()))).toMatch(expected);
    await server.staff.get('/v1/collections/refused').expect(404);
  });
});
