import { Command } from 'commander';
import { writeResult } from '../../../platform/cli/files';
import { cTests } from '../checker/export/tester';
import { questionBank } from '../checker/export/coderunner';
import { seedOption } from './seed-option';

export function exportCommands(): Command[] {
  return [
    formCommand('c-tests', 'Write one C file with which students test their Boxed In functions.', cTests),
    formCommand(
      'coderunner',
      'Write a CodeRunner question for each Boxed In function, as Moodle XML.',
      questionBank,
    ),
  ];
}

function formCommand(name: string, description: string, write: (seed: number) => string): Command {
  return new Command(name)
    .description(description)
    .addOption(seedOption())
    .option('--out <file>', 'write to this file instead of standard output')
    .action(({ seed, out }: { seed: number; out?: string }) => writeResult(write(seed), out));
}
