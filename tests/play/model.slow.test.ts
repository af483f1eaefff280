import { onEachDatabase } from '../support/databases';
import { chase, compareWithModel, warehouse } from './model';

onEachDatabase('a long random game', (newDatabase) => {
  test.each([
    ['Boxed In on a big board', warehouse(48)],
    ['CHASER', chase({ rows: 20, cols: 20, targets: 12, energy: 300, seed: 5 })],
  ])('of %s agrees with a model, and repeats its answers across a restart', async (_name, game) => {
    await compareWithModel(await newDatabase(), game);
  });
});
