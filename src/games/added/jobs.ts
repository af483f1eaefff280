import { requirePace } from '../../platform/workers/watchdog';
import { addedGame } from './loaded';
import { readSeating } from './opponent';
import { AddedPosition } from './position';
import type { Settings } from './settings';

/** Deals a practice game. `request` holds its settings and, in a game for two, its seating. */
export function deal({ kind, seed, request }: { kind: string; seed: number; request: Settings }): string {
  const { rules } = addedGame(kind);
  // An opponent may open the game with many moves.
  requirePace(1);
  const seating = readSeating(rules, request);
  const settings = Object.entries(request).filter(([name]) => !(seating && Object.hasOwn(seating, name)));
  return AddedPosition.deal(
    rules,
    rules.readSettings(Object.fromEntries(settings)),
    { seed },
    seating,
  ).saveDeal();
}
