import { folderWith } from '../../support/archives';
import { gridref } from '../../support/cli';
import { blocksOf, commandsOf } from '../../support/manual';

test("the assignments page's example is accepted with no warning", async () => {
  const cwd = folderWith({ 'lab4.yaml': blocksOf('assignments.md', 'Assignments', 'yaml')[0] });
  const { stdout, stderr } = await gridref(commandsOf('assignments.md', 'Assignments')[0], { cwd });
  expect(stdout).toContain('Would add "lab4"');
  expect(stdout + stderr).not.toContain('Warning');
});

test.each([
  ['Importing', 'imported 1 level as "week1"'],
  ['Converting', '"title": "First push"'],
  ['The solver', 'Solved 1 of 1'],
  ['The generator', 'Wrote 5 of 5 levels'],
])("the levels page's commands work: %s", async (heading, expected) => {
  const cwd = folderWith({ 'week1.sok': blocksOf('levels.md', 'Importing', 'text')[0] });
  let output = '';
  for (const args of commandsOf('levels.md', heading)) {
    const result = await gridref(args, { cwd });
    expect(result).toMatchObject({ status: 0 });
    output += result.stdout + result.stderr;
  }
  expect(output).toContain(expected);
});
