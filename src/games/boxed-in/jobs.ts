import type { Report } from '../../engine/report';
import { checkAnswers } from './checker/check';
import { type GeneratedLevel, generateLevel } from './generator/generate';
import type { GeneratorSettings } from './generator/settings';
import { writeCollection } from './levels/write';
import type { Room } from './rules/room';
import type { Optimize, Solution } from './solver/solution';
import { solve } from './solver/solve';

export { readCollection } from './levels/read';

export function exportCollection(input: Parameters<typeof writeCollection>): string {
  return writeCollection(...input);
}

export function solveRoom({
  room,
  ...options
}: {
  room: Room;
  optimize: Optimize;
  timeLimitMs: number;
}): Solution {
  return solve(room, options);
}

export function generateRoom({
  settings,
  seed,
}: {
  settings: GeneratorSettings;
  seed: number;
}): GeneratedLevel {
  return generateLevel(settings, { seed });
}

export function markAnswers(input: Parameters<typeof checkAnswers>): Report {
  return checkAnswers(...input);
}
