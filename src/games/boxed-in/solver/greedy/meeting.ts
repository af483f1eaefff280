import { Board, type Push } from '../board';
import { ABSENT } from '../position-table';
import { Gait } from '../routes';
import type { Search, Verdict } from '../search';
import type { Terrain } from '../terrain';
import { BoxMoves } from './box-moves';
import type { FeatureSearch } from './feature-search';
import type { Carry } from './tree';

/** Joins searches from the start with one from the win: a position that both ends reach is a solution. */
export class Meeting {
  private readonly forward: FeatureSearch[] = [];
  private backward?: FeatureSearch;

  constructor(private readonly terrain: Terrain) {}

  /** A forward search must join before the backward one takes a step, as it holds the start. */
  join(search: FeatureSearch): Search {
    const isForward = search.terrain.gait === Gait.Push;
    if (isForward) this.forward.push(search);
    else this.backward = search;
    const step = (): Verdict | undefined => {
      if (search.isExhausted) return null;
      const node = search.advance();
      if (node === undefined) return undefined;
      return isForward ? this.finishFrom(search, node) : this.leadTo(search, node);
    };
    return { step };
  }

  private finishFrom({ board, tree }: FeatureSearch, node: number): Push[] | undefined {
    const { isTarget, targets } = this.terrain.maze;
    if (board.countOn(isTarget) === targets.length) return this.pushesFor(tree.movesBackFrom(node), []);
    if (!this.backward) return undefined;
    const twin = this.backward.tree.positions.find(board.boxes, board.person);
    if (twin === ABSENT) return undefined;
    return this.pushesFor(tree.movesBackFrom(node), this.backward.tree.movesBackFrom(twin));
  }

  private leadTo({ board, tree }: FeatureSearch, node: number): Push[] | undefined {
    for (const other of this.forward) {
      const twin = other.tree.positions.find(board.boxes, board.person);
      if (twin !== ABSENT) return this.pushesFor(other.tree.movesBackFrom(twin), tree.movesBackFrom(node));
    }
    return undefined;
  }

  /** Both lists lead away from the meeting point: one back to the start, one back to the win. */
  private pushesFor(pushed: readonly Carry[], pulled: readonly Carry[]): Push[] {
    const { maze, budget } = this.terrain;
    const board = new Board(maze);
    const moves = new BoxMoves(maze, budget, Gait.Push);
    const carries = [...pushed.toReversed(), ...pulled.map(({ from, to }) => ({ from: to, to: from }))];
    return carries.flatMap(({ from, to }) => {
      const pushes = moves.explore(board, from >> 2).pushesTo(to);
      board.moveBox(board.boxes.indexOf(from >> 2), to >> 2);
      board.person = maze.next[to];
      return pushes;
    });
  }
}
