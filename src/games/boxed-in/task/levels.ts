import { createHash } from 'node:crypto';
import { openRng, type RandomSeed } from '../../../engine/random';
import { Status } from '../../../engine/position';
import type { Deal, Preparation, PrepareContext } from '../../../engine/task-definition';
import { OPERATOR } from '../../../platform/caller';
import { invalid } from '../../../platform/errors';
import { formatCount } from '../../../platform/limits';
import { mapEach, nextSlice } from '../../../platform/slices';
import type { Level } from '../levels/collection';
import { Collections } from '../levels/service';
import { LevelStore } from '../levels/store';
import { BOXED_IN, BoxedIn } from '../rules/position';
import { SolveStatus } from '../../../engine/hint';
import { type LevelsTask, MAX_LEVELS_PER_TASK, parseLevelRange, type WrittenLevelsTask } from './fields';
import { asFaultIn, requireEnoughKeys, searchRoom, searchTimes } from './search';

type Field = 'levels' | 'practiceLevels';

const MAX = { levels: MAX_LEVELS_PER_TASK, cells: 5_000_000 };
const BATCH = 100;
/** The time for all the searches of one field, where marks need the pars and where they do not. */
const TOTAL_MS = { needed: 60_000, optional: 5_000 };

interface NamedLevels {
  readonly field: Field;
  readonly levels: readonly Level[];
  readonly isHidden: boolean;
  readonly warnings: readonly string[];
}

/** Copies a task's levels into its set of deals: first those of `levels`, and then those of `practiceLevels`. */
export async function prepareLevels(
  written: WrittenLevelsTask,
  context: PrepareContext,
): Promise<Preparation<LevelsTask>> {
  const { pick, practiceLevels } = written;
  const counted = await readLevels('levels', written.levels, context);
  // A grader has no practice attempts.
  const practice =
    practiceLevels !== undefined && context.isThorough
      ? await readLevels('practiceLevels', practiceLevels, context)
      : undefined;
  const levelCount = counted.levels.length;
  if (pick !== undefined && pick > levelCount) {
    throw invalid('pick', `must be at most ${levelCount}, the number of levels`);
  }
  const lists = practice ? [counted, practice] : [counted];
  for (const list of lists) requireRoomFor(list, pick, context);
  if (practice) requireDistinct(counted, practice);

  const deals: Deal[] = [];
  const warnings = lists.flatMap((list) => list.warnings);
  for (const list of lists) {
    const searched = await findPars(list, written, context);
    deals.push(...searched.deals);
    warnings.push(...searched.warnings);
  }
  if (practice && !counted.isHidden) {
    warnings.push('levels are in a published collection, so students can read them without an attempt.');
  }
  const task: LevelsTask = {
    ...written,
    levelCount,
    practiceCount: practice?.levels.length,
    hasPars: deals.every(({ par }) => par !== null),
    isHidden: counted.isHidden,
    dealSet: { id: await hashOf(deals), deals },
  };
  return { task, warnings };
}

async function hashOf(deals: readonly Deal[]): Promise<string> {
  const hash = createHash('sha256');
  await mapEach(deals, (deal) => hash.update(JSON.stringify(deal)));
  return hash.digest('hex');
}

/** The same task, with its practice levels in place of the others. */
export function practiceTask(task: LevelsTask): LevelsTask {
  const { dealSet, levelCount, practiceCount } = task;
  if (practiceCount === undefined) return task;
  return {
    ...task,
    levelCount: practiceCount,
    dealSet: { ...dealSet, deals: dealSet.deals?.slice(levelCount) },
  };
}

export function countRooms({ levelCount, pick = levelCount }: LevelsTask): number {
  return Math.min(pick, levelCount);
}

/** In the order of the collection. Every choice of `pick` levels is as likely as any other. */
export function dealLevels(task: LevelsTask, newSeed: () => RandomSeed): Deal[] {
  const { levelCount, dealSet } = task;
  if (!dealSet.deals) throw new Error(`The levels of the task "${task.id}" were not loaded.`);
  const rng = openRng(newSeed());
  const dealt: Deal[] = [];
  for (let place = 0; place < levelCount; place++) {
    if (rng.below(levelCount - place) < countRooms(task) - dealt.length) dealt.push(dealSet.deals[place]);
  }
  return dealt;
}

