import { scratchSqlite } from '../support/databases';
import { useServer } from '../support/server';

const server = useServer(scratchSqlite);

const layers = (list) => Object.fromEntries(list.map(({ tile, cells }) => [tile, cells]));

test('a game carries its scene only when asked, and any turn has one', async () => {
  const { anonymous } = server;
  const { body: game } = await anonymous
    .post('/v1/boxed-in/games?scene=true', { xsb: ' #####\n #@$.#\n #####' })
    .expect(201);
  expect(layers(game.scene.ground)).toMatchObject({ floor: [8, 9, 10], target: [10] });
  expect(layers(game.scene.pieces)).toEqual({ box: [9], person: [8] });

  const { body: won } = await anonymous
    .post(`/v1/games/${game.id}/moves?scene=true`, { moves: 'd' })
    .expect(200);
  expect(layers(won.scene.pieces)).toEqual({ 'box-on-target': [10], person: [9] });
  expect(won.scene).toMatchObject({ player: 9, figures: [{ label: 'Targets left', value: '0' }] });
  for (const path of [`/v1/games/${game.id}`, `/v1/watch/${game.watchId}`]) {
    expect((await anonymous.get(path)).body.scene).toBeUndefined();
    expect((await anonymous.get(`${path}/scene`)).body).toEqual(won.scene);
    expect((await anonymous.get(`${path}/scene?turn=0`)).body).toEqual(game.scene);
    await anonymous.get(`${path}/scene?turn=2`).expect(422);
  }
});

test('a level has the scene that its game starts with', async () => {
  const { anonymous } = server;
  const { scene } = (await anonymous.post('/v1/boxed-in/games?scene=true', { level: 'starter/1' })).body;
  expect((await anonymous.get('/v1/collections/starter/levels/1?scene=true')).body.scene).toEqual(scene);
  expect(
    (await anonymous.get('/v1/collections/starter/levels?scene=true&limit=1')).body.items[0].scene,
  ).toEqual(scene);
});
