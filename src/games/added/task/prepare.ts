import type { Preparation, PrepareContext } from '../../../engine/task-definition';
import { jobsIn } from '../../../platform/workers/jobs';
import { addedGame } from '../loaded';
import { countSeats } from './deal';
import { checkMarking, type PlayTask, type WrittenPlayTask } from './fields';
import type * as Jobs from './jobs';

const JOBS = jobsIn<typeof Jobs>(__dirname);
/** Room for every trial of a grader, whose searches take their time. */
const GRADER_TRIALS_MS = 300_000;

export async function preparePlayTask(
  written: WrittenPlayTask,
  { workers: { modules }, isThorough }: PrepareContext,
): Promise<Preparation<PlayTask>> {
  const { rules, title } = addedGame(written.game);
  const { hasChance = false } = rules.module;
  const hasScore = rules.module.score !== undefined;
  // A deal that cannot be won still has a score to earn, and leaving such deals out would shift the mean.
  const isByScore = hasScore && written.fullMarksAt !== undefined;
  const whyNoSearch = rules.whyNoSearch ?? (isByScore ? 'it is marked by its score' : undefined);
  const tried = isThorough ? written : { ...written, isRepeatable: true };
  const options = { withinMs: isThorough ? undefined : GRADER_TRIALS_MS };

  await modules.deals.run(JOBS, 'checkSettings', written);
  const isSearchable = !whyNoSearch && (await modules.deals.run(JOBS, 'isSearchable', tried, options));
  const task = { ...tried, title, hasChance, hasScore, whyNoSearch, isSearchable };
  checkMarking(task);
  const cause = hasChance
    ? 'the search found no win, and with chance it cannot try everything'
    : 'the game is too large to search';
  const unproved =
    isSearchable || whyNoSearch ? [] : [`${cause}, so check for yourself that every deal can be won.`];

  if (!isThorough) {
    if (whyNoSearch) await modules.deals.run(JOBS, 'tryDealing', { ...task, games: countSeats(task) });
    return { task, warnings: unproved };
  }
  await modules.deals.run(JOBS, 'tryDealing', task);
  const { baseline, warnings } = await modules.deals.run(JOBS, 'baseline', task);
  return { task, baseline, warnings: [...unproved, ...warnings] };
}
