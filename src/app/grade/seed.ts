import { scryptSync } from 'node:crypto';
import type { MarkingContext } from '../../autograder/reports/result';
import type { PreparedAssignment } from '../../course/assignments/schema';
import { readUserFile } from '../../platform/cli/files';
import { printError } from '../../platform/cli/terminal';
import { invalid } from '../../platform/errors';
import { newId } from '../../platform/ids';
import { decodeText } from '../../platform/text/decode';

export interface SeedOptions {
  readonly seed?: string;
  readonly seedFile?: string;
}

/** The seed that staff gave, if any, without the space round it. */
export async function givenSeed({ seed, seedFile }: SeedOptions): Promise<string | undefined> {
  // Every user can read a command line, and the title takes its place.
  if (seed !== undefined) process.title = 'gridref grade';
  const text = seedFile === undefined ? seed : decodeText(await readUserFile(seedFile));
  if (text?.trim() === '') throw invalid(seedFile === undefined ? '--seed' : '--seed-file', 'is empty');
  return text?.trim();
}

/** The one seed of a whole class. Staff are told it, for a regrade or an appeal. */
export async function classSeed(given: string | undefined, { keep }: MarkingContext): Promise<string> {
  const seed = given ?? (await keep?.('seed', newId)) ?? newId();
  printError(`Everyone gets the deals of the seed ${seed}`);
  printError('Keep it from students, and give it as --seed to mark a submission again on the same deals.');
  return seed;
}

/** A client sees its deals, and could try guesses at the seed against them. scrypt makes each guess slow. */
export function dealsKeyOf({ id }: PreparedAssignment, seed: string): string {
  return scryptSync(seed.normalize(), `gridref deals ${id}`, 32).toString('hex');
}
