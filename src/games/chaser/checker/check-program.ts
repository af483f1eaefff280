import { setTimeout as sleep } from 'node:timers/promises';
import type { PartMarks } from '../../../autograder/parts';
import type { Marked } from '../../../autograder/reports/marked';
import { mapInParallel } from '../../../platform/process/parallel';
import { replayRun, type ReplayedRun, markReplayed } from './check';
import { plural } from './judge/evidence';
import type { ChaserPart } from './judge/game';
import { hasFixedStart } from './judge/setup';
import { planGames, type PlannedGame, planStartGames } from './plan';
import { hadToBeStopped, play, type Played, type Program, settingsTaken } from './play';

/** The first game may have to start a virtual machine. How long it takes sets the limit for the others. */
const FIRST_GAME_MS = 6_000;
const LATER_GAME_MS = { usual: 5_000, afterHang: 1_000, perFirstGameMs: 10 };
/** The games played at once, and also the hangs that are waited for. */
const JOBS = 4;
const START_ROUNDS = 3;
const OUTPUT_SHOWN = 2_000;

type Session = Program & { readonly deadline: number };

interface FirstGame {
  readonly played: Played;
  readonly isUpperCase: boolean;
  readonly laterGameMs: number;
  readonly note: string;
}

/** Plays a console CHASER program with blind keys, and marks what it prints. */
export async function checkProgram(program: Program, marks: PartMarks<ChaserPart>): Promise<Marked> {
  const session = { ...program, deadline: performance.now() + program.timeLimitMs };
  const taken = settingsTaken(program.command);
  const [first, ...rest] = planGames(taken);
  const firstGame = await playFirstGame(session, first);
  const played = [firstGame.played, ...(await playAll(session, firstGame, rest))];
  const replayed = played.map(({ run }, index) => replayRun(run, index));
  const unplayed = rest.length + 1 - played.length;

  // With one seed and scaled draws, a random start can look fixed; in later seconds it cannot for long.
  const mayConfirm = marks.has('setup') && !played.some(hadToBeStopped);
  for (let round = 0; mayConfirm && round < START_ROUNDS && looksFixed(replayed); round++) {
    await sleep(1_010 - (Date.now() % 1_000));
    const more = await playAll(session, firstGame, planStartGames(taken, round));
    for (const { run } of more) replayed.push(replayRun(run, replayed.length));
  }

  const { judged, refused } = setAsideRefused(replayed);
  const notes = [firstGame.note, refusalNote(refused), stopNote(played, unplayed)];
  const isBlank = judged.every(({ replay }) => !replay);
  return {
    title: 'CHASER',
    report: markReplayed(judged, marks),
    note: notes.filter((note) => note !== '').join('\n'),
    output: isBlank ? firstGame.played.result.output.slice(-OUTPUT_SHOWN) : undefined,
  };
}

/** Plays the first game in both cases, to find one that the program obeys. Both quit keys are sent last. */
async function playFirstGame(session: Session, game: PlannedGame): Promise<FirstGame> {
  const limit = Math.min(FIRST_GAME_MS, session.timeLimitMs);
  const both = await Promise.all(
    [`${game.keys}Qq`, `${game.keys.toUpperCase()}q`].map((keys) => play(session, { ...game, keys }, limit)),
  );
  const turns = both.map(
    ({ run }) => replayRun(run, 0).replay?.turns.filter(({ isBlocked }) => !isBlocked) ?? [],
  );
  const [lower, upper] = turns.map((free) => free.some(({ landed, due }) => landed === due));
  const isUpperCase = upper && !lower;
  const played = both[Number(isUpperCase)];
  const { usual, afterHang, perFirstGameMs } = LATER_GAME_MS;
  const allowance = hadToBeStopped(played) ? 0 : perFirstGameMs * played.ms;
  return {
    played,
    isUpperCase,
    laterGameMs: (both.some(({ result }) => result.timedOut) ? afterHang : usual) + allowance,
    note:
      lower !== upper
        ? `Only ${isUpperCase ? 'upper' : 'lower'}-case keys moved the player. That costs no marks, but both should.`
        : '',
  };
}

/** Each hang takes up one of the jobs for good, so that hangs are waited for side by side and only once. */
async function playAll(
  session: Session,
  firstGame: FirstGame,
  games: readonly PlannedGame[],
): Promise<Played[]> {
  if (firstGame.played.result.startError !== undefined) return [];
  const played = new Array<Played | undefined>(games.length);
  const waiting = games.entries();
  await mapInParallel([...Array(JOBS).keys()], JOBS, async () => {
    for (const [index, game] of waiting) {
      const limit = Math.min(firstGame.laterGameMs, session.deadline - performance.now());
      if (limit <= 0) return;
      const keys = firstGame.isUpperCase ? `${game.keys.toUpperCase()}q` : game.keys;
      const one = await play(session, { ...game, keys }, limit);
      if (one.result.timedOut && limit < firstGame.laterGameMs) return;
      played[index] = one;
      if (hadToBeStopped(one)) return;
    }
  });
  return played.filter((one) => one !== undefined);
}

function looksFixed(replayed: readonly ReplayedRun[]): boolean {
  return hasFixedStart(replayed.flatMap(({ replay }) => replay?.game ?? [])) === true;
}

/** A program may have its own bounds on the settings, as long as it plays a fair share of the games. */
function setAsideRefused(replayed: readonly ReplayedRun[]): {
  judged: readonly ReplayedRun[];
  refused: readonly ReplayedRun[];
} {
  const refused = replayed.filter(({ run, replay }) => !replay && run.failure === undefined);
  const judged = replayed.filter((one) => !refused.includes(one));
  return judged.length * 5 >= replayed.length ? { judged, refused } : { judged: replayed, refused: [] };
}

function refusalNote(refused: readonly ReplayedRun[]): string {
  if (refused.length === 0) return '';
  return `Left out ${plural(refused.length, 'game')} in which the program ended without a board, such as ${refused[0].title}.`;
}

function stopNote(played: readonly Played[], unplayed: number): string {
  const failures = played.flatMap(({ run }) => run.failure ?? []);
  const sentences = [
    failures.length > 0
      ? `In ${plural(failures.length, 'game')} the program did not end by itself: it ${failures[0]}.`
      : '',
    unplayed > 0 ? `${plural(unplayed, 'game')} went unplayed for lack of time.` : '',
  ];
  return played[0].result.startError === undefined
    ? sentences.join(' ').trim()
    : `The program ${failures[0]}.`;
}
