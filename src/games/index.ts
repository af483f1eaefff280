import type { GameDefinition } from '../engine/game-definition';
import type { GameKind } from '../engine/position';
import type { Task, TaskDefinition } from '../engine/task-definition';
import { ErrorCode, Refusal } from '../platform/errors';
import { boxedIn } from './boxed-in';
import { chaser } from './chaser';

/** The list of games. No other file outside a game's folder names one. */
const GAMES: readonly GameDefinition[] = [boxedIn, chaser];

export const TASK_DEFINITIONS: readonly TaskDefinition[] = GAMES.flatMap(({ tasks }) => tasks);

export function listGames(): readonly GameDefinition[] {
  return GAMES;
}

/** The rules of a kind, and with `rulesVersion` only those that a stored game was dealt under. */
export function gameDefinition(kind: GameKind, rulesVersion?: number): GameDefinition {
  const game = GAMES.find((each) => each.kind === kind);
  if (!game) {
    const advice = 'Ask staff to start the server, or the command, with --game and its file.';
    throw new Refusal(ErrorCode.RulesUnavailable, `The game "${kind}" is not loaded. ${advice}`);
  }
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
