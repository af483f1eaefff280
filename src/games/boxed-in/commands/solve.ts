import { Command, Option } from 'commander';
import { SolveStatus } from '../../../engine/hint';
import { readUserFile, writeResult } from '../../../platform/cli/files';
import { encodingOption, seconds, wholeNumber } from '../../../platform/cli/options';
import { print, printError, Progress, table } from '../../../platform/cli/terminal';
import { ErrorCode, Refusal } from '../../../platform/errors';
import { formatCount } from '../../../platform/limits';
import { type Level, type LevelCollection, MAX_LEVELS_PER_FILE } from '../levels/collection';
import { describeRejection, readCollection } from '../levels/read';
import { Optimize, type Solution } from '../solver/solution';
import { solve } from '../solver/solve';

interface SolveFlags {
  readonly optimize: Optimize;
  readonly timeLimit: number;
  readonly level?: number;
  readonly encoding?: string;
  readonly format: 'text' | 'json';
}

interface Result extends Solution {
  readonly index: number;
  readonly title: string;
  readonly timeMs: number;
}

const DEFAULT_SECONDS = 2;
const MAX_SECONDS = 3_600;

export function solveCommand(): Command {
  const optimize = new Option('--optimize <what>', 'what to have the fewest of');
  return new Command('solve')
    .description('Solve the Boxed In levels of a collection.')
    .argument('<file>', 'an .xsb, .sok, .txt or .slc file')
    .addOption(optimize.choices(Object.values(Optimize)).default(Optimize.Any))
    .option('--time-limit <seconds>', 'for each level', seconds(MAX_SECONDS), DEFAULT_SECONDS)
    .option('--level <n>', 'only this level, counted from 1', wholeNumber(1, MAX_LEVELS_PER_FILE))
    .addOption(
      new Option('--format <format>', 'how to print the results').choices(['text', 'json']).default('text'),
    )
    .addOption(encodingOption('the file'))
    .action(solveFile);
}

async function solveFile(file: string, flags: SolveFlags): Promise<void> {
  const collection = readCollection(await readUserFile(file), { encoding: flags.encoding });
  const { title, levels, rejected } = flags.level === undefined ? collection : only(flags.level, collection);
  for (const rejection of rejected) printError(describeRejection(rejection));
  const results = solveAll(levels, flags);
  if (flags.format === 'text') printResults(results, rejected.length);
  else await writeResult(`${JSON.stringify({ title, levels: results, rejected }, null, 2)}\n`);
}

function only(index: number, collection: LevelCollection): LevelCollection {
  const { levels, rejected } = collection;
  const level = levels.find((level) => level.index === index);
  if (level) return { ...collection, levels: [level], rejected: [] };
  const rejection = rejected.find((level) => level.index === index);
  const last = formatCount(levels.length + rejected.length);
  const reason = rejection
    ? describeRejection(rejection)
    : `There is no level ${index}; the last is ${last}.`;
  throw new Refusal(ErrorCode.InvalidInput, reason);
}

function solveAll(levels: readonly Level[], { optimize, timeLimit }: SolveFlags): Result[] {
  const progress = new Progress('Solving');
  const results = levels.map(({ index, title, room }, done) => {
    const started = performance.now();
    const solution = solve(room, { optimize, timeLimitMs: 1000 * timeLimit });
    progress.update(done + 1, levels.length);
    return { index, title, ...solution, timeMs: Math.round(performance.now() - started) };
  });
  progress.clear();
  return results;
}

function printResults(results: readonly Result[], rejected: number): void {
  const rows = results.map(({ index, title, status, optimal, moves, pushes, timeMs }) => [
    index,
    title,
    optimal ? `${status}, optimal` : status,
    moves ?? '',
    pushes ?? '',
    timeMs,
  ]);
  print(table(['level', 'title', 'result', 'moves', 'pushes', 'ms'], rows));
  const [{ lurd, keys }] = results;
  if (results.length === 1 && lurd && keys) print(`lurd: ${lurd}\nkeys: ${keys}\n`);
  print(summarise(results, rejected));
}

function summarise(results: readonly Result[], rejected: number): string {
  const count = (status: SolveStatus): number => results.filter((result) => result.status === status).length;
  const elapsed = results.reduce((sum, { timeMs }) => sum + timeMs, 0) / 1000;
  const others = Object.entries({
    Unsolvable: count(SolveStatus.Unsolvable),
    'Gave up': count(SolveStatus.GaveUp),
    Rejected: rejected,
  });
  return [
    `Solved ${formatCount(count(SolveStatus.Solved))} of ${formatCount(results.length)} in ${elapsed.toFixed(1)} s.`,
    ...others
      .filter(([, levels]) => levels > 0)
      .map(([label, levels]) => `${label}: ${formatCount(levels)}.`),
  ].join(' ');
}
