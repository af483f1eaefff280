import { joinLines, type Size } from '../../engine/grid';
import { ControlKey, DIRECTIONS, type Move } from '../../engine/keys';
import { actionMove, actionsIn } from '../../engine/line';
import { Outcome, type Position, Status, type Step } from '../../engine/position';
import { openRng, type RandomSeed } from '../../engine/random';
import type { Figure } from '../../engine/scene';
import { fromJson } from '../../platform/db/database';
import type { Figures, Layout } from './answers';
import { boardLines, glyphRows } from './board-text';
import { playReplies, readSeating, type Seating } from './opponent';
import type { Rules } from './rules';
import { type Settings, wordsOf } from './settings';

/** What no move changes. */
interface Setup extends Size {
  readonly randomSeed: RandomSeed;
  /** The board's glyphs as they were dealt. */
  readonly glyphs: string;
  readonly seating?: Seating;
}

/** All that a position shows, from the player's seat. */
interface Snapshot {
  /** Of the module that took it. */
  readonly digest: string;
  readonly status: Status;
  readonly score?: number;
  readonly actions: readonly string[];
  readonly layout: Layout;
  readonly figures: Figures;
  readonly replies?: string[];
}

/** Copying this much of a state costs about as much as moving one piece of a built-in game. */
const STATE_LENGTH_PER_COST = 30;

const FOR_SEAT_2 = new Map([
  [Status.Won, Status.Lost],
  [Status.Lost, Status.Won],
]);

/**
 * A moment of an added game at which it is the player's turn, or the game is over. Blocked moves are not logged.
 * It asks the module only for what it is asked itself, and only `step` needs the module once there is a snapshot.
 */
export class AddedPosition implements Position {
  /** What the snapshot holds, or the module has said so far. */
  private known?: { -readonly [Name in keyof Snapshot]?: Snapshot[Name] };
  private withNewSnapshot?: AddedPosition;

  private constructor(
    readonly rules: Rules,
    readonly setup: Setup,
    /** The module's state, as JSON. */
    private readonly state: string,
    /** The draws made so far from the game's random stream. */
    private readonly draws: number,
    /** As JSON. */
    private readonly snapshot?: string,
  ) {}

  /** `settings` and `seating` have been read. In seat 2, the deal includes the opponent's opening. */
  static deal(rules: Rules, settings: Settings, randomSeed: RandomSeed, seating?: Seating): AddedPosition {
    const rng = openRng(randomSeed);
    const { state, replies } = playReplies(rules, seating, rules.deal(settings, rng), rng);
    const layout = rules.layout(state, seating?.seat);
    const { rows, cols, glyphs } = layout;
    const start = new AddedPosition(rules, { rows, cols, randomSeed, glyphs, seating }, state, rng.draws);
    start.known = { layout, replies };
    return start;
  }

  /** `request` holds the settings and, in a game for two, the seating. Any that is wrong is refused by name. */
  static dealRequest(rules: Rules, request: object, randomSeed: RandomSeed): AddedPosition {
    const seating = readSeating(rules, request);
    const settings = Object.entries(request).filter(([name]) => !(seating && Object.hasOwn(seating, name)));
    return AddedPosition.deal(rules, rules.readSettings(Object.fromEntries(settings)), randomSeed, seating);
  }

  static loadDeal(rules: Rules, deal: string): AddedPosition {
    const end = deal.indexOf('\n');
    return AddedPosition.read(rules, fromJson<Setup>(deal.slice(0, end)), deal.slice(end + 1));
  }

  private static read(rules: Rules, setup: Setup, saved: string): AddedPosition {
    const [identity, snapshot] = saved.split('\n');
    const space = identity.indexOf(' ');
    return new AddedPosition(
      rules,
      setup,
      identity.slice(space + 1),
      Number(identity.slice(0, space)),
      snapshot,
    );
  }

  get kind(): string {
    return this.rules.module.kind;
  }

  get rows(): number {
    return this.setup.rows;
  }

  get cols(): number {
    return this.setup.cols;
  }

  get player(): number {
    return this.layout.player;
  }

  /** Players can see it in limits, so it must not depend on what is hidden. */
  get turnCost(): number {
    const length = this.rules.module.hidesState ? 4 * this.rows * this.cols : this.state.length;
    return Math.ceil(length / STATE_LENGTH_PER_COST);
  }

  get bytes(): number {
    return this.state.length + 3 * (this.snapshot?.length ?? 0);
  }

  get status(): Status {
    const { shown } = this;
    if (shown.status) return shown.status;
    const status = this.rules.status(this.state);
    return (shown.status = this.setup.seating?.seat === 2 ? (FOR_SEAT_2.get(status) ?? status) : status);
  }

  get score(): number | undefined {
    if (this.snapshot !== undefined) return this.shown.score;
    const score = this.rules.score(this.state);
    return score && this.setup.seating?.seat === 2 ? -score : score;
  }

