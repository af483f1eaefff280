import type { Budget } from './budget';

const UNMATCHED = -1;
const UNBOUNDED = 2 ** 31 - 1;

/**
 * The cheapest way to give each of `size` rows a column of its own, by the Hungarian method.
 * A row's costs are a run of `size` numbers in a table, so a row is given as an offset.
 */
export class MinCostMatching {
  private costs: Int32Array = new Int32Array();
  /** The next four arrays in one, so that a trial is undone by one copy. */
  private readonly state: Int32Array;
  private readonly offsets: Int32Array;
  private readonly rowPrices: Int32Array;
  private readonly columnPrices: Int32Array;
  private readonly owners: Int32Array;
  private readonly saved: Int32Array;
  private readonly slack: Int32Array;
  private readonly cameFrom: Int32Array;
  private readonly isSettled: Uint8Array;

  constructor(
    private readonly size: number,
    private readonly budget: Budget,
  ) {
    this.state = new Int32Array(4 * size);
    this.saved = new Int32Array(4 * size);
    const part = (index: number): Int32Array => this.state.subarray(index * size, (index + 1) * size);
    [this.offsets, this.rowPrices, this.columnPrices, this.owners] = [part(0), part(1), part(2), part(3)];
    this.slack = new Int32Array(size);
    this.cameFrom = new Int32Array(size);
    this.isSettled = new Uint8Array(size);
  }

  /** Gives the least total. */
  solve(costs: Int32Array, offsets: Int32Array): number {
    this.costs = costs;
    for (let index = 0; index < this.size; index++) {
      this.offsets[index] = offsets[index];
      this.columnPrices[index] = 0;
      this.owners[index] = UNMATCHED;
    }
    for (let row = 0; row < this.size; row++) this.assign(row);
    this.saved.set(this.state);
    return this.total();
  }

  /** What `solve` would have given with one row changed, at a fraction of the cost. */
  solveWith(row: number, offset: number): number {
    const { owners, state, saved } = this;
    this.offsets[row] = offset;
    for (let column = 0; column < this.size; column++) if (owners[column] === row) owners[column] = UNMATCHED;
    this.assign(row);
    const total = this.total();
    for (let index = 0; index < state.length; index++) state[index] = saved[index];
    return total;
  }

  private total(): number {
    let total = 0;
    for (let column = 0; column < this.size; column++) {
      total += this.costs[this.offsets[this.owners[column]] + column];
    }
    return total;
  }

  /** Matches `row` by the cheapest chain of rows that each move over to another column. */
  private assign(row: number): void {
    const { size, owners, slack, cameFrom, isSettled, rowPrices, columnPrices } = this;
    for (let column = 0; column < size; column++) {
      slack[column] = UNBOUNDED;
      isSettled[column] = 0;
    }
    rowPrices[row] = 0;
    let end = this.settleNearest(row, UNMATCHED, 0);
    while (owners[end] !== UNMATCHED) end = this.settleNearest(owners[end], end, slack[end]);
    rowPrices[row] = slack[end];
    for (let column = 0; column < size; column++) {
      if (!isSettled[column] || column === end) continue;
      columnPrices[column] -= slack[end] - slack[column];
      rowPrices[owners[column]] += slack[end] - slack[column];
    }
    for (; cameFrom[end] !== UNMATCHED; end = cameFrom[end]) owners[end] = owners[cameFrom[end]];
    owners[end] = row;
  }

  /** One step of Dijkstra's search, from `row`, which was reached through the column `via`. */
  private settleNearest(row: number, via: number, distance: number): number {
    const { size, costs, slack, isSettled, columnPrices, owners } = this;
    const offset = this.offsets[row];
    const base = distance - this.rowPrices[row];
    let nearest = UNMATCHED;
    let least = UNBOUNDED;
    for (let column = 0; column < size; column++) {
      if (isSettled[column]) continue;
      const through = base + costs[offset + column] - columnPrices[column];
      if (through < slack[column]) {
        slack[column] = through;
        this.cameFrom[column] = via;
      }
      if (slack[column] < least || (slack[column] === least && owners[column] === UNMATCHED)) {
        least = slack[column];
        nearest = column;
      }
    }
    isSettled[nearest] = 1;
    this.budget.spend(1 + (size >> 2));
    return nearest;
  }
}
