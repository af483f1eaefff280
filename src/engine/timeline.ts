import { ControlKey, type Key } from './keys';
import { movesOf, sliceLine } from './line';
import { Outcome, type Position, type PositionOf, Status } from './position';

/** Where a game stands on its line of logged moves. It stays small however long the line grows. */
export interface Cursor {
  /** The logged moves that led to the current position. */
  readonly step: number;
  /** `step`, plus the moves that could be redone. */
  readonly length: number;
  /** The moves after the line's last checkpoint. */
  readonly tail: string;
}

export const START: Cursor = { step: 0, length: 0, tail: '' };

/** The position after a whole number of intervals, and the interval's moves that led to it. */
export interface Checkpoint {
  readonly step: number;
  readonly moves: string;
  readonly saved: string;
}

export interface Span {
  readonly first: number;
  readonly last: number;
}

/** Pure work that yields wherever it could pause, so that a server can answer others meanwhile. */
export type Pausable<Result> = Generator<void, Result>;

/** The pieces that are moved between two such places. */
const PIECES_PER_PAUSE = 256;

export function withoutPauses<Result>(work: Pausable<Result>): Result {
  for (;;) {
    const step = work.next();
    if (step.done) return step.value;
  }
}

const SHORTEST_INTERVAL = 32;
const SAVED_BYTES_PER_MOVE = 16;

/** Moves between checkpoints: more on a big board, so that checkpoints cost a few bytes a move. */
export function intervalFor(start: Position): number {
  return Math.max(SHORTEST_INTERVAL, Math.ceil(start.save().length / SAVED_BYTES_PER_MOVE));
}

/** The checkpoints that a timeline needs in order to visit the steps `from` to `to`, if any. */
export function checkpointsFor(cursor: Cursor, interval: number, from: number, to: number): Span | undefined {
  const first = Math.max(1, Math.floor(from / interval)) * interval;
  const last = Math.min(Math.ceil(to / interval), Math.floor(cursor.length / interval)) * interval;
  return first <= last ? { first, last } : undefined;
}

export interface TimelineParts<P> {
  readonly start: P;
  readonly interval: number;
  readonly cursor: Cursor;
  /** The position at the cursor, where it is known. */
  readonly position?: P;
  readonly checkpoints?: readonly Checkpoint[];
}

/**
 * Undo and redo for every game. An earlier position is replayed from the checkpoint before it,
 * so the cost of any change is bounded by the interval and not by the length of the game.
 */
export class Timeline<P extends PositionOf<P> = Position> {
  private readonly start: P;
  private readonly interval: number;
  private step: number;
  private length: number;
  /** The moves of each interval, by the step at which it begins. */
  private readonly segments = new Map<number, string>();
  private readonly loaded = new Map<number, string>();
  private readonly reached = new Map<number, P>();
  /** The positions up to the current one, so that a run of undos does not replay for each. */
  private recent: P[] = [];
  private piecesMoved = 0;

  constructor({ start, interval, cursor, position, checkpoints = [] }: TimelineParts<P>) {
    this.start = start;
    this.interval = interval;
    this.step = cursor.step;
    this.length = cursor.length;
    for (const { step, moves, saved } of checkpoints) {
      this.segments.set(step - interval, moves);
      this.loaded.set(step, saved);
    }
    this.segments.set(this.baseOf(cursor.length), cursor.tail);
    if (position) this.recent = [position];
    else this.seek(cursor.step);
  }

  /** A timeline held wholly in memory. */
  static from<P extends PositionOf<P>>(start: P): Timeline<P> {
    return new Timeline({ start, interval: intervalFor(start), cursor: START, position: start });
  }

  get position(): P {
    return this.recent[this.recent.length - 1];
  }

  get cursor(): Cursor {
    return { step: this.step, length: this.length, tail: this.segment(this.baseOf(this.length)) };
  }

  /** Presses keys until the game ends, and skips the rest. */
  play(keys: readonly Key[]): Outcome[] {
    return withoutPauses(this.playing(keys));
  }

  /** As `play`, with pauses. */
  *playing(keys: readonly Key[]): Pausable<Outcome[]> {
    const outcomes = new Array<Outcome>(keys.length).fill(Outcome.Skipped);
    for (let index = 0; index < keys.length && this.position.status === Status.Playing; index++) {
      const key = keys[index];
      outcomes[index] = key === ControlKey.Undo ? yield* this.undoing() : this.press(key);
      if (this.isPauseDue()) yield;
    }
    return outcomes;
  }

  press(key: Key): Outcome {
    if (key === ControlKey.Undo) return withoutPauses(this.undoing());
    const { position, outcome, logged } = this.position.step(key);
    if (logged !== '') this.append(logged, position);
    return outcome;
  }

  /** Goes to any step of the line, and keeps the line. */
  seek(step: number): void {
    withoutPauses(this.seeking(step));
  }

  /** As `seek`, with pauses. */
  *seeking(step: number): Pausable<void> {
    const base = this.baseOf(step);
    this.recent = [this.positionAtCheckpoint(base)];
    for (const move of movesOf(this.movesBetween(base, step))) {
      this.recent.push(this.position.step(move).position);
      if (this.isPauseDue()) yield;
    }
    this.step = step;
  }

  movesBetween(from: number, to: number): string {
    let moves = '';
    for (let base = this.baseOf(from); base < to; base += this.interval) {
      moves += sliceLine(this.segment(base), Math.max(0, from - base), to - base);
    }
    return moves;
  }

  /** The checkpoints that this timeline added to the line as it now stands. */
  newCheckpoints(): Checkpoint[] {
    return [...this.reached]
      .filter(([step]) => step <= this.length)
      .map(([step, position]) => ({
        step,
        moves: this.segment(step - this.interval),
        saved: position.save(),
      }));
  }

  private isPauseDue(): boolean {
    this.piecesMoved += this.start.turnCost;
    if (this.piecesMoved < PIECES_PER_PAUSE) return false;
    this.piecesMoved = 0;
    return true;
  }

  private *undoing(): Pausable<Outcome> {
    if (this.step === 0) return Outcome.Blocked;
    if (this.recent.length === 1) {
      yield* this.seeking(this.step - 1);
    } else {
      this.recent.pop();
      this.step--;
    }
    return Outcome.Undone;
  }

  private append(logged: string, position: P): void {
    const base = this.baseOf(this.step);
    const kept = this.step === this.length ? this.segment(base) : this.movesBetween(base, this.step);
    this.segments.set(base, kept + logged);
    this.length = ++this.step;
    this.recent.push(position);
    if (this.step % this.interval === 0) {
      this.segments.set(this.step, '');
      this.reached.set(this.step, position);
      this.recent = this.recent.slice(-this.interval);
    }
  }

  private baseOf(step: number): number {
    return step - (step % this.interval);
  }

  private segment(base: number): string {
    return this.segments.get(base) ?? missingCheckpoint(base + this.interval);
  }

  private positionAtCheckpoint(step: number): P {
    if (step === 0) return this.start;
    return this.reached.get(step) ?? this.start.restore(this.loaded.get(step) ?? missingCheckpoint(step));
  }
}

function missingCheckpoint(step: number): never {
  throw new Error(`The checkpoint at step ${step} was not loaded.`);
}