async function readLevels(field: Field, name: string, context: PrepareContext): Promise<NamedLevels> {
  const { collection, first = 1, last } = parseLevelRange(field, name);
  const { uploadId, published } = await new Collections(context)
    .get(OPERATOR, collection)
    .catch(asFaultIn(field));
  const store = new LevelStore(context.db);
  const found: Level[] = [];
  for (let after = first - 1, cells = 0; ;) {
    const batch = (await store.levels(uploadId, after, BATCH)).filter(
      ({ index }) => index <= (last ?? index),
    );
    if (batch.length === 0) break;
    cells += batch.reduce((sum, { room }) => sum + room.layout.length, 0);
    if (found.push(...batch) > MAX.levels || cells > MAX.cells) {
      const most = `${formatCount(MAX.levels)} levels and ${formatCount(MAX.cells)} cells`;
      throw invalid(
        field,
        `is too much for one task, which takes up to ${most}; name a range, as in ${collection}/1-20`,
      );
    }
    after = batch[batch.length - 1].index;
    await nextSlice();
  }
  // A level that was rejected on import leaves a gap, which a range may span but not end on.
  const absent = last && [first, last].find((end) => !found.some(({ index }) => index === end));
  if (absent) throw invalid(field, `There is no level ${absent} in the collection "${collection}".`);

  // Published collections do have such levels, and a solve rate is still wanted of them.
  const statuses = await mapEach(found, ({ room }) => BoxedIn.fromRoom(room, field).status);
  const won = found.filter((_, place) => statuses[place] === Status.Won);
  if (won.length > 0 && (context.isThorough || won.length === found.length)) {
    throw invalid(field, `level ${won[0].index} is already won: every target holds a box`);
  }
  return {
    field,
    levels: found.filter((level) => !won.includes(level)),
    isHidden: !published,
    warnings: won.length > 0 ? [`levels that are already won are left out: ${listed(won)}.`] : [],
  };
}

function requireRoomFor(
  { field, levels }: NamedLevels,
  pick: number | undefined,
  { maxGames }: PrepareContext,
): void {
  const games = Math.min(levels.length, pick ?? Infinity);
  if (games <= maxGames) return;
  const fault = `comes to ${games} games, and an attempt has room for ${maxGames} in this task`;
  throw invalid(pick === undefined ? field : 'pick', `${fault}; name fewer levels, or pick fewer`);
}

function requireDistinct(counted: NamedLevels, practice: NamedLevels): void {
  const keyOf = ({ room }: Level): string => `${room.cols} ${room.layout}`;
  const numbers = new Map(counted.levels.map((level) => [keyOf(level), level.index]));
  for (const level of practice.levels) {
    const same = numbers.get(keyOf(level));
    if (same === undefined) continue;
    throw invalid(
      'practiceLevels',
      `level ${level.index} is the same room as level ${same} of levels, so practice would show it`,
    );
  }
}

/** The levels as deals. A grader has no time to spare, so it searches only if the marks need the pars. */
async function findPars(
  { field, levels }: NamedLevels,
  task: WrittenLevelsTask,
  context: PrepareContext,
): Promise<{ deals: Deal[]; warnings: string[] }> {
  const needsPar = task.efficiency > 0;
  const graderMs = needsPar ? Infinity : 0;
  const until =
    performance.now() + (context.isThorough ? TOTAL_MS[needsPar ? 'needed' : 'optional'] : graderMs);
  const deals: Deal[] = [];
  const unchecked: Level[] = [];
  await mapEach([...levels.entries()], async ([place, level]) => {
    const { index, room, solutions } = level;
    const leftMs = until - performance.now();
    // One hard level must not use up the time of all the others.
    const mostMs = needsPar ? leftMs : leftMs / Math.min(levels.length - place, 10) / 2;
    const found =
      leftMs > 0 ? await searchRoom(room, searchTimes(context, needsPar, mostMs), context) : undefined;
    if (found?.any.status === SolveStatus.Unsolvable) {
      throw invalid(field, `level ${index} is unsolvable: no moves cover every target`);
    }
    const par = found?.fewest ?? null;
    if (needsPar && par === null) {
      const fault = `needs a par for every level, and the solver ran out of time at level ${index} of ${field}`;
      throw invalid('efficiency', `${fault}; name fewer or easier levels, or do without efficiency`);
    }
    if (context.isThorough) requireEnoughKeys(task, par, `level ${index} of ${field}`);
    if (found?.any.status !== SolveStatus.Solved && solutions.length === 0) unchecked.push(level);
    deals.push({ kind: BOXED_IN, deal: BoxedIn.fromRoom(room).saveDeal(), par, level: index });
  });
  const warning = `the solver found no solution in time for these ${field}: ${listed(unchecked)}. Check that each has one.`;
  return { deals, warnings: context.isThorough && unchecked.length > 0 ? [warning] : [] };
}

function listed(levels: readonly Level[]): string {
  const numbers = levels.slice(0, 10).map(({ index }) => index);
  return (
    numbers.join(', ') + (levels.length > numbers.length ? ` and ${levels.length - numbers.length} more` : '')
  );
}
