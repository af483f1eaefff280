import { plural } from '../../../engine/feedback';
import { efficiencySummary } from '../../../engine/par-marking';
import { keysSummary, runSummary } from '../../../engine/task-fields';
import type { Settings } from '../settings';
import { countSeats } from './deal';
import { type PlayTask, whyNoPar } from './fields';

export function playSummary(task: PlayTask): string {
  const { title, games, opponent, fullMarksAt } = task;
  const verb = games === 1 && fullMarksAt === undefined ? 'Win' : 'Play';
  const count = games === 1 ? 'one game' : plural(games, 'game');
  const seats = countSeats(task) === 1 ? 'You have seat 1.' : 'You have seats 1 and 2 in turn.';
  return [
    `${verb} ${count} of ${title}${opponent ? ` against ${opponent}` : ''}, dealt for each attempt.`,
    ...(opponent ? [seats] : []),
    ...(fullMarksAt === undefined ? sharesSummary(task) : meanSummary(task)),
    ...keysSummary(task),
    ...runSummary(task),
  ].join(' ');
}

function sharesSummary(task: PlayTask): string[] {
  const { games, opponent, par = null } = task;
  const draw = 'A draw earns half as much as a win.';
  const wins = games > 1 ? 'Each win earns an equal share of the marks.' : 'Only a win earns marks.';
  return [
    ...(games > 1 || !opponent ? [wins] : []),
    ...(opponent ? [draw] : []),
    efficiencySummary(task, par),
  ];
}

function meanSummary({ hasScore, zeroAt, fullMarksAt }: PlayTask): string[] {
  return [
    hasScore
      ? 'The marks go by your mean score, with each game as it stands when the attempt ends.'
      : 'The marks go by the mean of your games, where a win counts 1 and a draw 0.5.',
    `They rise evenly from none at a mean of ${zeroAt} to all at ${fullMarksAt}.`,
  ];
}

export function describePlayTask(task: PlayTask): { marking: string; board: string } {
  const { game, settings, games, opponent, maxKeys } = task;
  const marking = [
    games > 1 && plural(games, 'game'),
    opponent && `against ${opponent}`,
    describeMarking(task),
    maxKeys !== undefined && `at most ${plural(maxKeys, 'key')}`,
  ];
  return {
    marking: marking.filter(Boolean).join(', '),
    board: [game, ...Object.entries(withoutBoards(settings)).map((entry) => entry.join(' '))].join(', '),
  };
}

function describeMarking(task: PlayTask): string {
  const { hasScore, zeroAt, fullMarksAt, par, efficiency } = task;
  if (fullMarksAt !== undefined) {
    return `mean ${hasScore ? 'score' : 'wins'} from ${zeroAt} to ${fullMarksAt}`;
  }
  const found = whyNoPar(task) ? 'no par' : 'a par for each deal';
  return `${par === undefined ? found : `par ${par}`}, efficiency ${efficiency}`;
}

export function presentPlayTask(
  { title, hasChance, hasScore, whyNoSearch, isSearchable, isRepeatable, settings, ...task }: PlayTask,
  withBoards: boolean,
): object {
  return { ...task, settings: withBoards ? settings : withoutBoards(settings) };
}

/** Any text or list may spell out a board. */
function withoutBoards(settings: Settings): Settings {
  const isShown = ([, value]: [string, unknown]): boolean => ['number', 'boolean'].includes(typeof value);
  return Object.fromEntries(Object.entries(settings).filter(isShown));
}
