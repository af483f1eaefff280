// The games and task types of this process. games/ fills it in, so that the folders below need not import any game.
import type { GameDefinition } from '../engine/game-definition';
import type { GameKind } from '../engine/position';
import type { Task, TaskDefinition } from '../engine/task-definition';
import { ErrorCode, Refusal } from '../platform/errors';

const games = new Map<GameKind, GameDefinition>();
const tasks = new Map<string, TaskDefinition>();
const lostModules = new Set<GameKind>();

export function registerGame(game: GameDefinition): void {
  games.set(game.kind, game);
  game.tasks.forEach(registerTask);
}

export function registerTask(task: TaskDefinition): void {
  tasks.set(task.type, task);
}

/** For a game that the server has, but whose module a worker thread could not load again. */
export function registerLostModule(kind: GameKind): void {
  lostModules.add(kind);
}

export function listGames(): GameDefinition[] {
  return [...games.values()];
}

export function listTasks(): TaskDefinition[] {
  return [...tasks.values()];
}

export function notLoaded(kind: GameKind): Refusal {
  const detail = lostModules.has(kind)
    ? `The module of the game "${kind}" has changed or gone since the server started. Ask staff to restart it.`
    : `The game "${kind}" is not loaded. Ask staff to start the server, or the command, with --game and its file.`;
  return new Refusal(ErrorCode.RulesUnavailable, detail);
}

/** The rules of a kind, and with `rulesVersion` only those that a stored game was dealt under. */
export function gameDefinition(kind: GameKind, rulesVersion?: number): GameDefinition {
  const game = games.get(kind);
  if (!game) throw notLoaded(kind);
  if (rulesVersion !== undefined && rulesVersion !== game.rulesVersion) {
    const versions = `version ${rulesVersion} of the rules of ${game.title}, but version ${game.rulesVersion} is loaded`;
    throw new Refusal(
      ErrorCode.RulesUnavailable,
      `This game was dealt under ${versions}. Start a new game, or ask staff to load that version.`,
    );
  }
  return game;
}

export function findTaskDefinition(type: string): TaskDefinition | undefined {
  return tasks.get(type);
}

export function taskDefinition({ type }: Pick<Task, 'type'>): TaskDefinition {
  const definition = tasks.get(type);
  if (definition) return definition;
  throw new Refusal(
    ErrorCode.RulesUnavailable,
    `This release has no task of type "${type}". Upgrade gridref.`,
  );
}
