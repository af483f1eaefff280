import { isLuckLarge, strategyMarks } from '../../../engine/baseline';
import { plural } from '../../../engine/feedback';
import type { Move } from '../../../engine/keys';
import { Status } from '../../../engine/position';
import { openRng, type Rng } from '../../../engine/random';
import { roundMarks } from '../../../engine/report';
import type { Baseline, StrategyMarks, WithPar } from '../../../engine/task-definition';
import type { AddedPosition } from '../position';
import { countSeats, dealerFor, parOf } from './deal';
import type { PlayTask } from './fields';
import { judgePlay, meanOf, type PlayGameResult, playResult, playScore, unboundedScore } from './marks';

type Ending = WithPar<PlayGameResult>;

/** The trial ends at `max` games, or sooner if it has had `min` games and `keys`. Only a slow module runs out of time. */
const TRIAL = { min: 40, max: 200, keys: 10_000, ms: 5_000 };
/** Random play leaves a game as it stands after this many keys. */
const MAX_KEYS = 1_000;
/** The largest share of the points that a program should earn without a strategy. */
const MAX_UNEARNED = 0.2;

/** What random play and doing nothing make of a task. The seeds are fixed, so each upload of it says the same. */
export function baseline(task: PlayTask): { baseline?: Baseline; warnings: string[] } {
  const { random, idle, longestWin } = playTrial(task);
  if (random.length === 0) {
    return { warnings: [`it has no baseline, as random play ended no game in ${TRIAL.ms / 1000} s.`] };
  }
  const [byChance, byNothing] = [marksOf(task, random), marksOf(task, idle)];
  const { low, high } = marksOf(task, random, unboundedScore);
  const luck = roundMarks(Math.min(task.points, high - low));
  const found = { ...byChance, games: random.length, starter: byChance, idle: byNothing, luck };
  const counts = !task.void && task.points > 0;
  return { baseline: found, warnings: counts ? warningsOn(task, found, longestWin) : [] };
}

function playTrial(task: PlayTask): { random: Ending[]; idle: Ending[]; longestWin: number } {
  let seed = 0;
  const dealGame = dealerFor(task, () => ({ seed: seed++ }), TRIAL.max);
  // No deal has this seed, so the moves do not follow a deal's own draws.
  const rng = openRng({ seed: Number.MAX_SAFE_INTEGER });
  const until = performance.now() + TRIAL.ms;
  const random: Ending[] = [];
  const idle: Ending[] = [];
  let [keys, longestWin] = [0, 0];
  while (random.length < (keys < TRIAL.keys ? TRIAL.max : TRIAL.min)) {
    const { start, fewest } = dealGame(random.length);
    const played = playAtRandom(start, Math.min(MAX_KEYS, task.maxKeys ?? Infinity), rng, until);
    if (!played) break;
    const ending = (position: AddedPosition, turn: number): Ending => ({
      ...judgePlay(position, { status: position.status, turn }),
      par: parOf(task, fewest),
    });
    random.push(ending(played.end, played.turn));
    idle.push(ending(start, 0));
    keys += played.keys;
    longestWin = Math.max(longestWin, fewest ?? 0);
  }
  const evenly = random.length - (random.length % countSeats(task));
  return { random: random.slice(0, evenly), idle: idle.slice(0, evenly), longestWin };
}

/** Undefined if the clock passes `until` first. */
function playAtRandom(
  start: AddedPosition,
  maxKeys: number,
  rng: Rng,
  until: number,
): { end: AddedPosition; turn: number; keys: number } | undefined {
  let [end, turn, keys] = [start, 0, 0];
  for (; performance.now() < until; keys++) {
    const moves = end.status === Status.Playing && keys < maxKeys ? legalMoves(end) : [];
    if (moves.length === 0) return { end, turn, keys };
    const { position, logged } = end.step(moves[rng.below(moves.length)]);
    if (logged !== '') turn++;
    end = position;
  }
  return undefined;
}

function legalMoves(position: AddedPosition): readonly Move[] {
  const moves = position.movesToTry();
  return position.rules.hasOwnActions ? moves : moves.filter((key) => position.actions().includes(key));
}

/** The trial's games go round the seats, as an attempt's do. */
function marksOf(task: PlayTask, endings: readonly Ending[], score = playScore): StrategyMarks {
  const seats = countSeats(task);
  const marks = strategyMarks(endings, (rng) => {
    const draw = (_: unknown, index: number): Ending =>
      endings[seats * rng.below(endings.length / seats) + (index % seats)];
    return task.void ? 0 : score(task, playResult(Array.from({ length: task.games }, draw)));
  });
  return { ...marks, mean: roundMarks(meanOf(task, playResult(endings))) };
}

/** The ways in which a task's marks might not measure the student's work. */
function warningsOn(
  task: PlayTask,
  random: Baseline & { idle: StrategyMarks },
  longestWin: number,
): string[] {
  const { points, fullMarksAt, efficiency, par = Infinity } = task;
  const unearned = (strategy: string, { score, mean }: StrategyMarks): string | false =>
    score > MAX_UNEARNED * points &&
    `${strategy} earns ${score} of ${points}. ` +
      (fullMarksAt === undefined
        ? 'Try a harder game, maxKeys, or fullMarksAt with zeroAt.'
        : `Try a zeroAt above its mean, which is ${mean}.`);
  return [
    unearned('doing nothing', random.idle),
    unearned('random play', random),
    isLuckLarge(points, random) &&
      `luck is worth over a tenth of it: random play scores anything from ${random.low} to ${random.high} of ${points}. ` +
        'Try more games.',
    efficiency > 0 &&
      par < longestWin &&
      `par is ${par}, but some deals take ${longestWin} moves to win, so they cannot earn full marks.`,
    random.games < TRIAL.min &&
      `its baseline is rough, as only ${plural(random.games, 'trial game')} could be played.`,
  ].filter((warning) => warning !== false);
}
