import { Board, BOX, FREE } from '../board';
import { Records, StampedSet } from '../data-structures';
import { opposite } from '../maze';
import { PositionTable } from '../position-table';
import { Reach } from '../reach';
import type { SearchContext } from '../search-context';
import { FreezeDeadlocks } from './freeze';

const MAX_POSITIONS = 100;
const MAX_BOXES = 12;

/** What is known of a small position. Any other value is the number of the last trial that visited it. */
const [CLEARABLE, SEALED] = [-1, -2];

/**
 * Proves a position lost by a small search with only the boxes round one corral. A box that gets out
 * is taken off the board, and even so the rest may never all get to targets. Not for rooms with spare boxes.
 */
export class CorralDeadlocks {
  private readonly board: Board;
  private readonly reach: Reach;
  private readonly freeze: FreezeDeadlocks;
  private readonly zone: StampedSet;
  private readonly tried: StampedSet;
  private readonly table: PositionTable;
  private readonly findings: Records;
  private readonly key: Uint16Array;
  private trial = 0;
  private visited: number[] = [];

  constructor(private readonly context: SearchContext) {
    const { maze, budget } = context;
    this.board = new Board(maze, []);
    this.reach = new Reach(maze, budget);
    this.freeze = new FreezeDeadlocks(context);
    this.zone = new StampedSet(maze.size + 1);
    this.tried = new StampedSet(maze.size + 1);
    this.key = new Uint16Array(Math.min(MAX_BOXES, maze.boxes.length));
    this.table = new PositionTable(this.key.length, budget);
    this.findings = new Records(1, budget);
  }

  /** Tries the corrals beside the box that has just come to `moved`, or beside a box that touches it. */
  isLost({ cells, person }: Board, reach: Reach, moved: number): boolean {
    const { next } = this.context.maze;
    this.tried.clear();
    for (let link = 0; link < 16; link++) {
      const near = next[4 * moved + (link >> 2)];
      const seed = cells[near] === BOX ? next[4 * near + (link & 3)] : near;
      if (cells[seed] !== FREE || reach.has(seed) || this.tried.has(seed)) continue;
      const fence = this.enclose(cells, reach, seed, false);
      if (this.isSealed(fence, person)) return true;
      const cluster = this.enclose(cells, reach, seed, true);
      if (cluster.length > fence.length && this.isSealed(cluster, person)) return true;
    }
    return false;
  }

  /** Marks the zone round `seed` and gives its boxes. A wide zone goes on through all that is out of reach. */
  private enclose(cells: Uint8Array, reach: Reach, seed: number, isWide: boolean): number[] {
    const { next, wall } = this.context.maze;
    const members = [seed];
    this.zone.clear();
    this.zone.add(seed);
    for (const cell of members) {
      if (!isWide && cells[cell] === BOX) continue;
      if (!isWide) this.tried.add(cell);
      for (let side = 0; side < 4; side++) {
        const other = next[4 * cell + side];
        if (other === wall || reach.has(other) || this.zone.has(other)) continue;
        this.zone.add(other);
        members.push(other);
      }
    }
    this.context.budget.spend(2 * members.length);
    return members.filter((cell) => cells[cell] === BOX);
  }

  private isSealed(boxes: readonly number[], person: number): boolean {
    if (boxes.length > MAX_BOXES) return false;
    this.trial++;
    this.visited = [];
    this.board.setUp(boxes, person);
    if (this.canClear(person)) return false;
    for (const position of this.visited) this.findings.set(position, 0, SEALED);
    return true;
  }

  /** Says yes when in doubt. The board is left as it was only after a no. */
  private canClear(person: number): boolean {
    const { board, findings } = this;
    if (this.visited.length > MAX_POSITIONS || board.countOn(this.context.isGoal) === board.count) {
      return true;
    }
    const position = this.identify(person);
    const finding = findings.get(position, 0);
    if (finding === CLEARABLE) return true;
    if (finding === SEALED || finding === this.trial) return false;
    findings.set(position, 0, this.trial);
    this.visited.push(position);
    if (!this.pushes().some((push) => this.clearsAfter(push >> 2, push & 3))) return false;
    findings.set(position, 0, CLEARABLE);
    return true;
  }

  private identify(person: number): number {
    const { board, key } = this;
    const region = this.reach.explore(board.cells, person);
    // No box is on the person's cell, so it can fill the key's unused places.
    for (let index = 0; index < key.length; index++) {
      key[index] = index < board.count ? board.boxes[index] : region;
    }
    const position = this.table.intern(key, region);
    return position === this.findings.count ? this.findings.add() : position;
  }

  /** Each as `4 * box number + direction`. Nothing beats being rid of a box, so such a push comes alone. */
  private pushes(): number[] {
    const { board, reach } = this;
    const { maze, isForbiddenSpot } = this.context;
    const pushes: number[] = [];
    for (let push = 0; push < 4 * board.count; push++) {
      const box = board.boxes[push >> 2];
      const to = maze.next[4 * box + (push & 3)];
      if (
        board.cells[to] !== FREE ||
        isForbiddenSpot[4 * to + opposite(push & 3)] ||
        !reach.has(maze.next[4 * box + opposite(push & 3)])
      ) {
        continue;
      }
      board.moveBox(push >> 2, to);
      const isDeadlock = this.freeze.isDeadlock(board, to);
      board.moveBox(push >> 2, box);
      if (isDeadlock) continue;
      if (!this.zone.has(to)) return [push];
      pushes.push(push);
    }
    return pushes;
  }

  private clearsAfter(index: number, direction: number): boolean {
    const { board } = this;
    const box = board.boxes[index];
    const to = this.context.maze.next[4 * box + direction];
    const getsOut = !this.zone.has(to);
    if (getsOut) board.removeBox(index);
    else board.moveBox(index, to);
    if (this.canClear(box)) return true;
    if (getsOut) board.restoreBox(index, box);
    else board.moveBox(index, box);
    return false;
  }
}
