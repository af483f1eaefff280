import { boardLines, marksLine, plural } from '../../../engine/feedback';
import type { PlayedGame } from '../../../engine/game-definition';
import { Status } from '../../../engine/position';
import { roundMarks } from '../../../engine/report';
import type { GameResult } from '../../../engine/task-definition';
import type { Chaser } from '../rules/position';
import type { ChaseTask } from './index';

export interface ChaseGameResult extends GameResult {
  readonly targetsLeft: number;
  /** The targets at the start. */
  readonly targets: number;
  /** The moves that cost energy and went nowhere. */
  readonly blocked: number;
}

export interface ChaseResult {
  readonly games: number;
  readonly wins: number;
  /** The sum, over the games not won, of the share of targets arrested. */
  readonly arrestedShare: number;
}

export function judgeChase(
  { start, position, line }: PlayedGame<Chaser>,
  common: GameResult,
): ChaseGameResult {
  return {
    ...common,
    targetsLeft: position.state.targets.length,
    targets: start.state.targets.length,
    blocked: line.replace(/[a-z]+/g, '').length,
  };
}

export function chaseResult(
  games: readonly Pick<ChaseGameResult, 'status' | 'targets' | 'targetsLeft'>[],
): ChaseResult {
  const unwon = games.filter(({ status }) => status !== Status.Won);
  const arrestedShare = unwon.reduce((sum, { targets, targetsLeft }) => sum + (1 - targetsLeft / targets), 0);
  return { games: games.length, wins: games.length - unwon.length, arrestedShare };
}

export function chaseScore(
  { points, partial }: ChaseTask,
  { games, wins, arrestedShare }: ChaseResult,
): number {
  return (points * (wins + partial * arrestedShare)) / games;
}

const STATUS_WORDS: Partial<Record<Status, string>> = {
  [Status.Won]: 'won',
  [Status.Lost]: 'out of energy',
  [Status.Quit]: 'quit',
};

export function chaseFeedback(task: ChaseTask, results: readonly ChaseGameResult[], score: number): string {
  const { games, wins, arrestedShare } = chaseResult(results);
  const partCredit = `${task.partial} × ${roundMarks(arrestedShare)} for the share arrested in the rest`;
  const working = wins < games ? `${task.points} × (${wins} won + ${partCredit}) ÷ ${games} = ` : '';
  const wasted = results.reduce((sum, { blocked }) => sum + blocked, 0);
  const firstUnwon = results.findIndex(({ status }) => status !== Status.Won);
  const shown = firstUnwon < 0 ? games - 1 : firstUnwon;
  return [
    `Won ${wins} of ${plural(games, 'game')}.`,
    marksLine(task, working, score),
    wasted > 0
      ? `Blocked moves wasted ${wasted} energy. Choose from legalMoves to avoid them.`
      : 'No energy was wasted on blocked moves.',
    '',
    ...results.map(chaseLine),
    ...boardLines(`Final board of game ${shown + 1}`, results[shown]),
  ].join('\n');
}

function chaseLine({ status, turn, targets, targetsLeft, blocked }: ChaseGameResult, index: number): string {
  const ending = STATUS_WORDS[status] ?? 'unfinished';
  if (turn === 0 && status === Status.Playing) return `Game ${index + 1}: not played.`;
  const bumps = blocked > 0 ? `, ${blocked} blocked` : '';
  return `Game ${index + 1}: ${ending} after ${plural(turn, 'turn')}${bumps}; arrested ${targets - targetsLeft} of ${targets}.`;
}
