import { Outcome, type Position, Status } from '../../src/engine/position';

/** Undo and redo done the obvious way, with every position kept: a model to compare the real thing with. */
export class NaiveGame {
  step = 0;
  readonly positions: Position[];
  private readonly logged: string[] = [];

  constructor(start: Position) {
    this.positions = [start];
  }

  get position() {
    return this.positions[this.step];
  }

  get length() {
    return this.logged.length;
  }

  get line() {
    return this.logged.slice(0, this.step).join('');
  }

  play(keys: Iterable<string>) {
    return [...keys].map((key) => this.press(key));
  }

  restart() {
    this.step = 0;
    this.forgetRedo();
  }

  private press(key: string) {
    if (this.position.status !== Status.Playing) return Outcome.Skipped;
    if (key === 'z') {
      if (this.step === 0) return Outcome.Blocked;
      this.step--;
      return Outcome.Undone;
    }
    const { position, outcome, logged } = this.position.step(key);
    if (logged !== '') {
      this.forgetRedo();
      this.positions.push(position);
      this.step = this.logged.push(logged);
    }
    return outcome;
  }

  private forgetRedo() {
    this.positions.length = this.step + 1;
    this.logged.length = this.step;
  }
}
