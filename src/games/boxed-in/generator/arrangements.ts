const UNSEEN = 0;
const SEEN = 1;
const BOX = 2;

/** The arrangement in which every box is on a target. */
export const WON = 0;

/**
 * The arrangements of boxes that a search has met, numbered in that order. Floor cells are called spots here,
 * and numbered from 0. Each arrangement has a row of marks, one a spot: a box, or whether the person was there.
 */
export class Arrangements {
  /** For each arrangement, how many boxes are off the targets. */
  offTarget: number[] = [];
  /** For each arrangement, the straight runs of pulls by which it was first met. */
  runs: number[] = [];

  private width = 0;
  private boxCount = 0;
  private marks = new Uint8Array(1 << 12);
  private boxes: number[] = [];
  private hashes: number[] = [];
  /** The last of those pulls: where its box ended up, and which way it went. */
  private arrivals: number[] = [];
  private directions: number[] = [];
  private readonly byHash = new Map<number, number>();

  /** Forgets all but the won arrangement of a room with `spots` spots. */
  reset(spots: number, targets: readonly number[]): void {
    this.width = spots;
    this.boxCount = targets.length;
    this.boxes = [];
    this.hashes = [];
    this.offTarget = [0];
    this.runs = [0];
    this.arrivals = [-1];
    this.directions = [-1];
    this.byHash.clear();
    this.add(targets);
  }

  get count(): number {
    return this.hashes.length;
  }

  get markCount(): number {
    return this.count * this.width;
  }

  boxesOf(arrangement: number): number[] {
    return this.boxes.slice(arrangement * this.boxCount, (arrangement + 1) * this.boxCount);
  }

  hasBox(arrangement: number, spot: number): boolean {
    return this.marks[arrangement * this.width + spot] === BOX;
  }

  /** Notes that the person stands on `spot`. False if they did before, or a box does. */
  enter(arrangement: number, spot: number): boolean {
    const mark = arrangement * this.width + spot;
    if (this.marks[mark] !== UNSEEN) return false;
    this.marks[mark] = SEEN;
    return true;
  }

  /** The arrangement that `source` becomes when its box on `from` is pulled this `way` onto `to`. */
  pull(source: number, from: number, to: number, direction: number): number {
    let key = this.hashes[source] ^ hashOf(from) ^ hashOf(to);
    for (let found = this.byHash.get(key); found !== undefined; found = this.byHash.get(++key)) {
      if (this.matches(found, source, from, to)) return found;
    }
    const goesStraightOn = this.arrivals[source] === from && this.directions[source] === direction;
    this.offTarget.push(
      this.offTarget[source] + Number(this.hasBox(WON, from)) - Number(this.hasBox(WON, to)),
    );
    this.runs.push(this.runs[source] + Number(!goesStraightOn));
    this.arrivals.push(to);
    this.directions.push(direction);
    const boxes = this.boxesOf(source);
    boxes[boxes.indexOf(from)] = to;
    return this.add(boxes);
  }

  private matches(found: number, source: number, from: number, to: number): boolean {
    for (let box = source * this.boxCount; box < (source + 1) * this.boxCount; box++) {
      if (!this.hasBox(found, this.boxes[box] === from ? to : this.boxes[box])) return false;
    }
    return true;
  }

  private add(boxes: readonly number[]): number {
    const row = this.markCount;
    if (row + this.width > this.marks.length) {
      const larger = new Uint8Array(2 * this.marks.length);
      larger.set(this.marks);
      this.marks = larger;
    }
    this.marks.fill(UNSEEN, row, row + this.width);
    let key = 0;
    for (const spot of boxes) {
      this.marks[row + spot] = BOX;
      this.boxes.push(spot);
      key ^= hashOf(spot);
    }
    const arrangement = this.hashes.push(key) - 1;
    while (this.byHash.has(key)) key++;
    this.byHash.set(key, arrangement);
    return arrangement;
  }
}

/** 29 well-mixed bits, so that keys stay small integers. */
function hashOf(spot: number): number {
  const spread = Math.imul(spot + 1, 0x9e3779b1);
  return Math.imul(spread ^ (spread >>> 15), 0x85ebca6b) >>> 3;
}
