import { copyFileSync, mkdirSync, readFileSync, writeFileSync } from 'node:fs';
import path from 'node:path';
import { describeWithPlatforms, PLATFORMS, setUpPlatform } from './platforms';
import { EXAMPLES } from './support';

describeWithPlatforms('the platform script', () => {
  test.each(PLATFORMS)('$script marks a submission as nobody', async (platform) => {
    const { root, staff, student, run } = setUpPlatform(platform);
    copyFileSync(path.join(EXAMPLES, 'assignment.yaml'), path.join(staff, 'assignment.yaml'));
    const report = `print("access:", os.access("${staff}/assignment.yaml", os.R_OK), os.access("${root}/results", os.W_OK), os.access(".", os.W_OK))\n`;
    const starter = readFileSync(path.join(EXAMPLES, 'python/client.py'), 'utf8');
    writeFileSync(path.join(student, 'client.py'), starter + report);

    const results = await run();
    expect(results.score).toBeGreaterThan(0);
    expect(results.tests.map((test) => test[platform.maxField])).toEqual([10, 20, 20]);
    expect(results.output).toContain('access: False False True');
  });

  test.each(PLATFORMS)(
    '$script loads the games folder, and scores nothing that is not marked',
    async (platform) => {
      const { staff, student, run } = setUpPlatform(platform);
      writeFileSync(
        path.join(staff, 'assignment.yaml'),
        'id: lab\ntasks: [{ id: a, type: play, game: ice, points: 5 }]',
      );
      writeFileSync(path.join(student, 'client.py'), '');
      const withoutGame = await run(platform.notMarked.status);
      expect(withoutGame).toMatchObject(platform.notMarked.results);
      expect(withoutGame).not.toHaveProperty('score');

      mkdirSync(path.join(staff, 'games'));
      copyFileSync(path.join(EXAMPLES, 'games/ice.js'), path.join(staff, 'games/ice.js'));
      expect((await run()).tests.map((test) => test[platform.maxField])).toEqual([5]);
    },
  );
});
