import { Status } from '../../engine/position';
import { roundMarks } from '../../engine/report';
import type { ChaseTask } from '../assignments/assignment';
import { TaskType } from '../assignments/document';
import type { FixedTask, GeneratedTask, PreparedTask } from '../assignments/prepared';
import type { GameResult } from './game-result';
import { resultOf, scoreOf } from './score';

function count(number: number, noun: string): string {
  return `${number} ${noun}${number === 1 ? '' : 's'}`;
}

/** Says how a task's marks were reached, and what to look at next. */
export function feedbackOn(task: PreparedTask, endings: readonly GameResult[], par: number | null): string {
  const lines = task.type === TaskType.Chase ? onChase(task, endings) : onSolve(task, endings[0], par);
  return lines.join('\n').trimEnd();
}

function marksLine(task: PreparedTask, working: string, score: number): string {
  return task.void
    ? 'This task was voided: it counts for nobody.'
    : `Marks: ${working}${score} of ${task.points}.`;
}

function boardLines(heading: string, { board }: GameResult): string[] {
  return board === undefined ? [] : ['', `${heading}:`, board];
}

function onSolve(task: FixedTask | GeneratedTask, ending: GameResult, par: number | null): string[] {
  const { points, efficiency } = task;
  const { status, turn } = ending;
  const score = scoreOf(task, resultOf([ending], par));
  const board = boardLines('Final board', ending);
  if (status !== Status.Won) {
    return [
      ...whyUnsolved(ending, par),
      marksLine(task, 'only a solved room earns any, so ', score),
      ...board,
    ];
  }
  const isCut = par !== null && turn > par && efficiency > 0;
  const against = par === null ? '' : `; par is ${par}${turn > par ? `, which is ${turn - par} fewer` : ''}`;
  const working = isCut ? `${points} × (1 − ${efficiency} + ${efficiency} × ${par} ÷ ${turn}) = ` : '';
  return [`Solved in ${count(turn, 'move')}${against}.`, marksLine(task, working, score), ...board];
}

function whyUnsolved({ turn, targetsLeft, stuck }: GameResult, par: number | null): string[] {
  const parNote = par === null ? '' : ` Par is ${par}.`;
  if (turn === 0) return [`Not solved: no move was made.${parNote}`];
  const lines = [
    `Not solved: after ${count(turn, 'move')}, ${count(targetsLeft, 'target')} had no box.${parNote}`,
  ];
  if (stuck) {
    const places = stuck.boxes.map(({ row, col }) => `row ${row}, column ${col}`).join('; ');
    const boxes = stuck.boxes.length === 1 ? 'a box' : 'boxes';
    lines.push(
      `On turn ${stuck.turn}, ${boxes} got stuck (${places}). From then on only an undo could help.`,
    );
  }
  return lines;
}

const FATES: Partial<Record<Status, string>> = {
  [Status.Won]: 'won',
  [Status.Lost]: 'out of energy',
  [Status.Quit]: 'quit',
};

function onChase(task: ChaseTask, endings: readonly GameResult[]): string[] {
  const result = resultOf(endings, null);
  const { games, wins, arrestedShare } = result;
  const partCredit = `${task.partial} × ${roundMarks(arrestedShare)} for the share arrested in the rest`;
  const working = wins < games ? `${task.points} × (${wins} won + ${partCredit}) ÷ ${games} = ` : '';
  const wasted = endings.reduce((sum, { blocked = 0 }) => sum + blocked, 0);
  const firstUnwon = endings.findIndex(({ status }) => status !== Status.Won);
  const shown = firstUnwon < 0 ? games - 1 : firstUnwon;
  return [
    `Won ${wins} of ${count(games, 'game')}.`,
    marksLine(task, working, scoreOf(task, result)),
    wasted > 0
      ? `Blocked moves wasted ${wasted} energy. Choose from legalMoves to avoid them.`
      : 'No energy was wasted on blocked moves.',
    '',
    ...endings.map(chaseLine),
    ...boardLines(`Final board of game ${shown + 1}`, endings[shown]),
  ];
}

function chaseLine(
  { status, turn, targets = 0, targetsLeft, blocked = 0 }: GameResult,
  index: number,
): string {
  const fate = FATES[status] ?? 'unfinished';
  if (turn === 0 && status === Status.Playing) return `Game ${index + 1}: not played.`;
  const bumps = blocked > 0 ? `, ${blocked} blocked` : '';
  return `Game ${index + 1}: ${fate} after ${count(turn, 'turn')}${bumps}; arrested ${targets - targetsLeft} of ${targets}.`;
}
