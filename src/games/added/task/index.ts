import { z } from 'zod';
import { boardLines, marksLine, plural } from '../../../engine/feedback';
import {
  efficiencySummary,
  type ParResult,
  parResult,
  parScore,
  type ParTask,
  solvedLines,
} from '../../../engine/par-marking';
import { type GameKind, Status } from '../../../engine/position';
import type { GameResult, ParsedTask, TaskDefinition, WithPar } from '../../../engine/task-definition';
import { runSummary, SECONDS_PER_GAME } from '../../../engine/task-fields';
import { ErrorCode, invalid, invalidFields, messageOf, Refusal } from '../../../platform/errors';
import { mustBe, SHARE } from '../../../platform/schema';
import { excerpt } from '../../../platform/text/excerpt';
import { jobsIn } from '../../../platform/workers/jobs';
import { listGames } from '../../../play/registry';
import type { AddedGame } from '..';
import { addedGame, findAddedGame, listAddedGames } from '../loaded';
import { ModuleFault } from '../rules';
import type { Settings } from '../settings';
import { fairDeal } from './deal';
import type * as Jobs from './jobs';

const TASK_JOBS = jobsIn<typeof Jobs>(__dirname);
/** Room for every trial of a grader, whose searches take their time. */
const GRADER_TRIALS_MS = 300_000;

const FIELDS = {
  game: z.string(mustBe('the kind of an added game, such as ice')),
  settings: z.record(z.string(), z.unknown(), mustBe("a set of the game's settings")).nullish(),
  efficiency: SHARE.default(0),
  secondsPerGame: SECONDS_PER_GAME,
};

export interface WrittenPlayTask extends ParTask {
  readonly game: GameKind;
  /** With the defaults filled in, so that a later change to those leaves the task as it was set. */
  readonly settings: Settings;
}

/** It holds all that showing and marking need, as its module may be absent by then. */
export interface PlayTask extends WrittenPlayTask {
  readonly title: string;
  readonly hasChance: boolean;
  /** Whether each deal is one that the search has won. */
  readonly isSearchable: boolean;
  /** Set by a grader. */
  readonly isRepeatable?: boolean;
}

type PlayTaskDefinition = TaskDefinition<
  ParsedTask<typeof FIELDS>,
  WrittenPlayTask,
  PlayTask,
  GameResult,
  ParResult
>;

/** One game of an added kind, dealt in secret for each attempt. */
export const playTask: PlayTaskDefinition = {
  type: 'play',
  fields: FIELDS,
  editable: ['efficiency'],
  dealsByModule: true,

  read: (task) => ({ ...task, settings: readSettings(namedGame(task.game), task.settings ?? {}) }),
  countGames: () => 1,
  async prepare(written, { workers, isThorough }) {
    const { title, undoReveals: hasChance } = addedGame(written.game);
    const tried = isThorough ? written : { ...written, isRepeatable: true };
    const withinMs = isThorough ? undefined : GRADER_TRIALS_MS;
    const isSearchable = await workers.modules.deals.run(TASK_JOBS, 'isSearchable', tried, { withinMs });
    const task = { ...tried, title, hasChance, isSearchable };
    requirePar(task);
    const cause = hasChance
      ? 'the search found no win, and with chance it cannot try everything'
      : 'the game is too large to search';
    const warning = `${cause}, so check for yourself that every deal can be won.`;
    return { task, warnings: isSearchable ? [] : [warning] };
  },
  checkChange: requirePar,

  // Without its module it has no spares to make, and is refused at once.
  dealKey: ({ game, settings, isSearchable }) =>
    findAddedGame(game) && JSON.stringify([game, settings, isSearchable]),
  deal(task, newSeed) {
    const game = addedGame(task.game);
    const { start, fewest } = fairDeal(game.rules, storedSettings(game, task), newSeed, {
      needsProof: task.isSearchable,
      isRepeatable: task.isRepeatable,
    });
    return [{ kind: task.game, deal: start.saveDeal(), par: whyNoPar(task) ? null : fewest }];
  },
  closesHints: ({ game }) => game,

  judge: (_game, common) => common,
  result: parResult,
  score: parScore,
  feedback,

  summary: (task) =>
    [
      `Win one game of ${task.title}, dealt for each attempt. Only a win earns marks.`,
      efficiencySummary(task, null),
      ...runSummary(task),
    ].join(' '),
  describe: (task) => ({
    marking: `${whyNoPar(task) ? 'no par' : 'a par for each deal'}, efficiency ${task.efficiency}`,
    board: [task.game, ...Object.entries(withoutBoards(task.settings)).map((entry) => entry.join(' '))].join(
      ', ',
    ),
  }),
  present: ({ title, hasChance, isSearchable, isRepeatable, settings, ...task }, withBoards) => ({
    ...task,
    settings: withBoards ? settings : withoutBoards(settings),
  }),
};

function namedGame(kind: GameKind): AddedGame {
  const game = findAddedGame(kind);
  if (game) return game;
  const builtIn = listGames().find((each) => each.kind === kind);
  if (builtIn) {
    const types = builtIn.tasks.map(({ type }) => type).join(' or ');
    throw invalid('game', `${kind} is built in, and has its own task; use type: ${types}`);
  }
  const added = listAddedGames().map((each) => each.kind);
  const choice = added.length > 0 ? `choose from ${added.join(', ')}, or ` : '';
  throw invalid('game', `${excerpt(kind)} is not loaded; ${choice}give its module with --game FILE`);
}

function readSettings({ rules }: AddedGame, given: Settings): Settings {
  try {
    return rules.readSettings(given);
  } catch (error) {
    if (!(error instanceof Refusal) || error instanceof ModuleFault) throw error;
    throw invalidFields(error.errors.map(({ field, message }) => ({ field: `settings.${field}`, message })));
  }
}

function storedSettings(game: AddedGame, { id, settings }: PlayTask): Settings {
  try {
    return game.rules.readSettings(settings);
  } catch (error) {
    const detail = `The module of "${game.kind}" no longer takes the settings of the task "${id}".`;
    throw new Refusal(ErrorCode.RulesUnavailable, `${detail} ${messageOf(error)}`);
  }
}

/** Any text or list may spell out a board. */
function withoutBoards(settings: Settings): Settings {
  const isShown = ([, value]: [string, unknown]): boolean => ['number', 'boolean'].includes(typeof value);
  return Object.fromEntries(Object.entries(settings).filter(isShown));
}

function whyNoPar({ hasChance, isSearchable }: PlayTask): string | undefined {
  if (hasChance) return 'a game with chance has none, as only luck could match it';
  return isSearchable ? undefined : 'this game is too large for the search to find one';
}

function requirePar(task: PlayTask): void {
  const reason = whyNoPar(task);
  if (task.efficiency > 0 && reason) throw invalid('efficiency', `needs a par, and ${reason}`);
}

function feedback(task: PlayTask, [game]: readonly WithPar<GameResult>[], score: number): string {
  const lines =
    game.status === Status.Won
      ? solvedLines(task, game, score)
      : [whyNotWon(game), marksLine(task, 'only a win earns any, so ', score)];
  return [...lines, ...boardLines('Final board', game)].join('\n');
}

function whyNotWon({ status, turn, par }: WithPar<GameResult>): string {
  const state = status === Status.Lost ? 'was lost' : 'was still unfinished';
  const cause = turn === 0 ? 'no move was made' : `the game ${state} after ${plural(turn, 'move')}`;
  return `Not solved: ${cause}.${par === null ? '' : ` Par is ${par}.`}`;
}
