import { grade } from './support';

const EASY = '#####\n#@$.#\n#####';
const LONGER = '######\n#@$ .#\n######';
const WON = '####\n#@*#\n####';

test('a whole collection gives a solve rate, with more levels than a course server would deal', async () => {
  const levels = [WON, ...Array.from({ length: 400 }, (_, index) => (index % 4 === 0 ? LONGER : EASY))];
  const { stdout, stderr } = await grade({
    client: "await play(...Array(400).fill('d'));",
    assignment: {
      tasks: [{ id: 'all', type: 'solve', points: 100, levels: 'set', practiceLevels: 'absent' }],
    },
    files: { 'set.xsb': levels.join('\n\n') },
    flags: ['--levels', 'set.xsb'],
  });
  expect(stderr).toBe('Task "all": levels that are already won are left out: 1.\n');
  expect(stdout).toMatch(/75 \/ 100\s+Solved 300 of 400 levels \(75%\)/);
  expect(stdout).toContain('Level 398: Not solved');
});
