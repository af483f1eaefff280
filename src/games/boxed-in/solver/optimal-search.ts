import { Board, FREE } from './board';
import { Heap } from './data-structures';
import { type LowerBound, lowerBoundFor } from './lower-bound';
import { opposite } from './maze';
import { Corrals } from './pruning/corral';
import type { DeadlockTest } from './pruning/deadlocks';
import { FreezeDeadlocks } from './pruning/freeze';
import { Reach } from './reach';
import type { Search, SearchContext, SearchResult } from './search-context';
import { NO_NODE, SearchNodes } from './search-nodes';

/** In place of a bound. */
const LOST = -1;
/** The costlier deadlock tests pay only in a search that has turned out to be long. */
const NODES_BEFORE_DEEP_TESTS = 20_000;

/** A* over pushes. When moves are counted, a push also costs the walk to it. */
export class OptimalSearch implements Search {
  private readonly board: Board;
  private readonly nodes: SearchNodes;
  private readonly open: Heap;
  private readonly reach: Reach;
  private readonly freeze: FreezeDeadlocks;
  private readonly corrals: Corrals;
  private readonly bound: LowerBound;

  constructor(
    private readonly context: SearchContext,
    private readonly countsMoves: boolean,
    private readonly isLost: DeadlockTest,
  ) {
    const { maze, budget } = context;
    this.board = new Board(maze);
    this.nodes = new SearchNodes(maze.boxes.length, budget);
    this.open = new Heap(budget);
    this.reach = new Reach(maze, budget);
    this.freeze = new FreezeDeadlocks(context);
    this.corrals = new Corrals(context);
    this.bound = lowerBoundFor(context);

    const estimate = this.bound.of(this.board);
    if (estimate === Infinity) return;
    const start = this.nodes.intern(this.board.boxes, maze.person);
    this.nodes.setPath(start, NO_NODE, 4 * maze.person, 0);
    this.nodes.setBound(start, estimate);
    this.open.push(start, estimate, estimate);
  }

  step(): SearchResult | undefined {
    const { open, nodes, board } = this;
    if (open.size === 0) return null;
    const rank = open.lowestRank;
    const node = open.pop();
    if (nodes.bound(node) === 0) return nodes.pushesTo(node);
    const isOutdated = rank > nodes.cost(node) + nodes.bound(node);
    if (isOutdated) return undefined;
    nodes.load(node, board);
    this.reach.explore(board.cells, board.person);
    if (this.isWorthExpanding(node)) this.expand(node);
    return undefined;
  }

  /** Not if it is lost, nor if the person could walk here as cheaply from a sibling. */
  private isWorthExpanding(node: number): boolean {
    const { nodes, reach } = this;
    const cost = nodes.cost(node);
    let isTested = nodes.count < NODES_BEFORE_DEEP_TESTS;
    for (let other = nodes.firstSibling(node); other !== NO_NODE; other = nodes.nextSibling(other)) {
      if (other === node || !reach.has(nodes.person(other))) continue;
      if (nodes.bound(other) === LOST) return false;
      const saving = cost - nodes.cost(other) - this.walkTo(nodes.person(other));
      if (saving > 0 || (saving === 0 && (this.countsMoves || other < node))) return false;
      isTested ||= nodes.cost(other) < cost;
    }
    const moved = this.context.maze.next[nodes.lastPush(node)];
    if (isTested || !this.isLost(this.board, reach, moved)) return true;
    nodes.setBound(node, LOST);
    return false;
  }

  private expand(node: number): void {
    const { board, reach, corrals } = this;
    const { maze, isForbidden } = this.context;
    const cost = this.nodes.cost(node) + 1;
    // Putting pushes off adds none, but it may well lengthen the walks.
    if (!this.countsMoves) corrals.focus(board, reach);
    this.bound.of(board);
    for (let index = 0; index < board.count; index++) {
      const box = board.boxes[index];
      if (!corrals.allows(box)) continue;
      for (let direction = 0; direction < 4; direction++) {
        const from = maze.next[4 * box + opposite(direction)];
        const to = maze.next[4 * box + direction];
        if (!reach.has(from) || board.cells[to] !== FREE || isForbidden[to]) continue;
        board.moveBox(index, to);
        if (!this.freeze.isDeadlock(board, to)) {
          this.visit(node, index, 4 * box + direction, cost + this.walkTo(from));
        }
        board.moveBox(index, box);
      }
    }
  }

  /** Queues the position on the board, unless it is lost or a way to it as cheap is known. */
  private visit(parent: number, index: number, push: number, cost: number): void {
    const { nodes, board } = this;
    const known = nodes.count;
    const node = nodes.intern(board.boxes, push >> 2);
    if (node === known) {
      const estimate = this.bound.after(index, 4 * board.boxes[index] + opposite(push & 3));
      nodes.setBound(node, estimate < Infinity ? estimate : LOST);
    } else if (nodes.cost(node) <= cost) return;
    nodes.setPath(node, parent, push, cost);
    const estimate = nodes.bound(node);
    if (estimate !== LOST) this.open.push(node, cost + estimate, estimate);
  }

  private walkTo(cell: number): number {
    return this.countsMoves ? this.reach.steps[cell] : 0;
  }
}
