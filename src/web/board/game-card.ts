import type { Connection, LiveGame } from '../api/live-game.js';
import type { Scene } from '../api/types.js';
import { badge, errorNotice, notice, offer, stat, stats, type Tone, WAITING } from '../ui/components.js';
import { type Child, div, h, setChildren } from '../ui/dom.js';
import { BoardView } from './board-view.js';

const BADGES: Readonly<Record<Connection, [string, Tone]>> = {
  connecting: ['Connecting…', 'plain'],
  live: ['Live', 'good'],
  delayed: ['Delayed', 'warn'],
  waiting: ['Reconnecting…', 'warn'],
  gone: ['Deleted', 'bad'],
};

export function connectionBadge(connection: Connection): HTMLElement {
  return badge(...BADGES[connection]);
}

/** What a page adds to the news of a fault. */
interface Remedies {
  readonly whileWaiting?: string | false;
  readonly whenGone?: HTMLElement;
}

/** What is wrong between the page and the server, if anything is. */
export function faultNotice(
  { connection, refusal }: LiveGame,
  { whileWaiting, whenGone }: Remedies = {},
): HTMLElement | undefined {
  if (connection === 'gone') return offer('bad', 'This game is no longer on the server.', whenGone);
  if (connection === 'waiting') {
    return notice('warn', `${WAITING} ${whileWaiting || 'This board may be out of date.'}`);
  }
  return refusal === undefined ? undefined : errorNotice(refusal);
}

/** Says so, if the last change took the game back. */
export function goneBackNotice({ hasGoneBack }: LiveGame): HTMLElement | undefined {
  const words = 'The server has gone back to an earlier state of this game, perhaps from a backup.';
  return hasGoneBack ? notice('warn', words) : undefined;
}

/** A screen reader would read the same words out again. */
function replaceIfChanged(region: HTMLElement, content: HTMLElement | undefined): void {
  if (region.textContent !== (content?.textContent ?? '')) setChildren(region, content);
}

/** What Play and Watch both show: the figures, a badge, the board and a message. Each adds its controls. */
export class GameCard {
  readonly element: HTMLElement;
  readonly board: BoardView;
  private readonly figures = stats();
  private readonly state = h('div', { className: 'state', role: 'status' });
  private readonly message = h('div', { className: 'message', role: 'status' });

  constructor(signal: AbortSignal) {
    this.board = new BoardView(signal);
    const head = div('game-head', this.figures, this.state, this.board.zoomButton);
    this.element = div('card game-card', head, this.board.element, this.message);

    // The styles give the card the rest of the screen, which depends on what stands above it.
    const observer = new ResizeObserver(() =>
      this.element.style.setProperty('--top', `${this.element.offsetTop}px`),
    );
    observer.observe(document.body);
    signal.addEventListener('abort', () => observer.disconnect());
  }

  /** The control in the message that leads on from it. */
  get nextStep(): HTMLElement | null {
    return this.message.querySelector('.primary');
  }

  /** `first` stand before the scene's own. */
  showFigures({ figures }: Scene, ...first: Child[]): void {
    setChildren(this.figures, ...first, ...figures.map(({ label, value }) => stat(label, value)));
  }

  showState(state: HTMLElement | undefined, message: HTMLElement): void {
    replaceIfChanged(this.state, state);
    replaceIfChanged(this.message, message);
  }
}
