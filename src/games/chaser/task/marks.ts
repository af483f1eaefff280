import { boardLines, marksLine, plural } from '../../../engine/feedback';
import type { PlayedGame } from '../../../engine/game-definition';
import { Status } from '../../../engine/position';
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

/** All that one game's marks depend on. */
export type Ending = Pick<ChaseGameResult, 'status' | 'targets' | 'targetsLeft'>;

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

export function chaseResult(games: readonly Ending[]): ChaseResult {
  const unwon = games.filter(({ status }) => status !== Status.Won);
  const arrestedShare = unwon.reduce((sum, { targets, targetsLeft }) => sum + (1 - targetsLeft / targets), 0);
  return { games: games.length, wins: games.length - unwon.length, arrestedShare };
}

export function chaseScore(
  { points, partial, fullMarksAt }: ChaseTask,
  { games, wins, arrestedShare }: ChaseResult,
): number {
  return Math.min(points, (points * (wins + partial * arrestedShare)) / games / fullMarksAt);
}

const STATUS_WORDS: Partial<Record<Status, string>> = {
  [Status.Won]: 'won',
  [Status.Lost]: 'out of energy',
  [Status.Quit]: 'quit',
};

export function chaseFeedback(task: ChaseTask, results: readonly ChaseGameResult[], score: number): string {
  const { games, wins } = chaseResult(results);
  const wasted = results.reduce((sum, { blocked }) => sum + blocked, 0);
  const firstUnwon = results.findIndex(({ status }) => status !== Status.Won);
  const shown = firstUnwon < 0 ? games - 1 : firstUnwon;
  return [
    `Won ${wins} of ${plural(games, 'game')}.`,
    marksLine(task, wins < games ? working(task, results) : '', score),
    wasted > 0
      ? `Blocked moves wasted ${wasted} energy. Choose from legalMoves to avoid them.`
      : 'No energy was wasted on blocked moves.',
    '',
    ...results.map(chaseLine),
    ...boardLines(`Final board of game ${shown + 1}`, results[shown]),
  ].join('\n');
}

/** It has no rounded number in it, so it adds up as printed. Every game of a task starts with as many targets. */
function working({ points, partial, fullMarksAt }: ChaseTask, results: readonly ChaseGameResult[]): string {
  const unwon = results.filter(({ status }) => status !== Status.Won);
  const arrested = unwon.reduce((sum, { targets, targetsLeft }) => sum + targets - targetsLeft, 0);
  const won = `${results.length - unwon.length} won`;
  const [{ targets }] = results;
  const share = (100 * arrested) % targets === 0 ? arrested / targets : `${arrested} ÷ ${targets}`;
  const partCredit = `${partial} × ${share} for the share arrested in the rest`;
  const mean = `${partial > 0 ? `(${won} + ${partCredit})` : won} ÷ ${results.length}`;
  return `${points} × ${fullMarksAt < 1 ? `min(1, ${mean} ÷ ${fullMarksAt})` : mean} = `;
}

function chaseLine({ status, turn, targets, targetsLeft, blocked }: ChaseGameResult, index: number): string {
  const ending = STATUS_WORDS[status] ?? 'unfinished';
  if (turn === 0 && status === Status.Playing) return `Game ${index + 1}: not played.`;
  const bumps = blocked > 0 ? `, ${blocked} blocked` : '';
  return `Game ${index + 1}: ${ending} after ${plural(turn, 'turn')}${bumps}; arrested ${targets - targetsLeft} of ${targets}.`;
}
