import type { MarkingContext } from '../../autograder/reports/result';
import { prepareForGrading } from './prepare';
import type { ServerSetup } from './private-server';
import { classSeed, givenSeed, seeded, type SeedOptions } from './seed';

export type GradingSetup = ServerSetup;
export interface SetupOptions extends SeedOptions {
  readonly levels?: readonly string[];
  readonly encoding?: string;
  readonly each?: string;
  readonly replays?: string;
}

export async function openSetup(
  file: string,
  options: SetupOptions,
): Promise<(context: MarkingContext) => Promise<GradingSetup>> {
  const levels = { files: options.levels ?? [], encoding: options.encoding };
  const given = await givenSeed(options);
  const prepared = options.each === undefined ? undefined : await prepareForGrading(file, levels);
  let shared: Promise<GradingSetup> | undefined;
  return async (context) =>
    prepared
      ? (shared ??= classSeed(given, context).then((seed) => seeded(prepared, seed)))
      : seeded(await prepareForGrading(file, levels, context.timeLimitMs), given);
}
