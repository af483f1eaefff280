import type { GameDefinition } from '../engine/game-definition';
import type { GameKind, Position } from '../engine/position';
import type { Task, TaskDefinition } from '../engine/task-definition';
import { ErrorCode, Refusal } from '../platform/errors';
import type { Spec } from '../platform/http/spec';
import type { AddedGame } from './added';
import type { ModuleFile } from './added/load';
import { describeGames } from './added/routes';
import { playTask } from './added/task';
import { boxedIn } from './boxed-in';
import { chaser } from './chaser';

export type { ModuleFile };
export { ADDED_GAME_PATH } from './added/routes';

/** The list of games. Outside a game's folder, only this file and commands.ts name one. */
const BUILT_IN: readonly GameDefinition[] = [boxedIn, chaser];

// Added games belong to the whole process, and are loaded before anything else runs.
const added = new Map<GameKind, AddedGame>();
const moduleFiles: ModuleFile[] = [];

export const TASK_DEFINITIONS: readonly TaskDefinition[] = [
  ...BUILT_IN.flatMap(({ tasks }) => tasks),
  playTask({ listGames, findAddedGame, addedGame }),
];

export function listGames(): readonly GameDefinition[] {
  return [...BUILT_IN, ...added.values()];
}

/** The OpenAPI file with this process's games. `present` gives the answer that a new game would get. */
export function withAddedGames(spec: Spec, present: (start: Position) => object): Spec {
  return describeGames(spec, [...added.values()], present);
}

/** What to give `reloadGames` in each worker thread. */
export function listModuleFiles(): readonly ModuleFile[] {
  return moduleFiles;
}

/** Adds the game of each module, or refuses the first faulty one with the cause. */
export async function loadGames(files: readonly string[]): Promise<AddedGame[]> {
  const { loadModule } = await import('./added/load.js');
  for (const file of files) {
    const { game, source } = await loadModule(
      file,
      listGames().map(({ kind }) => kind),
    );
    added.set(game.kind, game);
    moduleFiles.push(source);
  }
  return [...added.values()];
}

/** For a worker thread. A module that has since changed or gone is left out, and the other games still work. */
export async function reloadGames(sources: readonly ModuleFile[]): Promise<void> {
  const { reloadModule } = await import('./added/load.js');
  for (const source of sources) {
    const game = await reloadModule(source).catch(() => undefined);
    if (game) added.set(game.kind, game);
    moduleFiles.push(source);
  }
}

export function findAddedGame(kind: GameKind): AddedGame | undefined {
  return added.get(kind);
}

export function addedGame(kind: GameKind): AddedGame {
  const game = added.get(kind);
  if (game) return game;
  const detail = moduleFiles.some((source) => source.kind === kind)
    ? `The module of the game "${kind}" has changed or gone since the server started. Ask staff to restart it.`
    : `The game "${kind}" is not loaded. Ask staff to start the server, or the command, with --game and its file.`;
  throw new Refusal(ErrorCode.RulesUnavailable, detail);
}

/** The rules of a kind, and with `rulesVersion` only those that a stored game was dealt under. */
export function gameDefinition(kind: GameKind, rulesVersion?: number): GameDefinition {
  const game = BUILT_IN.find((each) => each.kind === kind) ?? addedGame(kind);
  if (rulesVersion !== undefined && rulesVersion !== game.rulesVersion) {
    const versions = `version ${rulesVersion} of the rules of ${game.title}, but version ${game.rulesVersion} is loaded`;
    throw new Refusal(
      ErrorCode.RulesUnavailable,
      `This game was dealt under ${versions}. Start a new game, or ask staff to load that version.`,
    );
  }
  return game;
}

export function taskDefinition({ type }: Pick<Task, 'type'>): TaskDefinition {
  const definition = TASK_DEFINITIONS.find((each) => each.type === type);
  if (definition) return definition;
  throw new Refusal(
    ErrorCode.RulesUnavailable,
    `This release has no task of type "${type}". Upgrade gridref.`,
  );
}
