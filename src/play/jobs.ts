import type { Hint } from '../engine/hint';
import { moveOf } from '../engine/keys';
import type { GameKind } from '../engine/position';
import { boardSvg } from '../render/board';
import { type ReplayOptions, replaySvg } from '../render/replay';
import { gameDefinition } from './registry';
import { deserializeGame, type SerializedGame } from './stored-game';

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
  return replaySvg(game, game.load(deal), Array.from(line, moveOf), options);
}

export function hint({ game, timeLimitMs }: { game: SerializedGame; timeLimitMs: number }): Hint {
  return gameDefinition(game.kind).hint(deserializeGame(game), timeLimitMs);
}
