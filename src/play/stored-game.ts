import type { PlayedDrill } from '../engine/drill';
import type { GameDefinition, PlayedGame } from '../engine/game-definition';
import { GameKind, type Position, Status } from '../engine/position';
import type { Deal } from '../engine/task-definition';
import { type Checkpoint, intervalFor, START, Timeline } from '../engine/timeline';
import { newId } from '../platform/ids';
import { jobsIn } from '../platform/workers/jobs';
import { isDrillId, newDrillId } from './drills/id';
import type * as Jobs from './jobs';
import type { GameHead, GameOrigin, GameRecord } from './records';
import { gameDefinition } from './registry';

export const PLAY_JOBS = jobsIn<typeof Jobs>(__dirname);

/** A played game as plain data, for a worker thread. */
export interface SerializedGame {
  readonly kind: GameKind;
  readonly deal: string;
  readonly saved: string;
  readonly turn: number;
  readonly line: string;
  readonly drill?: PlayedDrill;
}

export function deserializeGame({ kind, deal, saved, turn, line, drill }: SerializedGame): PlayedGame {
  const start = gameDefinition(kind).load(deal);
  return { start, position: start.restore(saved), turn, line, drill };
}

/** One version of a stored game, with its positions ready to use. */
export class StoredGame {
  constructor(
    readonly origin: GameOrigin,
    readonly head: GameHead,
    readonly start: Position,
    readonly position: Position,
  ) {}

  static deal(
    start: Position,
    owner: string | null,
    attemptId: string | null = null,
    { maxKeys, drill }: Pick<Deal, 'maxKeys' | 'drill'> = {},
  ): StoredGame {
    const origin: GameOrigin = {
      id: drill ? newDrillId() : newId(),
      watchId: newId(),
      owner,
      attemptId,
      kind: start.kind,
      rulesVersion: gameDefinition(start.kind).rulesVersion,
      interval: intervalFor(start),
      createdAt: Date.now(),
      deal: start.saveDeal(),
      maxKeys,
    };
    return StoredGame.asDealt(origin, start);
  }

  static asDealt(origin: GameOrigin, start: Position): StoredGame {
    const head = { version: 0, cursor: START, keysSent: 0, closed: false, updatedAt: origin.createdAt };
    return new StoredGame(origin, head, start, start);
  }

  static fromRecord({ origin, head, saved }: GameRecord): StoredGame {
    const start = gameDefinition(origin.kind, origin.rulesVersion).load(origin.deal);
    return new StoredGame(origin, head, start, start.restore(saved));
  }

  toRecord(): GameRecord {
    return { origin: this.origin, head: this.head, saved: this.position.save() };
  }

  /** A timeline at its head. */
  timeline(checkpoints: readonly Checkpoint[]): Timeline {
    const { origin, head, start, position } = this;
    return new Timeline({ start, interval: origin.interval, cursor: head.cursor, position, checkpoints });
  }

  /** `line` is its logged moves, where the job needs them. */
  serialize(line: string): SerializedGame {
    const { kind, deal } = this.origin;
    return { kind, deal, saved: this.position.save(), turn: this.turn, line };
  }

  get definition(): GameDefinition {
    return gameDefinition(this.origin.kind);
  }

  get status(): Status {
    return this.head.closed ? Status.Closed : this.position.status;
  }

  /** A quit is on the line, so that it can be undone, but takes no turn. */
  get turn(): number {
    return this.head.cursor.step - Number(this.position.status === Status.Quit);
  }

  /** Undefined unless its task sets a limit. Neither an undo nor a restart gives any back. */
  get keysLeft(): number | undefined {
    const { maxKeys } = this.origin;
    return maxKeys === undefined ? undefined : maxKeys - this.head.keysSent;
  }

  get actions(): readonly string[] {
    return this.status === Status.Playing && this.keysLeft !== 0 ? this.position.actions() : [];
  }

  /** Practice attempts count as graded too: they must play just like the real thing. */
  get isGraded(): boolean {
    return this.origin.attemptId !== null;
  }

  get isDrill(): boolean {
    return isDrillId(this.origin.id);
  }

  /** Even an exact undo would show a graded player what is to come, or hide a mistake in a drill. */
  get forbidsRewind(): boolean {
    return this.isGraded && (this.definition.undoReveals || this.isDrill);
  }

  get canUndo(): boolean {
    return this.mayRewind && this.head.cursor.step > 0;
  }

  get canRedo(): boolean {
    return this.mayRewind && this.head.cursor.step < this.head.cursor.length;
  }

  private get mayRewind(): boolean {
    return !this.isGraded || (!this.forbidsRewind && this.status === Status.Playing);
  }
}
