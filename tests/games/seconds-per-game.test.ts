import path from 'node:path';
import { readTask } from '../../src/course/assignments/task';
import { loadGames } from '../../src/games';
import { taskDefinition } from '../../src/play/registry';
import { ROOT } from '../support/files';

beforeAll(() => loadGames([path.join(ROOT, 'examples/games/ice.js')]));

test.each([
  { type: 'solve', generate: { rows: 7, cols: 7, boxes: 2, minMoves: 8, maxMoves: 30 } },
  { type: 'chase' },
  { type: 'play', game: 'ice' },
])('a $type task keeps secondsPerGame, tells students of it, and refuses 0', (fields) => {
  const read = (secondsPerGame?: number) => readTask({ id: 'a', points: 1, ...fields, secondsPerGame }, 0);
  const definition = taskDefinition(read());
  expect(definition.present(read(2.5), false)).toMatchObject({ secondsPerGame: 2.5 });
  expect(definition.summary(read(2.5))).toContain('once for each game, with 2.5 s of CPU time');
  expect(definition.summary(read())).not.toContain('CPU time');
  expect(() => read(0)).toThrow('secondsPerGame');
});
