import { randomInt } from 'node:crypto';
import { Command, Option } from 'commander';
import { LIMITS } from '../../../engine/limits';
import { writeResult } from '../../../platform/cli/files';
import { wholeNumber } from '../../../platform/cli/options';
import { printError, Progress } from '../../../platform/cli/terminal';
import { invalid, Refusal } from '../../../platform/errors';
import { generateLevel, GENERATOR_VERSION } from '../generator/generate';
import { checkGeneratorSettings, GENERATOR_LIMITS, type GeneratorSettings } from '../generator/settings';
import { type Level, MAX_LEVELS_PER_FILE } from '../levels/collection';
import { CollectionFormat, writeCollection } from '../levels/write';

interface GenerateOptions extends Omit<GeneratorSettings, 'minMoves' | 'maxMoves'> {
  readonly minMoves?: number;
  readonly maxMoves?: number;
  readonly count: number;
  readonly seed?: number;
  readonly title: string;
  readonly to?: CollectionFormat;
  readonly out?: string;
}

const DEFAULT_MOVES = { min: 30, max: 50 } as const;
/** The seeds in a row that may fail, or repeat a level, before the settings count as exhausted. */
const MAX_FAILURES = 3;
const MAX_REPEATS = 200;

export function generateCommand(): Command {
  const side = wholeNumber(GENERATOR_LIMITS.minSide, LIMITS.side);
  const format = new Option('--to <format>', 'the file format (default: by the ending of --out, or sok)');
  return new Command('generate')
    .description('Write a collection of new Boxed In levels, each with its proven par.')
    .option('--rows <n>', 'rows, walls included', side, 10)
    .option('--cols <n>', 'columns, walls included', side, 10)
    .option('--boxes <n>', 'boxes in each level', wholeNumber(1, GENERATOR_LIMITS.boxes), 3)
    .option(
      '--min-moves <n>',
      `the lowest par (default: ${DEFAULT_MOVES.min}, or to suit --max-moves)`,
      wholeNumber(0, GENERATOR_LIMITS.moves),
    )
    .option(
      '--max-moves <n>',
      `the highest par (default: ${DEFAULT_MOVES.max}, or to suit --min-moves)`,
      wholeNumber(1, LIMITS.keysPerGame),
    )
    .option('--count <n>', 'how many different levels', wholeNumber(1, MAX_LEVELS_PER_FILE), 10)
    .option('--seed <n>', 'the first seed (default: a random one)', wholeNumber(0, Number.MAX_SAFE_INTEGER))
    .option('--title <text>', "the collection's title", 'Generated levels')
    .addOption(format.choices(Object.values(CollectionFormat)))
    .option('--out <file>', 'write here, not to standard output')
    .action(generate);
}

async function generate(options: GenerateOptions): Promise<void> {
  const { count, title, out, seed = randomInt(2 ** 31) } = options;
  const settings = settingsOf(options);
  checkGeneratorSettings(settings);
  const levels = generateLevels(settings, seed, count);
  const { rows, cols, boxes, minMoves, maxMoves } = settings;
  const description =
    `Made by generator version ${GENERATOR_VERSION} of gridref, with --rows ${rows} --cols ${cols} ` +
    `--boxes ${boxes} --min-moves ${minMoves} --max-moves ${maxMoves} --seed ${seed}`;
  await writeResult(writeCollection({ title, author: '', description, levels }, formatOf(options)), out);
  if (out !== undefined) printError(`Wrote ${levels.length} of ${count} levels to ${out}.`);
  if (levels.length < count) {
    throw invalid(
      'count',
      `only ${levels.length} different levels turned up; lower count, or loosen the settings`,
    );
  }
}

/** One end of the range, given alone, draws the other along. */
function settingsOf({ rows, cols, boxes, ...given }: GenerateOptions): GeneratorSettings {
  const { min, max } = DEFAULT_MOVES;
  const maxMoves = given.maxMoves ?? Math.max(max, Math.ceil(((given.minMoves ?? min) * max) / min));
  const minMoves = given.minMoves ?? Math.min(min, Math.floor((maxMoves * min) / max));
  return { rows, cols, boxes, minMoves, maxMoves };
}

function formatOf({ to, out = '' }: GenerateOptions): CollectionFormat {
  const byEnding = Object.values(CollectionFormat).find((format) => out.toLowerCase().endsWith(`.${format}`));
  return to ?? byEnding ?? CollectionFormat.Sok;
}

/** Tries one seed after another, and stops short of `count` if they give nothing new. */
function generateLevels(settings: GeneratorSettings, firstSeed: number, count: number): Level[] {
  const progress = new Progress('Generating');
  const levels = new Map<string, Level>();
  let failures = 0;
  let repeats = 0;
  let seed = firstSeed;
  while (levels.size < count && failures < MAX_FAILURES && repeats < MAX_REPEATS) {
    try {
      const { room, par, solution } = generateLevel(settings, { seed });
      const title = `Seed ${seed}, par ${par}`;
      failures = 0;
      repeats = levels.has(room.layout) ? repeats + 1 : 0;
      if (repeats === 0) {
        levels.set(room.layout, { index: levels.size + 1, title, author: '', room, solutions: [solution] });
      }
    } catch (error) {
      if (!(error instanceof Refusal) || levels.size === 0) throw error;
      failures++;
    }
    seed = seed === Number.MAX_SAFE_INTEGER ? 0 : seed + 1;
    progress.update(levels.size, count);
  }
  progress.clear();
  return [...levels.values()];
}
