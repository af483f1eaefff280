import { mkdirSync, symlinkSync, writeFileSync } from 'node:fs';
import path from 'node:path';
import { PLAIN } from '../check-boxed-in/programs';
import { describeWithPlatforms, PLATFORMS, setUpPlatform } from '../grade/platforms';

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
  });
});
