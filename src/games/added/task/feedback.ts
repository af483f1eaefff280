import { boardLines, marksLine, plural, roundedToShow } from '../../../engine/feedback';
import { efficiencyWorking, solvedLines } from '../../../engine/par-marking';
import { Status } from '../../../engine/position';
import { roundMarks } from '../../../engine/report';
import type { WithPar } from '../../../engine/task-definition';
import type { PlayTask } from './fields';
import { meanOf, type PlayGameResult, playResult, playScore, unboundedScore } from './marks';

type Game = WithPar<PlayGameResult>;

const MAX_LISTED = 10;

const ENDINGS = new Map([
  [Status.Won, 'won'],
  [Status.Draw, 'drawn'],
  [Status.Lost, 'lost'],
]);

export function playFeedback(task: PlayTask, games: readonly Game[], score: number): string {
  const isPuzzle = games.length === 1 && task.fullMarksAt === undefined && task.opponent === undefined;
  const isAsRoom = isPuzzle && games[0].status !== Status.Draw;
  return (isAsRoom ? puzzleLines(task, games[0], score) : seriesLines(task, games, score)).join('\n');
}

function puzzleLines(task: PlayTask, game: Game, score: number): string[] {
  const lines =
    game.status === Status.Won
      ? solvedLines(task, game, score)
      : [whyNotWon(game), marksLine(task, 'only a win earns any, so ', score)];
  return [...lines, ...boardLines('Final board', game)];
}

function whyNotWon({ status, turn, par }: Game): string {
  const state = status === Status.Lost ? 'was lost' : 'was still unfinished';
  const cause = turn === 0 ? 'no move was made' : `the game ${state} after ${plural(turn, 'move')}`;
  return `Not solved: ${cause}.${par === null ? '' : ` Par is ${par}.`}`;
}

function seriesLines(task: PlayTask, games: readonly Game[], score: number): string[] {
  const worth = (index: number): number => unboundedScore({ ...task, points: 1 }, playResult([games[index]]));
  const worstFirst = [...games.keys()].sort((a, b) => worth(a) - worth(b));
  const listed = worstFirst.slice(0, MAX_LISTED).sort((a, b) => a - b);
  const shown = worstFirst.find((index) => games[index].turn > 0) ?? 0;
  return [
    tallyLine(task, games),
    ...(task.fullMarksAt === undefined
      ? [marksLine(task, sharesWorking(task, games, score), score)]
      : meanLines(task, task.fullMarksAt, games, score)),
    '',
    ...(games.length > MAX_LISTED ? [`The ${MAX_LISTED} games that counted for least:`] : []),
    ...listed.map((index) => gameLine(task, games[index], index)),
    ...boardLines(`Final board of game ${shown + 1}`, games[shown]),
  ];
}

function endingOf({ status, turn }: Game): string {
  return ENDINGS.get(status) ?? (turn === 0 ? 'not played' : 'unfinished');
}

function tallyLine({ opponent }: PlayTask, games: readonly Game[]): string {
  const counts = [...ENDINGS.values(), 'unfinished', 'not played'].flatMap((ending) => {
    const { length } = games.filter((game) => endingOf(game) === ending);
    return length > 0 ? `${length} ${ending}` : [];
  });
  return `${plural(games.length, 'game')}${opponent ? ` against ${opponent}` : ''}: ${counts.join(', ')}.`;
}

function sharesWorking(task: PlayTask, games: readonly Game[], score: number): string {
  const result = playResult(games);
  const { draws = 0 } = result;
  const shares = roundedToShow(
    playScore({ ...task, points: games.length }, result) - draws / 2,
    (sum) => roundMarks((task.points * (sum + draws / 2)) / games.length) === score,
  );
  const won = shares === result.wins ? `${shares} won` : `${shares} for the wins`;
  return `${task.points} × ${draws > 0 ? `(${won} + 0.5 × ${draws} drawn)` : won} ÷ ${games.length} = `;
}

function meanLines(task: PlayTask, fullMarksAt: number, games: readonly Game[], score: number): string[] {
  const { points, zeroAt, hasScore } = task;
  const exact = meanOf(task, playResult(games));
  const bound =
    (exact > fullMarksAt && `a mean of ${fullMarksAt} is enough, so `) ||
    (exact < zeroAt && `marks begin above a mean of ${zeroAt}, so `);
  const mean = roundedToShow(exact, (each) =>
    bound
      ? each > fullMarksAt || each < zeroAt
      : roundMarks((points * (each - zeroAt)) / (fullMarksAt - zeroAt)) === score,
  );
  const lessZero = (value: number): string =>
    zeroAt === 0 ? String(value) : `(${value} ${zeroAt < 0 ? '+' : '−'} ${Math.abs(zeroAt)})`;
  return [
    hasScore ? `The mean score is ${mean}.` : `A win counts 1 and a draw 0.5, so the mean is ${mean}.`,
    marksLine(task, bound || `${points} × ${lessZero(mean)} ÷ ${lessZero(fullMarksAt)} = `, score),
  ];
}

function gameLine(task: PlayTask, game: Game, index: number): string {
  const { status, turn, seat, score, par } = game;
  const share = status === Status.Won && efficiencyWorking(task, game);
  return [
    `Game ${index + 1}${seat ? `, seat ${seat}` : ''}: ${endingOf(game)}`,
    turn > 0 ? ` after ${plural(turn, 'move')}` : '',
    score === undefined ? '' : `, score ${score}`,
    par === null ? '.' : `; par is ${par}.`,
    share ? ` It counts as ${share}.` : '',
  ].join('');
}
