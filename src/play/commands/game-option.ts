import { readdirSync } from 'node:fs';
import type { Command } from 'commander';
import { invalid } from '../../platform/errors';
import { packagePath } from '../../platform/paths';

const FLAG = '--game';
/** Stands for every game in the package's examples/games. */
const EXAMPLES = 'examples';

/** Shows the flag in a command's help. `takeGameFiles` reads it. */
export function addGameOption(command: Command): Command {
  return command.option(
    `${FLAG} <file>`,
    `a game module to load, or "${EXAMPLES}" for the example games; may be repeated (default: $GRIDREF_GAMES)`,
  );
}

/**
 * Takes the game modules out of a command line, wherever they stand before `--`.
 * They are needed before it can be parsed, as each adds a command to `gridref play`.
 */
export function takeGameFiles(commandLine: readonly string[]): { files: string[]; args: string[] } {
  const rest = [...commandLine];
  const files: string[] = [];
  const args: string[] = [];
  for (let arg = rest.shift(); arg !== undefined; arg = rest.shift()) {
    if (arg === '--') args.push(arg, ...rest.splice(0));
    else if (arg === FLAG) files.push(rest.shift() ?? '');
    else if (arg.startsWith(`${FLAG}=`)) files.push(arg.slice(FLAG.length + 1));
    else args.push(arg);
  }
  if (files.some((file) => file === '' || file.startsWith('--'))) {
    throw invalid(FLAG, "needs a module's file");
  }
  const listed = (process.env.GRIDREF_GAMES ?? '').split(',').map((file) => file.trim());
  const named = files.length > 0 ? files : listed.filter(Boolean);
  return { files: named.flatMap((file) => (file === EXAMPLES ? exampleGameFiles() : file)), args };
}

export function exampleGameFiles(): string[] {
  const names = readdirSync(packagePath('examples/games')).filter((name) => name.endsWith('.js'));
  return names.sort().map((name) => packagePath('examples/games', name));
}
