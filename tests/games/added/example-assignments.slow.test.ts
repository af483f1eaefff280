import { readdirSync, readFileSync } from 'node:fs';
import path from 'node:path';
import { exampleGameFiles } from '../../../src/play/commands/game-option';
import { useGames } from '../../support/added-games';
import { useCourse } from '../../support/course';
import { scratchSqlite } from '../../support/databases';
import { ROOT } from '../../support/files';

const FOLDER = path.join(ROOT, 'examples/games');

useGames(...exampleGameFiles());
const course = useCourse(scratchSqlite);

test.each(readdirSync(FOLDER).filter((name) => name.endsWith('.yaml')))(
  'the example assignment %s is accepted, and random play earns under a fifth of it',
  async (name) => {
    const file = readFileSync(path.join(FOLDER, name), 'utf8');
    const { body } = await course.staff.post('/v1/assignments', file).type('application/yaml').expect(201);
    expect(body.warnings).toEqual([]);
    expect(body.tasks[0].baseline.high).toBeLessThan(body.tasks[0].points / 5);
  },
);
