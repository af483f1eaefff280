// Random play, from which the cases come. It is bounded by counts and never by the clock, so every machine plays alike.
import { DIRECTIONS } from '../../../engine/keys';
import { actionsIn } from '../../../engine/line';
import { Status } from '../../../engine/position';
import { openRng, type Rng } from '../../../engine/random';
import { shortestWin } from '../../../engine/search';
import { AddedPosition } from '../position';
import type { Rules } from '../rules';
import type { Settings } from '../settings';
import { callModule } from './call-module';
import { describePlace, type Reached } from './reached';
import { spread } from './spread';

/** One way to play, on one of the settings. */
interface Player {
  readonly play: () => void;
  readonly workPerRound: number;
  /** How long one game may take, if that is longer than usual. */
  readonly seconds?: number;
  /** The work that it may still do. A long game leaves a debt, which later rounds pay. */
  credit: number;
}

/**
 * Work is counted in characters of state, with more for each call and each action that is listed. The rest is how much
 * goes under one guard against endless loops, into one round of all the players, and into one search.
 */
const WORK = { call: 200, action: 5, perGuard: 50_000, round: 1_000_000, search: 20_000_000 };
const MAX_MOVES = { opening: 6, random: 200, careful: 1_000 };
const SEARCH_SECONDS = 120;
const ROUNDS_PER_BATCH = 4;
/** The first batch goes on for longer while some ending has been reached, but only a few times. */
const RARE_ENDINGS = { fewerThan: 30, rounds: 12 };

/** An endless series of batches of positions, each in a well-spread order. Parts with the same settings share one. */
export class Playouts {
  private readonly batches: Reached[][] = [];
  private readonly players: Player[];
  private readonly choices = openRng({ seed: 0 });
  private readonly endings = new Map<Status, number>();
  private deals = 0;
  private work = 0;
  private reached: Reached[] = [];
  private current?: Reached;

  constructor(
    private readonly rules: Rules,
    private readonly settings: readonly Settings[],
  ) {
    const player = (share: number, play: () => void, seconds?: number): Player => ({
      play,
      seconds,
      workPerRound: (share * WORK.round) / settings.length,
      credit: 0,
    });
    this.players = settings.flatMap((_, at) => [
      player(0.1, () => this.playAtRandom(at, this.choices.below(MAX_MOVES.opening))),
      player(0.3, () => this.playAtRandom(at, MAX_MOVES.random)),
      player(0.6, () => this.playCarefully(at)),
      ...(rules.whyNoSearch === undefined ? [player(1, () => this.searchForWin(at), SEARCH_SECONDS)] : []),
    ]);
  }

  batch(index: number): readonly Reached[] {
    while (this.batches.length <= index) {
      const goesOn = (round: number): boolean =>
        round < ROUNDS_PER_BATCH ||
        (this.batches.length === 0 && round < RARE_ENDINGS.rounds && this.hasRareEnding);
      for (let round = 0; goesOn(round); round++) this.playRound();
      this.batches.push(spread(this.reached, (reached) => reached));
      this.reached = [];
    }
    return this.batches[index];
  }

  private get hasRareEnding(): boolean {
    return [...this.endings.values()].some((count) => count < RARE_ENDINGS.fewerThan);
  }

  private playRound(): void {
    for (const player of this.players) {
      player.credit += player.workPerRound;
      while (player.credit > 0) {
        this.work = 0;
        const playSome = (): void => {
          while (this.work < Math.min(player.credit, WORK.perGuard)) player.play();
        };
        callModule('Random play', playSome, () => describePlace(this.current), player.seconds);
        player.credit -= this.work;
      }
    }
  }

  private playAtRandom(settings: number, maxMoves: number): void {
    const chance = openRng({ seed: this.deals++ });
    let from: Reached | undefined = this.deal(settings, chance);
    while (from?.status === Status.Playing && from.turn < maxMoves) {
      from = this.tryMoves(from, chance).next().value;
    }
  }

  /** Keeps each ending that it meets, but plays on with another move, and so comes to full boards and late wins. */
  private playCarefully(settings: number): void {
    const chance = openRng({ seed: this.deals++ });
    const isLast = ({ status }: Reached): boolean => status === Status.Won && this.rules.module.players !== 2;
    let from: Reached | undefined = this.deal(settings, chance);
    while (from?.status === Status.Playing && from.turn < MAX_MOVES.careful) {
      const tried: Iterable<Reached> = this.tryMoves(from, chance);
      from = undefined;
      for (from of tried) if (from.status === Status.Playing || isLast(from)) break;
    }
  }

  /** Chance never solves a puzzle, so the search that gives hints does. It rests once wins are common. */
  private searchForWin(settings: number): void {
    if ((this.endings.get(Status.Won) ?? 0) >= RARE_ENDINGS.fewerThan * (this.batches.length + 1)) {
      this.work += WORK.round;
      return;
    }
    const seed = this.deals++;
    const chance = openRng({ seed });
    let from = this.deal(settings, chance);
    const start = AddedPosition.deal(this.rules, this.settings[settings], { seed });
    const workPerPosition = (start.movesToTry().length + 1) * (WORK.call + from.state.length);
    const isOutOfTime = (): boolean => (this.work += workPerPosition) > WORK.search / this.settings.length;
    for (const key of shortestWin(start, { isOutOfTime }).keys) {
      from = this.step(from, actionsIn(key)[0], chance) ?? from;
    }
  }

  /** What each legal move leads to, in a random order. A move is played only when it is asked for. */
  private *tryMoves(from: Reached, chance: Rng): Generator<Reached, undefined> {
    const moves = this.movesAt(from);
    this.work += WORK.action * moves.length;
    while (moves.length > 0) {
      const next = this.step(from, moves.splice(this.choices.below(moves.length), 1)[0], chance);
      if (next) yield next;
    }
  }

  private movesAt(from: Reached): string[] {
    this.current = from;
    return this.rules.hasOwnActions ? this.rules.actions(from.state) : [...DIRECTIONS];
  }

  private deal(settings: number, chance: Rng): Reached {
    this.current = undefined;
    const state = this.rules.deal(this.settings[settings], chance);
    this.work += WORK.call + state.length;
    return this.keep({ settings, start: state, state, status: this.rules.status(state), turn: 0 });
  }

  private step(from: Reached, move: string, chance: Rng): Reached | undefined {
    const { settings, start, turn } = from;
    const last = { move, from };
    this.current = { ...from, last };
    this.work += WORK.call + from.state.length;
    const state = this.rules.step(from.state, move, chance);
    if (state === undefined) return undefined;
    return this.keep({ settings, start, state, status: this.rules.status(state), turn: turn + 1, last });
  }

  private keep(reached: Reached): Reached {
    const { status } = reached;
    if (status !== Status.Playing) this.endings.set(status, (this.endings.get(status) ?? 0) + 1);
    this.reached.push(reached);
    return reached;
  }
}
