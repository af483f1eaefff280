import { sameBoard } from '../transcript/boards';
import type { GameReading } from './game';

/**
 * Groups games by their settings, and keeps one game for each first board. Two that start differently from the same
 * settings cannot have shared a seed, so the games of a group are independent.
 */
export function dealtApart(games: readonly GameReading[]): GameReading[][] {
  const groups = new Map<string, GameReading[]>();
  for (const game of games) {
    const settings = JSON.stringify(Object.entries(game.run.settings ?? {}).sort());
    const group = groups.get(settings) ?? [];
    if (!group.some(({ screens }) => sameBoard(screens[0], game.screens[0]))) group.push(game);
    groups.set(settings, group);
  }
  return [...groups.values()];
}
