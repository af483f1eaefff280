import { sceneOf } from '../api/games.js';
import type { LiveGame } from '../api/live-game.js';
import type { ApiRequest } from '../api/request.js';
import type { Hint, Point, WatchedGame } from '../api/types.js';
import type { BoardView } from '../board/board-view.js';
import { errorNotice, muted, notice, offer } from '../ui/components.js';
import { button } from '../ui/controls.js';
import { count } from '../ui/format.js';
import { DIRECTION_NAMES, directionOf } from './action-names.js';
import type { OwnActions } from './own-actions.js';

/** How long the server searches for a hint or a solution, unless it is told otherwise. */
export const SOLVER_MS = 2000;

const NO_WAY = 'There is no way to win from here.';

export interface DeadEnd {
  readonly cause: string;
  readonly cells: readonly Point[];
}

interface HintsOptions {
  readonly live: LiveGame;
  readonly board: BoardView;
  readonly own?: OwnActions;
  readonly explainDeadEnd?: (hint: Hint) => DeadEnd | undefined;
  readonly say: (advice: HTMLElement) => void;
  readonly undo: (steps: number) => void;
}

/** Asks for hints, and shows each only on the position that it is for. */
export class Hints {
  private asking?: AbortController;
  /** After a hint at a dead end: the last turn that can be won, and the last version known to be past it. */
  private wayBack?: { readonly turn: number; readonly version: number };

  constructor(private readonly options: HintsOptions) {}

  get isAsking(): boolean {
    return this.asking !== undefined;
  }

  async ask(apiRequest: ApiRequest<Hint>): Promise<void> {
    const { live, say } = this.options;
    const { signal } = (this.asking = new AbortController());
    say(muted('Looking for a hint…'));
    try {
      const hint = await live.ask(apiRequest, { signal, workMs: SOLVER_MS });
      // A change that the page has not heard of yet cancels the hint too.
      await live.refresh(signal);
      if (!signal.aborted) this.show(hint);
    } catch (error) {
      if (!signal.aborted) say(errorNotice(error));
    }
    if (!signal.aborted) this.asking = undefined;
  }

  cancel(): void {
    this.asking?.abort();
    this.asking = undefined;
  }

  /** Drops a hint that is still to come, and gives the advice that outlasts this change. */
  afterChange({ version, turn }: WatchedGame): HTMLElement | undefined {
    this.cancel();
    const { wayBack } = this;
    this.wayBack = undefined;
    if (wayBack?.version !== version - 1 || turn < wayBack.turn) return undefined;
    if (turn === wayBack.turn) return notice('info', 'You are back on track.');
    this.wayBack = { ...wayBack, version };
    return this.undoAdvice(NO_WAY, turn - wayBack.turn);
  }

  private show(hint: Hint): void {
    const { live, board, explainDeadEnd, say } = this.options;
    const { game } = live;
    const { status, key, movesLeft, undos } = hint;
    const { cause = NO_WAY, cells = [] } = explainDeadEnd?.(hint) ?? {};
    board.show(sceneOf(game));
    for (const cell of cells) board.markStuck(cell);
    if (key !== null) {
      const rest = movesLeft === undefined ? '' : ` That way wins in ${count(movesLeft, 'move')}.`;
      say(notice('info', this.pointOut(key) + rest));
    } else if (undos) {
      this.wayBack = { turn: game.turn - undos, version: game.version };
      say(this.undoAdvice(cause, undos));
    } else {
      say(
        notice('warn', status === 'unsolvable' ? cause : 'The solver found no way in the time that it had.'),
      );
    }
  }

  /** Marks a move on the board, and puts it into words. */
  private pointOut(key: string): string {
    const { live, board, own } = this.options;
    const direction = own?.arrows.includes(key) === false ? undefined : directionOf(key);
    if (!direction) {
      board.markCells(own?.cellsOf(key) ?? []);
      return `Play ${key}.`;
    }
    if (live.game.player.row >= 0) board.markStep(live.game.player, direction);
    return `Go ${DIRECTION_NAMES[direction]}.`;
  }

  private undoAdvice(cause: string, undos: number): HTMLElement {
    return offer(
      'warn',
      `${cause} Undo ${count(undos, 'move')} to get back on track.`,
      button('', () => this.options.undo(undos), 'Go back'),
    );
  }
}
