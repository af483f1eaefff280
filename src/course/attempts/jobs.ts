import type { PlayedGame } from '../../engine/game-definition';
import type { Deal, GameResult, Task } from '../../engine/task-definition';
import { taskDefinition } from '../../play/registry';
import { deserializeGame, type SerializedGame } from '../../play/stored-game';
import { seedsFrom } from './deal-pool';
import { resultsOf } from './marks';
import type { AttemptGameRecord, AttemptOutcome } from './records';

const MAX_SHOWN_CELLS = 2_500;

export function deal({ task, key }: { task: Task; key?: string }): Deal[] {
  return taskDefinition(task).deal(task, seedsFrom(key));
}

interface PlayedAttempt {
  readonly tasks: readonly Task[];
  readonly games: readonly AttemptGameRecord[];
  /** In the order of `games`. */
  readonly played: readonly SerializedGame[];
}

export function score({ tasks, games, played }: PlayedAttempt): AttemptOutcome {
  const endings = tasks.flatMap((task) =>
    played
      .filter((_, index) => games[index].task === task.id)
      .map((game) => judge(task, deserializeGame(game))),
  );
  return {
    endings,
    results: tasks.map((task) => taskDefinition(task).result(resultsOf(task, games, endings))),
  };
}

function judge(task: Task, game: PlayedGame): GameResult {
  const { position, turn } = game;
  const board = position.rows * position.cols <= MAX_SHOWN_CELLS ? position.text(false) : undefined;
  return taskDefinition(task).judge(game, { status: position.status, turn, board });
}
