import { Board } from '../board';
import { Records, RoundRobinQueue } from '../data-structures';
import type { DeadlockTest } from '../pruning/deadlocks';
import { Reach } from '../reach';
import { MoveMode } from '../routes';
import type { SearchContext } from '../search-context';
import type { MoveScorer } from './move-scorer';
import { NO_PARENT, SearchTree } from './search-tree';

/** The fields of a waiting move. With MORE for its FROM, it stands for the round of moves numbered TO. */
const [NODE, FROM, TO, FIELDS] = [0, 1, 2, 3];
const MORE = -1;

/** Few of a position's moves are ever played, so they are queued in rounds, each twice the last. */
const FIRST_ROUND_MOVES = 12;
/** Where boxes times cells exceed this, a quick round comes before the first. */
const QUICK_ROUND_THRESHOLD = 100_000;
const QUICK_ROUND = -1;

/**
 * Feature-space search, after Shoham and Schaeffer's FESS. Positions are sorted into kinds by their
 * features, and each kind in turn plays its move with the fewest unadvised moves on the way to it.
 * Every move is played in the end, so running out of them is a proof.
 */
export class FeatureSearch {
  readonly tree: SearchTree;
  /** The position that `advance` last gave, with the person on the cell that names their region. */
  readonly board: Board;
  private readonly reach: Reach;
  private readonly waiting: Records;
  private readonly queue: RoundRobinQueue;
  private readonly firstRound: number;

  constructor(
    readonly context: SearchContext,
    private readonly scorer: MoveScorer,
    private readonly isLost: DeadlockTest,
  ) {
    const { maze, budget, mode } = context;
    this.tree = new SearchTree(maze.boxes.length, budget);
    this.board = new Board(maze, context.starts);
    this.reach = new Reach(maze, budget);
    this.waiting = new Records(FIELDS, budget);
    this.queue = new RoundRobinQueue(budget);
    this.firstRound = maze.size * maze.boxes.length > QUICK_ROUND_THRESHOLD ? QUICK_ROUND : 0;
    for (const person of mode === MoveMode.Push ? [maze.person] : this.reach.regionsOf(this.board.cells)) {
      this.board.person = this.reach.explore(this.board.cells, person);
      const root = this.tree.add(this.board, NO_PARENT, 0, 0);
      if (root !== undefined) this.queue.push(0, this.wait(root, MORE, this.firstRound), -1, 0);
    }
  }

  get isExhausted(): boolean {
    return this.queue.size === 0;
  }

  /** Plays one waiting move. Gives the number of the position if it is new and not known to be lost. */
  advance(): number | undefined {
    const { board, waiting, tree, reach, queue } = this;
    const entry = queue.pop();
    const [parent, from, to] = [waiting.get(entry, NODE), waiting.get(entry, FROM), waiting.get(entry, TO)];
    tree.positions.load(parent, board);
    if (from === MORE) {
      reach.explore(board.cells, board.person);
      this.queueMoves(parent, queue.rank - 1, to);
      return undefined;
    }
    board.moveBox(board.boxes.indexOf(from >> 2), to >> 2);
    board.person = reach.explore(board.cells, this.context.maze.next[to]);
    const node = tree.add(board, parent, from, to);
    if (node === undefined || this.isLost(board, reach, to >> 2)) return undefined;
    this.queueMoves(node, queue.rank, this.firstRound);
    queue.rotate();
    return node;
  }

  private queueMoves(node: number, weight: number, round: number): void {
    const { queue } = this;
    const isQuick = round === QUICK_ROUND;
    const start = isQuick ? 0 : FIRST_ROUND_MOVES * (2 ** round - 1);
    const end = isQuick ? 0 : 2 * start + FIRST_ROUND_MOVES;
    const { kind, advised, ranked } = this.scorer.rankMoves(this.board, this.reach, end + 1, isQuick);
    for (const { from, to, score } of round > 0 ? [] : advised) {
      queue.push(kind, this.wait(node, from, to), weight, score);
    }
    for (const move of ranked.slice(start, end)) {
      if (!advised.includes(move)) {
        queue.push(kind, this.wait(node, move.from, move.to), weight + 1, move.score);
      }
    }
    if (isQuick || ranked.length > end) {
      queue.push(kind, this.wait(node, MORE, round + 1), weight + 1, ranked.at(-1)?.score ?? 0);
    }
  }

  private wait(node: number, from: number, to: number): number {
    const entry = this.waiting.add();
    this.waiting.set(entry, NODE, node);
    this.waiting.set(entry, FROM, from);
    this.waiting.set(entry, TO, to);
    return entry;
  }
}
