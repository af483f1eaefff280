import { CHASER_DEFAULTS } from '../rules/deal';
import type { Observation } from './live/bot';
import { newProfile, type ProgramProfile } from './live/live-game';
import { MAX_WAYS_THROUGH_MENUS } from './live/opening';
import { isShare, settingsNamedIn, type SettingWord } from './live/questions';
import { playLive, type PlayResult, type Program } from './play';
import { SETTING_NAMES, type SettingName } from './run';

/** What a usage line says of one argument. */
type Hint = SettingWord | 'other' | undefined;

/** Two sets of numbers that differ from each other, from the brief's defaults, and from setting to setting. */
const TRIALS = [
  { rows: 12, cols: 17, obstacles: 9, targets: 6, energy: 24, size: 12, other: 7 },
  { rows: 18, cols: 11, obstacles: 14, targets: 8, energy: 31, size: 18, other: 7 },
];
/** For a program with tight bounds. */
const MODEST_TRIALS = [
  { rows: 10, cols: 8, obstacles: 6, targets: 3, energy: 20, size: 10, other: 7 },
  { rows: 7, cols: 10, obstacles: 9, targets: 5, energy: 16, size: 8, other: 7 },
];
/** Each number suits any setting, in case the order is none of the usual ones. */
const ANY_ORDER_TRIALS = [
  { rows: 12, cols: 15, obstacles: 10, targets: 18, energy: 8, size: 12, other: 7 },
  { rows: 17, cols: 9, obstacles: 14, targets: 11, energy: 20, size: 17, other: 7 },
];
const USUAL_ORDERS: readonly (readonly Hint[])[] = [
  SETTING_NAMES,
  ['rows', 'cols', 'energy'],
  ['rows', 'cols', 'targets', 'energy'],
  ['rows', 'cols', 'energy', 'obstacles', 'targets'],
  ['rows', 'cols'],
  ['size'],
  [...SETTING_NAMES, 'other'],
];
const REPLY_MS = 5_000;
/** A faulty program may miss a count by a few in the two trials together, and must still be held to it. */
const MAX_MISS = 4;
const MAX_HANGS = 2;

/**
 * The arguments that the program takes, as placeholders, going by what its first board makes of trial numbers.
 * They are a guess if no trial showed a board.
 */
export async function findArguments(
  program: Program,
): Promise<{ words: readonly string[]; isGuess?: boolean }> {
  const trial = new Trial(program);
  const bare = await trial.run([]);
  const hints = bare.firstSeen ? [] : hintsIn(bare.output);
  const orders = [...(hints.length > 0 ? [hints] : []), ...USUAL_ORDERS];
  for (const trials of [TRIALS, MODEST_TRIALS, ANY_ORDER_TRIALS]) {
    for (const order of orders) {
      const numbers = trials.map((values) => order.map((hint) => values[hint ?? 'other']));
      const observations = await trial.firstBoards(numbers);
      if (!observations) continue;
      const words = placeholdersFor(numbers, observations, order === hints ? hints : []);
      // A program that runs without arguments may well ignore them.
      const used = words.findLastIndex((word) => word.startsWith('{')) + 1;
      return { words: bare.firstSeen ? words.slice(0, used) : words };
    }
  }
  // The check will then show what the program makes of the likeliest arguments.
  if (bare.firstSeen) return { words: [] };
  const words = orders[0].map((hint) => (isSetting(hint) ? `{${hint}}` : String(CHASER_DEFAULTS.rows)));
  return { words, isGuess: true };
}

class Trial {
  private readonly profile: ProgramProfile = newProfile();
  private readonly deadline: number;
  private hangs = 0;

  constructor(private readonly program: Program) {
    this.deadline = performance.now() + program.timeLimitMs;
  }

  async firstBoards(trials: readonly number[][]): Promise<Observation[] | undefined> {
    const observations: Observation[] = [];
    for (const numbers of trials) {
      const seen = this.hangs < MAX_HANGS ? (await this.run(numbers)).firstSeen : undefined;
      if (!seen) return undefined;
      observations.push(seen);
    }
    return observations;
  }

