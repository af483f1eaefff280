import { curlLine } from '../api/curl.js';
import { followGame, sceneOf } from '../api/games.js';
import type { ApiRequest } from '../api/request.js';
import type { Hint, Point, WatchedGame } from '../api/types.js';
import { BoardView, figuresOf } from '../board/board-view.js';
import { card, errorNotice, muted, notice, stat, stats } from '../ui/components.js';
import { copyable } from '../ui/controls.js';
import { type Child, div, h, setChildren } from '../ui/dom.js';
import { count, formatNumber } from '../ui/format.js';
import { shareCard } from '../watch/pages.js';
import { ActionQueue, type QueueListener } from './action-queue.js';
import { DIRECTION_NAMES, GameControls } from './game-controls.js';
import type { OpenedGame } from './saved-games.js';

const MAX_REQUESTS_SHOWN = 30;

export interface DeadEnd {
  readonly cause: string;
  readonly cells: readonly Point[];
}

/** What differs between games. */
export interface GamePanelOptions {
  readonly goal: string;
  /** Shown beside the board, above the requests. */
  readonly sideCard?: HTMLElement;
  /** Shown before the scene's own figures. */
  extraFigures?(game: WatchedGame): Child[];
  /** Why a position cannot be won, and the cells to mark, if the hint tells. */
  explainDeadEnd?(hint: Hint): DeadEnd | undefined;
  /** What to say of a game that is over, and the control that leads on from it. */
  ending(game: WatchedGame): { readonly words: string; readonly nextStep: HTMLElement };
}

function adviceOf(
  { status, key, movesLeft, undos }: Hint,
  cause = 'There is no way to win from here.',
): string {
  if (key) {
    const rest = movesLeft === undefined ? '' : ` That way wins in ${count(movesLeft, 'move')}.`;
    return `Go ${DIRECTION_NAMES[key]}.${rest}`;
  }
  if (status !== 'unsolvable') return 'The solver found no way in the time that it had.';
  return undos ? `${cause} Undo ${count(undos, 'move')} to get back on track.` : cause;
}

/** The requests that the page has sent, newest first. */
class RequestLog {
  private readonly list = h('ol', { className: 'requests', ariaLabel: 'Requests, newest first' });
  readonly element = card(
    'Requests',
    muted('What this page sent. Run one in a terminal, and this board follows.'),
    this.list,
  );

  add(apiRequest: ApiRequest): void {
    this.list.prepend(h('li', {}, copyable(curlLine(apiRequest), 'this request')));
    this.list.children.item(MAX_REQUESTS_SHOWN)?.remove();
  }
}

/** A game being played: the board, its figures and controls, and the requests beside it. */
export class GamePanel implements QueueListener {
  readonly element: HTMLElement;
  private readonly figures = stats();
  private readonly board = new BoardView();
  private readonly message = h('div', { className: 'message', role: 'status' });
  private readonly log = new RequestLog();
  private readonly queue: ActionQueue;
  private readonly controls: GameControls;

  constructor(
    { game, apiRequest }: OpenedGame,
    private readonly options: GamePanelOptions,
    signal: AbortSignal,
  ) {
    this.queue = new ActionQueue(game, this, signal);
    this.controls = new GameControls((action) => this.queue.add(action), signal);
    this.element = div(
      'split',
      div('card', this.figures, this.board.element, this.message, this.controls.element),
      div('stack wide', options.sideCard, this.log.element, shareCard(game.watchId)),
    );
    this.onRequest(apiRequest);
    this.onGame(game);
    followGame(game.watchId, { onGame: (latest) => this.queue.accept(latest) }, signal);
  }

  showFigures(): void {
    const { game } = this.queue;
    setChildren(
      this.figures,
      stat('Moves', formatNumber(game.turn)),
      ...(this.options.extraFigures?.(game) ?? []),
      ...figuresOf(sceneOf(game)),
    );
  }

  onRequest(apiRequest: ApiRequest): void {
    this.log.add(apiRequest);
  }

  onGame(game: WatchedGame): void {
    this.board.show(sceneOf(game));
    this.showFigures();
    this.controls.update((action) => this.queue.allows(action));
    this.showState();
  }

  onHint(hint: Hint): void {
    this.board.show(sceneOf(this.queue.game));
    if (hint.key) this.board.markStep(this.queue.game.player, hint.key);
    const deadEnd = this.options.explainDeadEnd?.(hint);
    for (const cell of deadEnd?.cells ?? []) this.board.markStuck(cell);
    setChildren(this.message, notice(hint.key ? 'info' : 'warn', adviceOf(hint, deadEnd?.cause)));
  }

  onWaiting(isWaiting: boolean): void {
    if (isWaiting) {
      setChildren(this.message, notice('warn', 'Waiting for the server. Your moves are kept in order.'));
    } else this.showState();
  }

  onError(error: unknown): void {
    setChildren(this.message, errorNotice(error));
  }

  private showState(): void {
    const { game } = this.queue;
    if (game.status === 'playing') {
      // A screen reader would read the goal out again at every move.
      if (this.message.textContent !== this.options.goal) setChildren(this.message, muted(this.options.goal));
      return;
    }
    const { words, nextStep } = this.options.ending(game);
    setChildren(
      this.message,
      notice(game.status === 'won' ? 'good' : 'warn', div('row spread', h('strong', {}, words), nextStep)),
    );
    nextStep.focus({ preventScroll: true });
  }
}
