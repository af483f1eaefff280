import type { PartMarks } from '../../../autograder/parts';
import { unmetRequirements } from './feedback';
import type { ChaserPart } from './judge/game';
import { samplesOf, surveysOf } from './judge/randomness';
import type { Replay } from './judge/replay';
import { hasFixedStart } from './judge/setup';
import { type Goal, planGames, planGoalGame, type PlannedGame, planStartGames } from './plan';
import type { Game, Session } from './session';
import { sameBoard } from './transcript/boards';

const GAMES_A_ROUND = 4;
/** An arrest on the last unit of energy needs luck, and comes about in a third of the games at worst. */
const ROUNDS = { lastArrest: 10, others: 3, start: 3, survey: 6, newSeconds: 3 };
/** With this many samples, the statistical tests almost always catch each mistake that they look for. */
const AMPLE_SAMPLES = 1_500;

/** Plays the planned games, and then more for whatever is still untested. Says whether every run deals the same board. */
export async function gatherEvidence(
  session: Session,
  marks: PartMarks<ChaserPart>,
): Promise<{ isDealFixed: boolean }> {
  await session.begin();
  await session.playAll(planGames(session.taken).slice(1));
  const known = session.games.find(({ replay }) => replay);
  if (!known) return { isDealFixed: false };

  if (session.isLive) await meetRequirements(session, known, marks);
  const isDealFixed = await dealsSameBoard(session, known);
  if (session.isLive && marks.has('target-movement') && !isDealFixed) await addSurveys(session, known);
  if (marks.has('setup')) await settleStart(session, known, isDealFixed);
  return { isDealFixed };
}

function replaysOf(session: Session): Replay[] {
  return session.games.flatMap(({ replay }) => replay ?? []);
}

function round(game: Game, goals: readonly Goal[]): PlannedGame[] {
  return Array.from({ length: GAMES_A_ROUND }, () => planGoalGame(game.planned.settings, goals));
}

async function meetRequirements(session: Session, known: Game, marks: PartMarks<ChaserPart>): Promise<void> {
  const roomy = session.games
    .filter(({ replay }) => replay)
    .reduce((a, b) => (energyOf(b) > energyOf(a) ? b : a));
  for (let done = 0; session.canGoOn; done++) {
    const replays = replaysOf(session);
    const planned = unmetRequirements(replays)
      .filter(({ part }) => marks.has(part))
      .flatMap(({ part, situations }) => {
        const isLastArrest = situations.includes('last arrest');
        if (done >= (isLastArrest ? ROUNDS.lastArrest : ROUNDS.others)) return [];
        // A win may take some hunting, and a walk to an edge some energy.
        if (part === 'player-movement') return situations.flatMap((one) => round(roomy, [one]).slice(2));
        return round(situations.includes('win') ? roomy : known, situations);
      });
    if (planned.length === 0) return;
    await session.playAll(planned);
  }
}

function energyOf({ run }: Game): number {
  return run.settings?.energy ?? 0;
}

/** Whether the same settings deal the same board, even once the clock has moved on. */
async function dealsSameBoard(session: Session, known: Game): Promise<boolean> {
  const first = known.replay?.game.screens[0];
  const again = { ...known.planned, goals: [], keys: 'q' };
  for (const isLater of [false, true]) {
    if (isLater) await session.awaitNewSeed();
    const other = (await session.playAll([again])).at(0)?.replay?.game.screens[0];
    if (!first || !other || !sameBoard(first, other)) return false;
  }
  return true;
}

async function addSurveys(session: Session, known: Game): Promise<void> {
  const model = session.games.find(({ run, replay }) => run.isSurvey && replay) ?? known;
  for (let done = 0, waits = 0; done < ROUNDS.survey && session.canGoOn; done++) {
    const before = surveysOf(replaysOf(session));
    if (before.flatMap(samplesOf).length >= AMPLE_SAMPLES) return;
    await session.playAll(round(model, ['survey']).slice(before.length === 1 && done === 0 ? -1 : 0));
    if (done === 0 || surveysOf(replaysOf(session)).length - before.length > 1) continue;
    if (waits++ === ROUNDS.newSeconds) return;
    await session.awaitNewSeed();
  }
}

/**
 * Games that share a clock seed can make a random start look fixed, so more are played with later seeds.
 * Confirming it in three later seconds brings a false verdict down to about 1 in 100,000.
 */
async function settleStart(session: Session, known: Game, isDealFixed: boolean): Promise<void> {
  for (let done = 0; done < ROUNDS.start && session.canGoOn; done++) {
    const isFixed = hasFixedStart(replaysOf(session).map(({ game }) => game));
    if (isFixed === false || (isFixed === undefined && isDealFixed)) return;
    await session.awaitNewSeed();
    const alike = round(known, ['quit']);
    await session.playAll(isFixed ? planStartGames(session.taken, done) : alike);
  }
}
