import { Command } from 'commander';
import { addMarkingOptions, type MarkingOptions, runMarking } from '../../../autograder/marking-command';
import { inOwnFolder } from '../../../autograder/own-folder';
import { pickParts } from '../../../autograder/parts';
import { CHASER_PARTS } from '../checker/check';
import { checkProgram } from '../checker/check-program';

interface Options extends MarkingOptions {
  readonly parts?: string;
}

const HELP = `
{rows}, {cols}, {obstacles}, {targets} and {energy} in the command are filled in for each game:
  gridref check chaser -- ./chaser {rows} {cols} {obstacles} {targets} {energy}

Parts: ${[...CHASER_PARTS].map(([id, marks]) => `${id}=${marks}`).join(', ')}`;

export function checkChaserCommand(): Command {
  const command = new Command('chaser')
    .description('Play a console CHASER program, and mark what it prints against the rules.')
    .usage('[options] -- <command...>')
    .argument('<command...>', 'the program and its arguments')
    .option('--parts <id=marks,...>', 'the parts to mark, and their marks')
    .addHelpText('after', HELP);
  return addMarkingOptions(command).action(async (words: string[], options: Options) => {
    const marks = pickParts(CHASER_PARTS, options.parts);
    await runMarking(
      options,
      (context) => inOwnFolder({ ...context, command: words }, (program) => checkProgram(program, marks)),
      { args: words },
    );
  });
}
