import type { Hint } from '../engine/hint';
import { movesOf } from '../engine/line';
import type { GameKind, Outcome, Position } from '../engine/position';
import { type Checkpoint, withoutPauses } from '../engine/timeline';
import { requirePace } from '../platform/workers/watchdog';
import { boardSvg } from '../render/board';
import { type ReplayOptions, replaySvg } from '../render/replay';
import { applyCommand, type Plan } from './game-command';
import type { GameHead, GameRecord } from './records';
import { gameDefinition } from './registry';
import { deserializeGame, type SerializedGame, StoredGame } from './stored-game';

/** One position as plain data. */
interface SerializedPosition {
  readonly kind: GameKind;
  readonly deal: string;
}

export function svg({ kind, deal, title }: SerializedPosition & { title: string }): string {
  const game = gameDefinition(kind);
  return boardSvg(game.tiles, game.scene(game.load(deal)), title);
}

export async function png({ kind, deal }: SerializedPosition): Promise<Uint8Array> {
  // The rasteriser is large, and most threads never need it.
  const { boardPng } = await import('../render/png.js');
  const game = gameDefinition(kind);
  return boardPng(game.tiles, game.scene(game.load(deal)));
}

export function replay({
  kind,
  deal,
  line,
  ...options
}: SerializedPosition & ReplayOptions & { line: string }): string {
  const game = gameDefinition(kind);
  return replaySvg(game, game.load(deal), movesOf(line), options);
}

export function hint({ game, timeLimitMs }: { game: SerializedGame; timeLimitMs: number }): Hint {
  return gameDefinition(game.kind).hint(deserializeGame(game), timeLimitMs);
}

/** A stored game, and the checkpoints that a job visits. */
interface Visit {
  readonly record: GameRecord;
  readonly checkpoints: readonly Checkpoint[];
}

/** More than a call of an ordinary module takes, so that its longest batch of moves is not too slow. */
const MICROSECONDS_PER_CALL = { least: 60, perTurnCost: 6 };

function openPaced(record: GameRecord): StoredGame {
  const game = StoredGame.fromRecord(record);
  requirePace(MICROSECONDS_PER_CALL.least + MICROSECONDS_PER_CALL.perTurnCost * game.start.turnCost);
  return game;
}

function saveWithSnapshot(position: Position): string {
  return (gameDefinition(position.kind).snapshots?.take(position) ?? position).save();
}

export function snapshot(record: GameRecord): string {
  return saveWithSnapshot(openPaced(record).position);
}

export function seek({ record, checkpoints, step }: Visit & { step: number }): string {
  const timeline = openPaced(record).timeline(checkpoints);
  timeline.seek(step);
  return saveWithSnapshot(timeline.position);
}

export function apply({ record, checkpoints, plan, at }: Visit & { plan: Plan; at: number }): {
  head: GameHead;
  saved: string;
  outcomes: Outcome[];
  added: readonly Checkpoint[];
} {
  const before = openPaced(record);
  const { game, outcomes, change } = withoutPauses(
    applyCommand(before, plan, before.timeline(checkpoints), at),
  );
  return { head: game.head, saved: saveWithSnapshot(game.position), outcomes, added: change.checkpoints };
}
