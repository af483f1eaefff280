import { NotMarked } from '../../../autograder/verdict';
import type { Confinement } from '../../../platform/process/confinement';
import { Conversation } from '../../../platform/process/conversation';
import { Interference } from '../../../platform/process/interference';
import { runProcess } from '../../../platform/process/run-process';
import type { Ending, StartOptions } from '../../../platform/process/start-process';
import type { Observation } from './live/bot';
import { LiveGame, type PlayOptions, type ProgramProfile } from './live/live-game';
import { linesOf, wordingOf } from './live/questions';
import type { PlannedGame } from './plan';
import { type ChaserRunSettings, type Dialogue, type LocalRun, SETTING_NAMES, type SettingName } from './run';
import { KEY_MARK } from './transcript/read';

/** A student's program, and how to run it. */
export interface Program {
  /** With placeholders such as `{rows}`. */
  readonly command: readonly string[];
  readonly cwd: string;
  readonly confinement?: Confinement;
  /** For all of its games. */
  readonly timeLimitMs: number;
  /** It was built by gridref, and so has a clock that gridref sets for each game. */
  readonly hasOwnClock?: boolean;
}

export interface PlayResult {
  readonly run: LocalRun;
  /** The end of what it printed. */
  readonly output: string;
  /** Its own time until its first board, or for the whole game if its keys were sent ahead. */
  readonly openingMs: number;
  /** Its own time over its last reply. */
  readonly lastReplyMs: number;
  /** It hung, or passed a limit, before the game was over. */
  readonly wasStopped: boolean;
  readonly firstSeen?: Observation;
  /** It showed no board, but might with other answers to its questions. */
  readonly mayRetry?: boolean;
}

interface Outcome extends Partial<Ending> {
  readonly truncated?: boolean;
  readonly timedOut?: boolean;
}

/** Room for the long game with a colour code on every cell. */
const MAX_OUTPUT = 4 * 1024 * 1024;
/** Added to the keys of a program that stopped asking for moves, so that an early stop is judged as one. */
const UNASKED_KEYS = 'dd';

export function settingsTaken(command: readonly string[]): Set<SettingName> {
  return new Set(SETTING_NAMES.filter((name) => command.some((word) => word.includes(`{${name}}`))));
}

function startOptions(
  { command, cwd, confinement }: Program,
  settings: ChaserRunSettings,
  seed: number,
): StartOptions {
  const fill = (word: string): string =>
    SETTING_NAMES.reduce((text, name) => text.replaceAll(`{${name}}`, String(settings[name])), word);
  return { command: command.map(fill), cwd, confinement, env: { GRIDREF_GAME: String(seed) } };
}

/** Plays a game key by key, each when the program asks for it. */
export async function playLive(
  program: Program,
  game: PlannedGame,
  profile: ProgramProfile,
  options: PlayOptions,
): Promise<PlayResult> {
  const passed = Object.fromEntries(
    [...settingsTaken(program.command)].map((name) => [name, game.settings[name]]),
  );
  const conversation = await Conversation.start(
    startOptions(program, game.settings, options.seed),
    MAX_OUTPUT,
    options.deadline,
  );
  if (typeof conversation === 'string') throw cannotStart(program, conversation);

  const live = new LiveGame(conversation, game, profile, options);
  let openingMs: number;
  try {
    await live.open(passed);
    openingMs = conversation.ownMs;
    await live.play();
  } finally {
    await conversation.close();
  }
  const farewell = await conversation.close();
  if (farewell.startError !== undefined) throw cannotStart(program, farewell.startError);
  if (farewell.interference !== undefined) throw new Interference(farewell.interference);
  const { state, exchanges, hasSaidEnd, firstSeen, mayRetry, lastReplyMs } = live;
  const outcome = {
    ...(state === 'exited' && farewell),
    timedOut: state === 'stuck' || state === 'late',
    truncated: state === 'flooding',
  };
  const failure = failureOf(outcome, lastReplyMs);
  const run: LocalRun = {
    transcript: exchanges.map(({ text }) => text).join(`\n${KEY_MARK}\n`),
    keys: live.keys + (live.wantsMove ? '' : UNASKED_KEYS),
    settings: live.settings,
    failure,
    dialogue: dialogueOf(live, failure !== undefined),
    isSurvey: game.goals.includes('survey'),
  };
  const wasStopped = isStop(outcome) && !hasSaidEnd;
  return { run, output: farewell.output, openingMs, lastReplyMs, wasStopped, firstSeen, mayRetry };
}

function cannotStart({ command }: Program, cause: string): NotMarked {
  return new NotMarked(`${command[0]} could not be started: ${cause}.`);
}

function dialogueOf({ exchanges, wantsMove, hasSaidEnd }: LiveGame, hasFailed: boolean): Dialogue {
  const last = exchanges.at(-1);
  const earlier = new Set(
    [...exchanges.slice(0, 2), ...exchanges.slice(-2, -1)]
      .filter((exchange) => exchange !== last)
      .flatMap(({ text }) => linesOf(text).map(wordingOf)),
  );
  return {
    asksAfter: exchanges.map(({ asksForMove }) => asksForMove),
    endsAfterBoard: !wantsMove && last?.showsBoard === true,
    failsOnKey: hasFailed && !hasSaidEnd && last?.showsBoard === false,
    closingLines: linesOf(last?.text.slice(0, 20_000) ?? '').filter((line) => !earlier.has(wordingOf(line))),
  };
}

/** For a program that shows nothing until its input has ended. */
export async function playKeysAhead(
  program: Program,
  { settings, keys }: PlannedGame,
  options: PlayOptions,
): Promise<PlayResult> {
  const typed = options.isUpperCase ? `${keys.toUpperCase()}q` : `${keys}Q`;
  const result = await runProcess({
    ...startOptions(program, settings, options.seed),
    input: typed.replace(/./g, '$&\n'),
    timeLimitMs: options.replyMs,
    wallLimitMs: options.deadline - performance.now(),
    maxOutputBytes: MAX_OUTPUT,
    stopWhenFull: true,
  });
  if (result.startError !== undefined) throw cannotStart(program, result.startError);
  return {
    run: { transcript: result.stdout, keys, settings, failure: failureOf(result, options.replyMs) },
    output: result.output,
    openingMs: result.usage.ownMs,
    lastReplyMs: result.usage.ownMs,
    wasStopped: isStop(result),
  };
}

function failureOf({ truncated, timedOut, signal, limit }: Outcome, replyMs: number): string | undefined {
  if (limit !== undefined) return `was stopped at ${limit}`;
  if (truncated) return 'printed without end, and was stopped';
  if (timedOut) return `was still running after ${Number((replyMs / 1000).toFixed(1))} s, and was stopped`;
  return signal ? `crashed (${signal})` : undefined;
}

function isStop({ timedOut = false, truncated = false, limit }: Outcome): boolean {
  return timedOut || truncated || limit !== undefined;
}
