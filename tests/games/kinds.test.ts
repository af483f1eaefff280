import { corridorSource, ICE, useGames, writeModule } from '../support/added-games';
import { useServer } from '../support/server';

const SETTINGS = {
  length: { default: 3, min: 2, max: 9, description: 'How long it is.' },
  dark: { default: false },
  pace: { default: 'slow', choices: ['slow', 'fast'] },
  signs: { default: ['in', 'out'] },
};
const FOR_TWO = corridorSource(`
  settings: ${JSON.stringify(SETTINGS)},
  players: 2,
  toMove: ({ col }) => (col % 2) + 1,
  actions: () => ['d'],
  opponents: { eager: () => 'd' },`);

useGames(ICE, writeModule(FOR_TWO));
const server = useServer(async () => ':memory:');
const listKinds = async () => (await server.anonymous.get('/v1/kinds').expect(200)).body.items;

test('each kind gives its players, its opponents, and its settings as they are declared', async () => {
  const [boxedIn, chaser, ice, corridor] = await listKinds();
  for (const kind of [boxedIn, chaser, ice]) {
    expect(kind).toMatchObject({ players: 1, opponents: [], hasOwnActions: false, hasHints: true });
  }
  expect(boxedIn.settings).toEqual({});
  expect(ice.settings.rows).toEqual({ default: 8, min: 3, max: 30, description: "The rink's height." });
  expect(corridor.settings).toEqual(SETTINGS);
  expect(corridor).toMatchObject({
    players: 2,
    opponents: ['random', 'eager'],
    hasOwnActions: true,
    hasHints: false,
  });
});

test("CHASER's settings are the ones that its route uses", async () => {
  const { settings } = (await listKinds())[1];
  expect(Object.keys(settings)).toEqual(['rows', 'cols', 'obstacles', 'targets', 'energy', 'targetMovement']);
  const deal = (body: object) => server.anonymous.post('/v1/chaser/games', { seed: 1, ...body });
  const { board, chaser } = (await deal({})).body;
  const { schemas } = (await server.anonymous.get('/openapi.json')).body.components;

  for (const name of Object.keys(settings)) {
    const { default: value, min, max, choices } = settings[name];
    expect((await deal({ [name]: value })).body).toMatchObject({ board, chaser });
    const { minimum, maximum = max } = schemas.ChaserRequest.properties[name];
    expect([min, max]).toEqual([minimum, maximum]);
    if (choices) expect(choices).toEqual(schemas.TargetMovement.enum);
  }
});
