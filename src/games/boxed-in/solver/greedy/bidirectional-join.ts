import { Board, type Push } from '../board';
import { ABSENT } from '../position-table';
import { MoveMode } from '../routes';
import type { Search, SearchContext, SearchResult } from '../search-context';
import { BoxMoves } from './box-moves';
import type { FeatureSearch } from './feature-search';
import type { BoxMove } from './search-tree';

/** Joins searches from the start with one from the win: a position that both ends reach is a solution. */
export class BidirectionalJoin {
  private readonly forward: FeatureSearch[] = [];
  private backward?: FeatureSearch;

  constructor(private readonly context: SearchContext) {}

  /** A forward search must join before the backward one takes a step, as it holds the start. */
  add(search: FeatureSearch): Search {
    const isForward = search.context.mode === MoveMode.Push;
    if (isForward) this.forward.push(search);
    else this.backward = search;
    const step = (): SearchResult | undefined => {
      if (search.isExhausted) return null;
      const node = search.advance();
      if (node === undefined) return undefined;
      return isForward ? this.meetBackward(search, node) : this.meetForward(search, node);
    };
    return { step };
  }

  private meetBackward({ board, tree }: FeatureSearch, node: number): Push[] | undefined {
    const { isTarget, targets } = this.context.maze;
    if (board.countOn(isTarget) === targets.length) return this.pushesFor(tree.movesBackFrom(node), []);
    if (!this.backward) return undefined;
    const match = this.backward.tree.positions.find(board.boxes, board.person);
    if (match === ABSENT) return undefined;
    return this.pushesFor(tree.movesBackFrom(node), this.backward.tree.movesBackFrom(match));
  }

  private meetForward({ board, tree }: FeatureSearch, node: number): Push[] | undefined {
    for (const other of this.forward) {
      const match = other.tree.positions.find(board.boxes, board.person);
      if (match !== ABSENT) return this.pushesFor(other.tree.movesBackFrom(match), tree.movesBackFrom(node));
    }
    return undefined;
  }

  /** Both lists lead away from the meeting point: one back to the start, one back to the win. */
  private pushesFor(pushed: readonly BoxMove[], pulled: readonly BoxMove[]): Push[] {
    const { maze, budget } = this.context;
    const board = new Board(maze);
    const moves = new BoxMoves(maze, budget, MoveMode.Push);
    const boxMoves = [...pushed.toReversed(), ...pulled.map(({ from, to }) => ({ from: to, to: from }))];
    return boxMoves.flatMap(({ from, to }) => {
      const pushes = moves.explore(board, from >> 2).pushesTo(to);
      board.moveBox(board.boxes.indexOf(from >> 2), to >> 2);
      board.person = maze.next[to];
      return pushes;
    });
  }
}
