import { setTimeout as sleep } from 'node:timers/promises';
import { mapInParallel } from '../../../platform/concurrency';
import { type ReplayedRun, replayRun } from './check';
import { newProfile, type ProgramProfile } from './live/live-game';
import { MAX_WAYS_THROUGH_MENUS } from './live/opening';
import { planDefaultGame, planGames, type PlannedGame } from './plan';
import { playKeysAhead, playLive, type PlayResult, type Program, settingsTaken } from './play';
import { SETTING_NAMES, type SettingName } from './run';
import { findGlyphs, type Glyphs } from './transcript/glyphs';

/** In the program's own time. The first game may have to start a virtual machine, and sets the limit for the others. */
const FIRST_REPLY_MS = 10_000;
const LATER_REPLY_MS = { usual: 5_000, afterHang: 1_000, perFirstGameMs: 10 };
/** How many games are played at once. The check ends after as many hangs. */
const JOBS = 4;
/** A command that compiles first. Its games run one at a time, or each would overwrite another's executable. */
const REBUILDS = /(?:^|[\s;&(])(?:c?make|cc|gcc|[gc]\+\+|clang(?:\+\+)?|javac|rustc|build)\s[^]*(?:&&|;)/;

export type Game = PlayResult & ReplayedRun & { readonly planned: PlannedGame };

/** All the games of one program, and what the first of them show about how to play it. */
export class Session {
  readonly games: Game[] = [];
  /** The settings that the program takes, on its command line or by asking. */
  taken: ReadonlySet<SettingName>;
  /** The one case in which keys move the player, if not both do. */
  onlyCase?: 'upper' | 'lower';
  isLive = true;
  private readonly profile: ProgramProfile = newProfile();
  private readonly deadline: number;
  private replyMs = FIRST_REPLY_MS;
  /** How many games were started. Retries of the first do not count. */
  private started = 1;
  private hangs = 0;

  constructor(private readonly program: Program) {
    this.deadline = performance.now() + program.timeLimitMs;
    this.taken = settingsTaken(program.command);
  }

  get glyphs(): Glyphs | undefined {
    return this.profile.glyphs;
  }

  get canGoOn(): boolean {
    return this.hangs < JOBS && !this.isOutOfTime;
  }

  get isOutOfTime(): boolean {
    return performance.now() >= this.deadline;
  }

  /** It hung before any turn, so more time would show no more of it. */
  get hangsAtOnce(): boolean {
    const [{ replay, wasStopped, lastReplyMs }] = this.games;
    if (replay) return replay.turns.length === 0 && wasStopped && lastReplyMs >= LATER_REPLY_MS.afterHang;
    // Any program but one that gridref built may still be starting.
    return this.program.hasOwnClock === true && lastReplyMs >= LATER_REPLY_MS.usual;
  }

  /** Plays the first game until it is known how to reach a board, and which keys the program obeys. */
  async begin(): Promise<void> {
    const lower = await this.findWayToPlay();
    const mayTryUpper = lower.replay !== undefined && !lower.wasStopped;
    const upper = mayTryUpper ? await this.play(lower.planned, true) : lower;
    if (obeys(lower) !== obeys(upper)) this.onlyCase = obeys(upper) ? 'upper' : 'lower';
    const first = this.onlyCase === 'upper' ? upper : lower;
    this.games.push(first);
    this.taken = new Set(
      SETTING_NAMES.filter((name) => this.taken.has(name) || first.run.settings?.[name] !== undefined),
    );
    const { usual, afterHang, perFirstGameMs } = LATER_REPLY_MS;
    this.replyMs = first.wasStopped ? afterHang : usual + perFirstGameMs * first.openingMs;
  }

  /**
   * Each hang retires a worker for good. A program that always hangs thus costs one timeout in all, and which games
   * are played does not depend on which worker is the quickest.
   */
  async playAll(planned: readonly PlannedGame[]): Promise<Game[]> {
    const jobs = REBUILDS.test(this.program.command.join(' ')) ? 1 : JOBS - this.hangs;
    const played = new Array<Game | undefined>(planned.length);
    const waiting = planned.entries();
    const number = this.started;
    this.started += planned.length;
    await mapInParallel([...Array(jobs).keys()], jobs, async () => {
      for (const [index, game] of waiting) {
        if (!this.canGoOn) return;
        const one = await this.play(game, this.onlyCase === 'upper', number + index);
        if (this.isOutOfTime) return;
        played[index] = one;
        if (one.wasStopped) this.hangs++;
        if (one.wasStopped && jobs > 1) return;
      }
    });
    const games = played.filter((one) => one !== undefined);
    this.games.push(...games);
    return games;
  }

  /** A program that seeds by the clock deals the same game throughout one second. */
  async awaitNewSeed(): Promise<void> {
    if (!this.program.hasOwnClock) await sleep(1_010 - (Date.now() % 1_000));
  }

  private async findWayToPlay(): Promise<Game> {
    const [first] = planGames(new Set(SETTING_NAMES));
    const [fitted] = planGames(this.taken);
    // What is not on the command line may yet be asked for.
    const planned = { ...fitted, settings: { ...first.settings, ...fitted.settings } };
    let live = await this.play(planned);
    for (let ways = 1; live.mayRetry && ways < MAX_WAYS_THROUGH_MENUS; ways++) {
      live = await this.play(planned);
    }
    if (!live.replay && !live.wasStopped) {
      const usual = await this.play(planDefaultGame(this.taken));
      if (usual.replay) live = usual;
    }
    if (turnsOf(live) > 0 || this.isOutOfTime) return live;
    // What looked like a hang may be a program that polls its input, and so never waits on it.
    if (live.wasStopped) this.replyMs = LATER_REPLY_MS.usual;
    else if (live.replay && turnsOf(await this.play(live.planned, true)) > 0) return live;

    this.isLive = false;
    const ahead = await this.play(fitted);
    this.isLive = live.replay ? turnsOf(ahead) === 0 : !ahead.replay;
    return this.isLive ? live : ahead;
  }

  private async play(planned: PlannedGame, isUpperCase = false, seed = 0): Promise<Game> {
    const { program, profile, replyMs, deadline } = this;
    const options = { isUpperCase, seed, replyMs, deadline };
    const played = await (this.isLive
      ? playLive(program, planned, profile, options)
      : playKeysAhead(program, planned, options));
    if (!this.isLive && this.games.length === 0) {
      profile.glyphs = findGlyphs(played.run.transcript, planned.settings);
    }
    return { ...played, ...replayRun(played.run, seed, profile.glyphs), planned };
  }
}

function turnsOf({ replay }: Game): number {
  return replay?.turns.length ?? 0;
}

function obeys({ replay }: Game): boolean {
  return replay?.turns.some(({ isBlocked, landed, due }) => !isBlocked && landed === due) ?? false;
}
