import { spawnSync } from 'node:child_process';
import { readFileSync } from 'node:fs';
import { realpath } from 'node:fs/promises';
import { setImmediate } from 'node:timers/promises';
import { pathToFileURL } from 'node:url';
import { readUserFile } from '../../platform/cli/files';
import { ErrorCode, invalid, Refusal } from '../../platform/errors';
import { digest } from '../../platform/ids';
import { withImports } from '../../platform/module-files';
import { type AddedGame, defineGame } from '.';
import { isPlainObject } from './answers';
import { readMembers } from './members';
import { isRouteName } from './routes';
import { describeError, Rules } from './rules';
import { tryOut } from './try-out';

/** What a worker thread needs in order to load the same rules as the main one. */
export interface ModuleFile {
  readonly kind: string;
  readonly path: string;
  readonly digest: string;
}

/** Loads a module and tries it out, or refuses it with the cause. */
export async function loadModule(
  file: string,
  takenKinds: readonly string[],
): Promise<{ game: AddedGame; source: ModuleFile }> {
  const sources = await digestOf(file);
  const path = await realpath(file);
  const rejections: unknown[] = [];
  const noteRejection = (reason: unknown): number => rejections.push(reason);
  process.on('unhandledRejection', noteRejection);
  try {
    const game = checkModule(await importModule(path), path, takenKinds, sources);
    await setImmediate();
    if (rejections.length > 0) {
      const cause = describeError(rejections[0], path);
      throw new Refusal(ErrorCode.InvalidInput, `A promise that it left behind was rejected: ${cause}`);
    }
    return { game, source: { kind: game.kind, path, digest: sources } };
  } catch (error) {
    if (!(error instanceof Refusal)) throw error;
    throw new Refusal(ErrorCode.InvalidInput, `The game module ${file} cannot be used.\n${error.message}`);
  } finally {
    process.off('unhandledRejection', noteRejection);
  }
}

export function checkModule(
  exported: unknown,
  path: string,
  takenKinds: readonly string[],
  sources?: string,
): AddedGame {
  const rules = new Rules(readMembers(exported), path, sources);
  const { kind } = rules.module;
  if (takenKinds.includes(kind)) throw invalid('kind', `"${kind}" is already the kind of another game`);
  if (isRouteName(kind) || kind === 'help') throw invalid('kind', `"${kind}" is reserved; choose another`);
  tryOut(rules);
  return defineGame(rules);
}

/** Threads start at any time, and must never judge a game by other rules than it was played by. */
export async function reloadModule({ path, digest: expected }: ModuleFile): Promise<AddedGame> {
  if ((await digestOf(path)) !== expected) throw new Error(`${path} has changed.`);
  return defineGame(new Rules(readMembers(await importModule(path)), path, expected));
}

/** Changes with the module, and with any file that it imports or requires. */
async function digestOf(file: string): Promise<string> {
  const text = String(await readUserFile(file));
  const [, ...imported] = withImports(file);
  return digest(JSON.stringify([text, ...imported.map((one) => readFileSync(one, 'utf8'))]));
}

async function importModule(path: string): Promise<unknown> {
  let exported: unknown;
  try {
    exported = await import(pathToFileURL(path).href);
  } catch (error) {
    const advice = /\.[cm]?js$/.test(path)
      ? ''
      : '\nGive a JavaScript file whose name ends in .js, .cjs or .mjs.';
    throw new Refusal(ErrorCode.InvalidInput, describeError(withPlace(error, path), path) + advice);
  }
  // An ES module that was compiled to CommonJS has its game two defaults deep.
  while (isPlainObject(exported) && 'default' in exported && exported.default !== exported) {
    exported = exported.default;
  }
  if (isPlainObject(exported) && Object.keys(exported).length === 0) {
    throw new Refusal(ErrorCode.InvalidInput, 'It exports nothing. Use module.exports = or export default.');
  }
  return isPlainObject(exported) ? { ...exported } : exported;
}

/** Node tells the line of an ES module's syntax error only when it is asked to check the file. */
function withPlace(error: unknown, path: string): unknown {
  if (!(error instanceof SyntaxError)) return error;
  const { stderr } = spawnSync(process.execPath, ['--check', path], { encoding: 'utf8' });
  return { message: `Syntax error: ${error.message}`, stack: `${error.stack ?? ''}\n${stderr}` };
}
