import { Command } from 'commander';
import { addMarkingOptions, type MarkingOptions, runMarking } from '../../../autograder/marking-command';
import { pickParts } from '../../../autograder/parts';
import type { Marker } from '../../../autograder/reports/result';
import { checkSourceOption, placeOf } from '../../../autograder/source-option';
import { printError } from '../../../platform/cli/terminal';
import { addGameOption } from '../../../play/commands/game-option';
import type { Rules } from '../rules';
import { checksOf } from './cases';
import { type CheckPart, type RunSettings, tryParts } from './judge';
import { markOutcomes } from './mark';
import { prepareParts, warningsAbout } from './prepare';
import { headersBeside, staffFiles } from './staff-files';

interface Options extends MarkingOptions {
  readonly parts?: string;
  readonly source: string;
}

export function checkAddedCommand(rules: Rules): Command {
  const { kind, title, checks = {} } = rules.module;
  const usual = new Map(Object.entries(checks).map(([id, { points }]) => [id, points]));
  const listed = [...usual].map(([id, points]) => `${id}=${points}`).join(', ');
  const command = new Command(kind)
    .description(`Mark a student's own ${title} by the checks in its module.`)
    .option('--source <path>', 'a file, folder or archive; with --each, its path in each hand-in', '.')
    .option('--parts <id=marks,...>', 'the parts to mark, and their marks')
    .addHelpText('after', `\nParts: ${listed || 'none'}`);
  return addMarkingOptions(addGameOption(command)).action(async (options: Options) => {
    checksOf(rules);
    const { source, each } = options;
    const marks = pickParts(usual, options.parts);
    checkSourceOption(source, each);

    let parts: readonly CheckPart[] = [];
    const prepare = async (settings: RunSettings): Promise<void> => {
      parts = await prepareParts(rules, [...marks.keys()], settings);
      for (const warning of parts.flatMap((part) => warningsAbout(rules, part))) {
        printError(`Warning: ${warning}`);
      }
    };
    const mark: Marker = async (context) =>
      markOutcomes(rules, marks, await tryParts(rules, parts, placeOf(source, context), context));
    const files = staffFiles(rules);
    await runMarking(options, mark, {
      args: [source],
      findsSources: true,
      staffFiles: files,
      dependsOn: [kind, ...files, ...headersBeside(files)],
      prepare,
    });
  });
}