  get layout(): Layout {
    return (this.shown.layout ??= this.rules.layout(this.state, this.setup.seating?.seat, this.setup));
  }

  /** The opponent's moves since the player's last, unless they may be secret. */
  get replies(): string[] | undefined {
    return this.setup.seating && !this.rules.module.hidesState ? this.shown.replies : undefined;
  }

  /** The module's figures, and the seed unless it is secret, or would show what is still hidden. */
  get details(): Figures {
    const { randomSeed } = this.setup;
    const hides = this.rules.module.hidesState && this.status === Status.Playing;
    return { ...this.ownFigures, ...('seed' in randomSeed && !hides && { seed: randomSeed.seed }) };
  }

  get figures(): Figure[] {
    const { score, ownFigures } = this;
    return Object.entries({ ...(score !== undefined && { score }), ...ownFigures }).map(([name, value]) => ({
      label: wordsOf(name)
        .trim()
        .replace(/^./, (letter) => letter.toUpperCase()),
      value: String(value),
    }));
  }

  /** The same for two positions of a game only if the same future lies ahead of both. */
  get identity(): string {
    return `${this.draws} ${this.state}`;
  }

  /** The digest of the module that took its snapshot, if it has one. */
  get snapshotBy(): string | undefined {
    return this.shown.digest;
  }

  actions(): readonly string[] {
    const { rules, shown } = this;
    if (this.status !== Status.Playing) return [];
    // Which keys are blocked may be part of what is hidden.
    if (rules.module.hidesState && !rules.hasOwnActions) return DIRECTIONS;
    return (shown.actions ??= rules.actions(this.state));
  }

  movesToTry(): readonly Move[] {
    return this.rules.hasOwnActions ? this.actions().map((action) => actionMove(action)) : DIRECTIONS;
  }

  step(move: Move): Step<AddedPosition> {
    const { rules, setup } = this;
    const [sent, ...logged] = actionsIn(move);
    const action = rules.hasOwnActions ? this.findAction(sent) : sent;
    const rng = openRng(setup.randomSeed, this.draws);
    const moved = action && move !== ControlKey.Quit && rules.step(this.state, action, rng);
    if (!moved) return { position: this, outcome: Outcome.Blocked, logged: '' };

    const { state, replies } = playReplies(rules, setup.seating, moved, rng, logged);
    const position = new AddedPosition(rules, setup, state, rng.draws);
    if (setup.seating) position.known = { replies };
    const isKey = !setup.seating && !rules.hasOwnActions;
    return { position, outcome: Outcome.Moved, logged: isKey ? move : actionMove(action, replies) };
  }

  board(): string[] {
    return glyphRows(this.layout);
  }

  text(): string {
    return joinLines([
      ...boardLines(this.layout),
      ...this.figures.map(({ label, value }) => `${label}: ${value}`),
    ]);
  }

  /** Only a position that the module can show is ever stored, as taking its snapshot shows it. */
  withSnapshot(): AddedPosition {
    const { rules, setup, state, draws } = this;
    if (this.snapshotBy === rules.digest) return this;
    if (this.withNewSnapshot) return this.withNewSnapshot;
    const fresh = this.snapshot === undefined ? this : new AddedPosition(rules, setup, state, draws);
    const snapshot: Snapshot = {
      digest: rules.digest,
      status: fresh.status,
      layout: fresh.layout,
      figures: fresh.ownFigures,
      score: fresh.score,
      actions: fresh.actions(),
      replies: this.replies,
    };
    this.withNewSnapshot = new AddedPosition(rules, setup, state, draws, JSON.stringify(snapshot));
    return this.withNewSnapshot;
  }

  saveDeal(): string {
    return `${JSON.stringify(this.setup)}\n${this.withSnapshot().save()}`;
  }

  save(): string {
    // The opponent's replies cannot be worked out from the state, and only a snapshot keeps them.
    const snapshot = this.snapshot ?? (this.replies && this.withSnapshot().snapshot);
    return snapshot === undefined ? this.identity : `${this.identity}\n${snapshot}`;
  }

  restore(saved: string): AddedPosition {
    return AddedPosition.read(this.rules, this.setup, saved);
  }

  private get shown(): NonNullable<AddedPosition['known']> {
    return (this.known ??= this.snapshot === undefined ? {} : fromJson<Snapshot>(this.snapshot));
  }

  private get ownFigures(): Figures {
    return (this.shown.figures ??= this.rules.figures(this.state, this.setup.seating?.seat));
  }

  /** Spaces at an action's ends count only where they tell two actions apart. */
  private findAction(sent: string): string | undefined {
    const { rules } = this;
    const isOutdated = this.snapshot !== undefined && this.snapshotBy !== rules.digest;
    const actions = isOutdated ? rules.actions(this.state) : this.actions();
    return actions.includes(sent) ? sent : actions.find((action) => action.trim() === sent.trim());
  }
}
