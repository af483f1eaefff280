import type { Call } from '../api/client.js';
import { follow } from '../api/watch.js';
import type { Hint, WatchedGame } from '../api/types.js';
import { sceneOf } from '../board/scene.js';
import { Stage } from '../board/board-view.js';
import { type Child, div, fill, h } from '../ui/dom.js';
import { count, formatNumber } from '../ui/format.js';
import { errorNotice, muted, notice, stat, stats } from '../ui/components.js';
import { shareCard } from '../watch/share.js';
import { DIRECTION_NAMES, Pad } from './game-controls.js';
import { ActionQueue, type QueueListener } from './action-queue.js';
import { RequestLog } from './requests.js';
import type { Opened } from './saved-games.js';

/** What differs between the two games. */
export interface Variant {
  readonly goal: string;
  figures(game: WatchedGame): Child[];
  /** What to say of a game that is over, and the control that leads on from it. */
  ending(game: WatchedGame): { readonly words: string; readonly onward: HTMLElement };
}

function adviceOf({ status, key, movesLeft, stuckBoxes = [], undos }: Hint): string {
  if (key) {
    const rest = movesLeft === undefined ? '' : ` That way wins in ${count(movesLeft, 'move')}.`;
    return `Go ${DIRECTION_NAMES[key]}.${rest}`;
  }
  if (status !== 'unsolvable') return 'The solver found no way in the time that it had.';
  const cause =
    stuckBoxes.length > 0
      ? `${count(stuckBoxes.length, 'box is', 'boxes are')} stuck.`
      : 'There is no way to win from here.';
  return undos ? `${cause} Undo ${count(undos, 'move')} to get back on track.` : cause;
}

/** A game being played: the board, its figures and controls, and the requests beside it. */
export class GameTable implements QueueListener {
  readonly element: HTMLElement;
  private readonly figures = stats();
  private readonly stage = new Stage();
  private readonly message = h('div', { className: 'message', role: 'status' });
  private readonly log = new RequestLog();
  private readonly queue: ActionQueue;
  private readonly pad: Pad;

  constructor(
    { game, call }: Opened,
    private readonly variant: Variant,
    signal: AbortSignal,
  ) {
    this.queue = new ActionQueue(game, this, signal);
    this.pad = new Pad((action) => this.queue.add(action), signal);
    this.element = div(
      'split',
      div('card', this.figures, this.stage.element, this.message, this.pad.element),
      div('stack wide', this.log.element, shareCard(game.watchId)),
    );
    this.onRequest(call);
    this.onGame(game);
    follow(game.watchId, { onGame: (latest) => this.queue.accept(latest) }, signal);
  }

  showFigures(): void {
    const { game } = this.queue;
    fill(this.figures, stat('Moves', formatNumber(game.turn)), ...this.variant.figures(game));
  }

  onRequest(call: Call): void {
    this.log.add(call);
  }

  onGame(game: WatchedGame): void {
    this.stage.show(sceneOf(game));
    this.showFigures();
    this.pad.update((action) => this.queue.allows(action));
    this.showState();
  }

  onHint(hint: Hint): void {
    this.stage.show(sceneOf(this.queue.game));
    if (hint.key) this.stage.markStep(this.queue.game.player, hint.key);
    for (const box of hint.stuckBoxes ?? []) this.stage.markStuck(box);
    fill(this.message, notice(hint.key ? 'info' : 'warn', adviceOf(hint)));
  }

  onWaiting(isWaiting: boolean): void {
    if (isWaiting) {
      fill(this.message, notice('warn', 'Waiting for the server. Your moves are kept in order.'));
    } else this.showState();
  }

  onError(error: unknown): void {
    fill(this.message, errorNotice(error));
  }

  private showState(): void {
    const { game } = this.queue;
    if (game.status === 'playing') {
      // A screen reader would read the goal out again at every move.
      if (this.message.textContent !== this.variant.goal) fill(this.message, muted(this.variant.goal));
      return;
    }
    const { words, onward } = this.variant.ending(game);
    fill(
      this.message,
      notice(game.status === 'won' ? 'good' : 'warn', div('row spread', h('strong', {}, words), onward)),
    );
    onward.focus({ preventScroll: true });
  }
}
