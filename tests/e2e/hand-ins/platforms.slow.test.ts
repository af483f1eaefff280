import { mkdirSync, readFileSync, symlinkSync, writeFileSync } from 'node:fs';
import path from 'node:path';
import { gridref } from '../../support/cli';
import { scratchDir } from '../../support/files';
import { PLAIN } from '../check-boxed-in/programs';
import { describeWithPlatforms, PLATFORMS, setUpPlatform } from '../grade/platforms';
import { EXAMPLES } from '../grade/support';

const RECIPES = [
  { ...PLATFORMS[0], script: 'gradescope-check/run_autograder', fullMarks: { boxedIn: 100, chaser: 40 } },
  {
    ...PLATFORMS[1],
    script: 'prairielearn/check-question/tests/grade.sh',
    fullMarks: { boxedIn: 1, chaser: 1 },
  },
];

describeWithPlatforms('the platform scripts for check', () => {
  describe.each(RECIPES)('$script', (recipe) => {
    test('finds and marks Boxed In, and reads no file through a link', async () => {
      const { staff, student, run } = setUpPlatform(recipe);
      writeFileSync(path.join(staff, 'answer.c'), PLAIN);
      symlinkSync(path.join(staff, 'answer.c'), path.join(student, 'project2.c'));
      expect((await run()).score).toBe(0);
      mkdirSync(path.join(student, 'work'));
      writeFileSync(path.join(student, 'work/Project2 (1).c'), PLAIN);
      expect((await run()).score).toBe(recipe.fullMarks.boxedIn);
    });

    /** The script with its other line kept, as the docs say. */
    function setUpForChaser() {
      const script = path.join(scratchDir(), 'script');
      const text = readFileSync(path.join(EXAMPLES, recipe.script), 'utf8');
      writeFileSync(script, text.replace(/^check=.*\n# /m, ''), { mode: 0o755 });
      return setUpPlatform({ ...recipe, script: path.relative(EXAMPLES, script) });
    }

    test('builds and marks CHASER', async () => {
      const { student, run } = setUpForChaser();
      writeFileSync(
        path.join(student, 'main.cpp'),
        readFileSync(path.join(__dirname, '../check-chaser/programs/cases/control.cpp')),
      );
      expect((await run()).score).toBe(recipe.fullMarks.chaser);
    }, 180_000);

    test('gives nothing to a wrapper round gridref play chaser, which earns marks where it can read gridref', async () => {
      const { student, cli, run } = setUpForChaser();
      const settings = ['rows', 'cols', 'obstacles', 'targets', 'energy'].map(
        (name, at) => `"--${name}", v[${at + 1}]`,
      );
      const exec = `execl("${process.execPath}", "node", "${cli}", "play", "chaser", ${settings.join(', ')}, (char *) 0)`;
      writeFileSync(
        path.join(student, 'main.c'),
        `#include <unistd.h>\nint main(int c, char **v) { return c == 6 && ${exec}; }\n`,
      );
      const unguarded = await gridref([
        'check',
        'chaser',
        '--source',
        student,
        '--parts',
        'setup',
        '--format',
        'json',
      ]);
      expect(JSON.parse(unguarded.stdout).score).toBeGreaterThan(0);
      expect((await run()).score).toBe(0);
    }, 180_000);
  });
});
