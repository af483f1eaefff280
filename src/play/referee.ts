import type { Position } from '../engine/position';
import type { Checkpoint } from '../engine/timeline';
import { inSlices } from '../platform/slices';
import type { Workers } from '../platform/workers/workers';
import { applyCommand, type CommandResult, type Plan } from './game-command';
import type { GameRecord } from './records';
import { PLAY_JOBS, StoredGame } from './stored-game';

/**
 * Runs a game's rules for a request. Built-in rules run here, a slice at a time. A module's run in another process,
 * a whole request at a time, and come back with a snapshot.
 */
export class Referee {
  constructor(private readonly workers: Workers) {}

  /** A stored game, ready to show. */
  async open(record: GameRecord): Promise<StoredGame> {
    const game = StoredGame.fromRecord(record);
    return (game.definition.snapshots?.isCurrent(game.position) ?? true) ? game : this.withSnapshot(record);
  }

  /** As `open`, for a list. Any snapshot will do there, so that a module's fault cannot hold the list up. */
  async openForList(record: GameRecord): Promise<StoredGame> {
    const game = StoredGame.fromRecord(record);
    return (game.definition.snapshots?.has(game.position) ?? true) ? game : this.withSnapshot(record);
  }

  async apply(game: StoredGame, plan: Plan, checkpoints: Checkpoint[], at: number): Promise<CommandResult> {
    if (!game.definition.snapshots) return inSlices(applyCommand(game, plan, game.timeline(checkpoints), at));
    const { origin, start } = game;
    const input = { record: game.toRecord(), plan, checkpoints, at };
    const { head, saved, outcomes, added } = await this.workers.modules.play.run(PLAY_JOBS, 'apply', input);
    return {
      game: new StoredGame(origin, head, start, start.restore(saved)),
      outcomes,
      change: { record: { origin, head, saved }, action: plan.action, input: plan.input, checkpoints: added },
    };
  }

  /** The position after `step` logged moves. */
  async seek(game: StoredGame, step: number, checkpoints: Checkpoint[]): Promise<Position> {
    if (game.definition.snapshots) {
      const input = { record: game.toRecord(), step, checkpoints };
      return game.start.restore(await this.workers.modules.play.run(PLAY_JOBS, 'seek', input));
    }
    const timeline = game.timeline(checkpoints);
    await inSlices(timeline.seeking(step));
    return timeline.position;
  }

  private async withSnapshot(record: GameRecord): Promise<StoredGame> {
    const saved = await this.workers.modules.play.run(PLAY_JOBS, 'snapshot', record);
    return StoredGame.fromRecord({ ...record, saved });
  }
}
