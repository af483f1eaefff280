import { openRng, type RandomSeed } from '../../../engine/random';
import { invalid, type Refusal } from '../../../platform/errors';
import { requireInteger } from '../../../platform/limits';
import type { Room } from '../rules/room';
import { HillClimber } from './hill-climber';
import { parOf, type Puzzle } from './puzzle';
import { checkGeneratorSettings, type GeneratorSettings } from './settings';
import { lurdOf, roomOf } from './to-level';

export { checkGeneratorSettings, type GeneratorSettings } from './settings';

/** Rises with any change that makes some seed give another level. */
export const GENERATOR_VERSION = 1;

export interface GeneratedLevel {
  readonly room: Room;
  /** The fewest moves that win, proven. */
  readonly par: number;
  /** A solution of `par` moves, in `lurd`. */
  readonly solution: string;
}

/** The same settings and seed give the same level on any machine. */
export function generateLevel(settings: GeneratorSettings, randomSeed: RandomSeed): GeneratedLevel {
  checkGeneratorSettings(settings);
  if ('seed' in randomSeed) requireInteger('seed', randomSeed.seed, 0, Number.MAX_SAFE_INTEGER);
  const minMoves = Math.max(1, settings.minMoves);
  const best = new HillClimber({ ...settings, minMoves }, openRng(randomSeed)).run();
  if (!best || parOf(best) < minMoves) throw noLevel(settings, best);
  return { room: roomOf(best, settings), par: parOf(best), solution: lurdOf(best) };
}

function noLevel({ rows, cols, boxes, minMoves }: GeneratorSettings, best: Puzzle | undefined): Refusal {
  if (!best || parOf(best) === 0) {
    return invalid(
      'boxes',
      `no ${rows} × ${cols} room for ${boxes} boxes turned up; lower boxes, or raise rows and cols`,
    );
  }
  const found = `no level of ${minMoves} moves or more turned up, and the longest took ${parOf(best)}`;
  return invalid('minMoves', `${found}; lower minMoves, or try a larger room with 3 or 4 boxes`);
}
