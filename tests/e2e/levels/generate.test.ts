import { readFileSync } from 'node:fs';
import path from 'node:path';
import { generateLevel } from '../../../src/games/boxed-in/generator/generate';
import { readCollection } from '../../../src/games/boxed-in/levels/read';
import { gridref } from '../../support/cli';
import { scratchDir } from '../../support/files';

const CLASSROOM = { rows: 8, cols: 8, boxes: 2, minMoves: 15, maxMoves: 30 };

describe('gridref generate', () => {
  const flags = (text: string) => ['generate', ...text.split(' ')];

  test('writes a collection that imports with its solutions', async () => {
    const out = path.join(scratchDir(), 'lab.sok');
    const args = flags(
      '--rows 8 --cols 8 --boxes 2 --min-moves 15 --max-moves 30 --count 3 --seed 7 --title Lab',
    );
    expect((await gridref([...args, '--out', out])).status).toBe(0);
    const { title, levels } = readCollection(readFileSync(out));
    const expected = [7, 8, 9].map((seed) => generateLevel(CLASSROOM, { seed }));
    expect(title).toBe('Lab');
    expect(levels).toMatchObject(expected.map(({ room, solution }) => ({ room, solutions: [solution] })));
  });

  test('keeps what it made when the different levels run out', async () => {
    const run = await gridref(
      flags('--rows 5 --cols 5 --boxes 1 --max-moves 8 --count 999 --seed 1 --to json'),
    );
    const layouts = JSON.parse(run.stdout).levels.map(({ layout }) => layout);
    expect(run.status).toBe(2);
    expect(run.stderr).toContain(`only ${new Set(layouts).size} different levels`);
  });
});
