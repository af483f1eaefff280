import { setTimeout as sleep } from 'node:timers/promises';
import type { PartMarks } from '../../../autograder/parts';
import type { Marked } from '../../../autograder/reports/marked';
import { mapInParallel } from '../../../platform/process/parallel';
import { examine, type Examined, markExamined } from './check';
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

interface Opening {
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
  const opening = await open(session, first);
  const played = [opening.played, ...(await playAll(session, opening, rest))];
  const examined = played.map(({ run }, index) => examine(run, index));
  const unplayed = rest.length + 1 - played.length;

  // With one seed and scaled draws, a random start can look fixed; in later seconds it cannot for long.
  const mayConfirm = marks.has('setup') && !played.some(hadToBeStopped);
  for (let round = 0; mayConfirm && round < START_ROUNDS && looksFixed(examined); round++) {
    await sleep(1_010 - (Date.now() % 1_000));
    const more = await playAll(session, opening, planStartGames(taken, round));
    for (const { run } of more) examined.push(examine(run, examined.length));
  }

  const { judged, refused } = setAsideRefused(examined);
  const notes = [opening.note, refusalNote(refused), stopNote(played, unplayed)];
  const isBlank = judged.every(({ replay }) => !replay);
  return {
    title: 'CHASER',
    report: markExamined(judged, marks),
    note: notes.filter((note) => note !== '').join('\n'),
    output: isBlank ? opening.played.result.output.slice(-OUTPUT_SHOWN) : undefined,
  };
}

/** Plays the first game in both cases, to find one that the program obeys. Both quit keys are sent last. */
async function open(session: Session, game: PlannedGame): Promise<Opening> {
  const limit = Math.min(FIRST_GAME_MS, session.timeLimitMs);
  const both = await Promise.all(
    [`${game.keys}Qq`, `${game.keys.toUpperCase()}q`].map((keys) => play(session, { ...game, keys }, limit)),
  );
  const turns = both.map(
    ({ run }) => examine(run, 0).replay?.turns.filter(({ isBlocked }) => !isBlocked) ?? [],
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
async function playAll(session: Session, opening: Opening, games: readonly PlannedGame[]): Promise<Played[]> {
  if (opening.played.result.startError !== undefined) return [];
  const played = new Array<Played | undefined>(games.length);
  const waiting = games.entries();
  await mapInParallel([...Array(JOBS).keys()], JOBS, async () => {
    for (const [index, game] of waiting) {
      const limit = Math.min(opening.laterGameMs, session.deadline - performance.now());
      if (limit <= 0) return;
      const keys = opening.isUpperCase ? `${game.keys.toUpperCase()}q` : game.keys;
      const one = await play(session, { ...game, keys }, limit);
      if (one.result.timedOut && limit < opening.laterGameMs) return;
      played[index] = one;
      if (hadToBeStopped(one)) return;
    }
  });
  return played.filter((one) => one !== undefined);
}

function looksFixed(examined: readonly Examined[]): boolean {
  return hasFixedStart(examined.flatMap(({ replay }) => replay?.game ?? [])) === true;
}

/** A program may have its own bounds on the settings, as long as it plays a fair share of the games. */
function setAsideRefused(examined: readonly Examined[]): {
  judged: readonly Examined[];
  refused: readonly Examined[];
} {
  const refused = examined.filter(({ run, replay }) => !replay && run.mishap === undefined);
  const judged = examined.filter((one) => !refused.includes(one));
  return judged.length * 5 >= examined.length ? { judged, refused } : { judged: examined, refused: [] };
}

function refusalNote(refused: readonly Examined[]): string {
  if (refused.length === 0) return '';
  return `Left out ${plural(refused.length, 'game')} in which the program ended without a board, such as ${refused[0].title}.`;
}

function stopNote(played: readonly Played[], unplayed: number): string {
  const mishaps = played.flatMap(({ run }) => run.mishap ?? []);
  const sentences = [
    mishaps.length > 0
      ? `In ${plural(mishaps.length, 'game')} the program did not end by itself: it ${mishaps[0]}.`
      : '',
    unplayed > 0 ? `${plural(unplayed, 'game')} went unplayed for lack of time.` : '',
  ];
  return played[0].result.startError === undefined
    ? sentences.join(' ').trim()
    : `The program ${mishaps[0]}.`;
}
