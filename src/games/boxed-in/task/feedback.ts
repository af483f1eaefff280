import { boardLines, marksLine, percent, plural, roundedToShow } from '../../../engine/feedback';
import { efficiencyWorking, solvedLine, solvedLines } from '../../../engine/par-marking';
import { Status } from '../../../engine/position';
import { roundMarks } from '../../../engine/report';
import type { WithPar } from '../../../engine/task-definition';
import type { SolveTask } from './fields';
import { countCovered, type RoomResult, solveResult, solveScore } from './marks';

type Game = WithPar<RoomResult>;

export function solveFeedback(task: SolveTask, games: readonly Game[], score: number): string {
  return ('levels' in task ? levelsFeedback(task, games, score) : roomFeedback(task, games[0], score)).join(
    '\n',
  );
}

function roomFeedback(task: SolveTask, game: Game, score: number): string[] {
  const lines =
    game.status === Status.Won
      ? solvedLines(task, game, score)
      : [...whyUnsolved(game), marksLine(task, unsolvedWorking(task, game), score)];
  return [...lines, ...boardLines('Final board', game)];
}

function unsolvedWorking(task: SolveTask, game: Game): string {
  if (task.partial === 0) return 'only a solved room earns any, so ';
  if (game.uncovered === undefined) {
    return 'this attempt is from before gridref recorded covered targets, so ';
  }
  return `${task.points} × ${partialWorking(task, game)} for the share of targets covered = `;
}

function partialWorking({ partial }: SolveTask, game: Game): string {
  return `${partial} × ${countCovered(game)} ÷ ${game.uncovered}`;
}

function levelsFeedback(task: SolveTask, games: readonly Game[], score: number): string[] {
  const result = solveResult(games);
  const shares = solveScore({ ...task, points: games.length }, result);
  const sum = roundedToShow(shares, (each) => roundMarks((task.points * each) / games.length) === score);
  const unsolved = games.find(({ status, turn }) => status !== Status.Won && turn > 0);
  return [
    `Solved ${result.wins} of ${plural(games.length, 'level')} (${percent(result.wins / games.length)}).`,
    marksLine(task, `${task.points} × ${sum} ÷ ${games.length} = `, score),
    '',
    ...games.map((game) => levelLine(task, game)),
    ...(unsolved ? boardLines(`Final board of level ${unsolved.level}`, unsolved) : []),
  ];
}

function levelLine(task: SolveTask, game: Game): string {
  const isWon = game.status === Status.Won;
  const hasPartCredit = task.partial > 0 && countCovered(game) > 0;
  const share = isWon ? efficiencyWorking(task, game) : hasPartCredit && partialWorking(task, game);
  const sentences = isWon ? [solvedLine(game)] : whyUnsolved(game);
  return [`Level ${game.level}:`, ...sentences, ...(share ? [`It counts as ${share}.`] : [])].join(' ');
}

function whyUnsolved({ turn, targetsLeft, stuck, par }: Game): string[] {
  const parNote = par === null ? '' : ` Par is ${par}.`;
  if (turn === 0) return [`Not solved: no move was made.${parNote}`];
  const lines = [
    `Not solved: after ${plural(turn, 'move')}, ${plural(targetsLeft, 'target')} had no box.${parNote}`,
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