  /** Settings that the program asks for are given their defaults, so they do not follow the trial's numbers. */
  async run(numbers: readonly number[]): Promise<PlayResult> {
    const command = [...this.program.command, ...numbers.map(String)];
    for (let ways = 1; ; ways++) {
      const game = { settings: {}, goals: [], keys: 'q' };
      const played = await playLive({ ...this.program, command }, game, this.profile, {
        isUpperCase: false,
        seed: ways,
        replyMs: REPLY_MS,
        deadline: this.deadline,
      });
      if (played.wasStopped && !played.firstSeen && !played.mayRetry) this.hangs++;
      if (!played.mayRetry || ways === MAX_WAYS_THROUGH_MENUS) {
        if (!played.firstSeen) this.profile.wrongAnswers.clear();
        return played;
      }
    }
  }
}

function isSetting(hint: Hint): hint is SettingName {
  return SETTING_NAMES.some((name) => name === hint);
}

/** From the line that names most settings, as in "Usage: game <rows> <cols> <energy>". */
function hintsIn(usage: string): Hint[] {
  const lines = usage
    .replace(/\S*gridref-game/g, '')
    .split('\n')
    .map((line): Hint[] => {
      const bracketed = line.match(/<[^<>]+>|\[[^[\]]+\]/g) ?? [];
      if (bracketed.length < 2) return settingsNamedIn(line);
      return bracketed.map((word) =>
        isShare(word) || /seed/i.test(word) ? 'other' : settingsNamedIn(word).at(-1),
      );
    });
  return lines.reduce(
    (best, next) => (next.filter(Boolean).length > best.filter(Boolean).length ? next : best),
    [],
  );
}

/** How far a setting on the board is from a number. Where the edges cannot be seen, the board may be larger. */
function miss(
  name: SettingName,
  { size, isExact, obstacles, targets, energy }: Observation,
  number: number,
): number {
  const shown = {
    rows: size.rows,
    cols: size.cols,
    obstacles: obstacles.length,
    targets: targets.length,
    energy,
  }[name];
  if (shown === undefined) return Infinity;
  const isHidden = !isExact && (name === 'rows' || name === 'cols') && shown <= number;
  return isHidden ? (number - shown) / 3 : Math.abs(number - shown);
}

function placeholdersFor(
  trials: readonly number[][],
  observations: readonly Observation[],
  hints: readonly Hint[],
): string[] {
  const places = [...trials[0].keys()];
  const missOf = (name: SettingName, numbers: readonly number[]): number =>
    observations.reduce((sum, seen, trial) => sum + miss(name, seen, numbers[trial]), 0);
  const pairs = SETTING_NAMES.flatMap((name) =>
    places.map((place) => ({
      name,
      place,
      miss: missOf(
        name,
        trials.map((numbers) => numbers[place]),
      ),
    })),
  );
  const names = new Map<number, SettingName>();
  const isFree = (name: SettingName): boolean => ![...names.values()].includes(name);
  for (const { name, place, miss } of pairs.sort((a, b) => a.miss - b.miss)) {
    // A number that the program fixed itself misses by at least the difference between the trials.
    const fits =
      miss <= MAX_MISS && miss < Math.abs(trials[0][place] - trials[1][place]) && hints[place] !== 'other';
    if (fits && isFree(name) && !names.has(place)) names.set(place, name);
  }
  // A setting that the program names but gets wrong, or does not show, is still passed to it.
  for (const place of places.filter((one) => !names.has(one))) {
    const left = SETTING_NAMES.filter(isFree);
    const isLastOfFive = hints.length === 0 && places.length === SETTING_NAMES.length && left.length === 1;
    const name = isLastOfFive && observations[0].energy === undefined ? left[0] : hints[place];
    if (isSetting(name) && isFree(name)) names.set(place, name);
  }
  return places.map((place) => (names.has(place) ? `{${names.get(place)}}` : String(trials[0][place])));
}
