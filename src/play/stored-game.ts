import { type Direction, DIRECTIONS } from '../engine/keys';
import { GameKind, type Position, type Rules, Status } from '../engine/position';
import { intervalFor, START } from '../engine/timeline';
import { RULES } from '../games/index';
import { newId } from '../platform/ids';
import type { GameHead, GameOrigin, GameRecord } from './records';

/** One version of a stored game, with its positions ready to use. */
export class StoredGame {
  constructor(
    readonly origin: GameOrigin,
    readonly head: GameHead,
    readonly start: Position,
    readonly position: Position,
  ) {}

  static deal(start: Position, owner: string | null, attemptId: string | null = null): StoredGame {
    const origin: GameOrigin = {
      id: newId(),
      watchId: newId(),
      owner,
      attemptId,
      kind: start.kind,
      rulesVersion: RULES[start.kind].version,
      interval: intervalFor(start),
      createdAt: Date.now(),
      deal: start.saveDeal(),
    };
    return StoredGame.asDealt(origin, start);
  }

  static asDealt(origin: GameOrigin, start: Position): StoredGame {
    const head = { version: 0, cursor: START, keysSent: 0, closed: false, updatedAt: origin.createdAt };
    return new StoredGame(origin, head, start, start);
  }

  static fromRecord({ origin, head, saved }: GameRecord): StoredGame {
    const start = RULES[origin.kind].loadDeal(origin.deal);
    return new StoredGame(origin, head, start, start.restore(saved));
  }

  toRecord(): GameRecord {
    return { origin: this.origin, head: this.head, saved: this.position.save() };
  }

  get rules(): Rules {
    return RULES[this.origin.kind];
  }

  get status(): Status {
    return this.head.closed ? Status.Closed : this.position.status;
  }

  /** A quit is on the line, so that it can be undone, but takes no turn. */
  get turn(): number {
    return this.head.cursor.step - Number(this.position.status === Status.Quit);
  }

  get legalMoves(): Direction[] {
    return this.status === Status.Playing ? DIRECTIONS.filter((key) => !this.position.isBlocked(key)) : [];
  }

  /** Practice attempts count as graded too: they must play just like the real thing. */
  get isGraded(): boolean {
    return this.origin.attemptId !== null;
  }

  /** Even an exact undo would show a graded CHASER player where the targets go next. */
  get forbidsRewind(): boolean {
    return this.isGraded && this.origin.kind === GameKind.Chaser;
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
