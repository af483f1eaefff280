import { onEachDatabase } from '../support/databases';
import { compareWithModel, warehouse } from './model';

onEachDatabase('a long random game', (newDatabase) => {
  test('of Boxed In agrees with a model, and repeats its answers across a restart', async () => {
    await compareWithModel(await newDatabase(), warehouse(8));
  });
});
