import { requirePace } from '../../platform/workers/watchdog';
import { addedGame } from './loaded';
import { AddedPosition } from './position';
import type { Settings } from './settings';

/** Deals a practice game. `request` holds its settings and, in a game for two, its seating. */
export function deal({ kind, seed, request }: { kind: string; seed: number; request: Settings }): string {
  const { rules } = addedGame(kind);
  // An opponent may open the game with many moves.
  requirePace(1);
  return AddedPosition.dealRequest(rules, request, { seed }).saveDeal();
}
