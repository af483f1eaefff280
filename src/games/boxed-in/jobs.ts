import type { Report } from '../../engine/report';
import { pack, type PackedList, unpack } from '../../platform/slices';
import { checkAnswers } from './checker/check';
import { type GeneratedLevel, generateLevel } from './generator/generate';
import type { GeneratorSettings } from './generator/settings';
import type { Level, LevelCollection } from './levels/collection';
import { readCollection } from './levels/read';
import { type CollectionFormat, writeCollection } from './levels/write';
import type { Room } from './rules/room';
import type { Limits } from './solver/budget';
import type { Optimize, Solution } from './solver/solution';
import { solve } from './solver/solve';

/** A collection on its way between threads. */
type PackedCollection = Omit<LevelCollection, 'levels'> & { readonly levels: PackedList<Level> };

export async function importCollection({
  file,
  encoding,
}: {
  file: Uint8Array;
  encoding?: string;
}): Promise<PackedCollection & { encoding: string }> {
  const collection = readCollection(file, { encoding });
  return { ...collection, levels: await pack(collection.levels, ({ room }) => room.layout.length) };
}

export async function exportCollection({
  format,
  levels,
  ...about
}: Omit<PackedCollection, 'rejected'> & { format: CollectionFormat }): Promise<string> {
  return writeCollection({ ...about, levels: await unpack(levels) }, format);
}

export function solveRoom({ room, ...options }: Limits & { room: Room; optimize: Optimize }): Solution {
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
