import { hasStatus } from '../api/client.js';
import { sceneOf } from '../api/games.js';
import { type GameListener, LiveGame } from '../api/live-game.js';
import { request } from '../api/request.js';
import type { Scene, WatchedGame } from '../api/types.js';
import { connectionBadge, faultNotice, GameCard, goneBackNotice } from '../board/game-card.js';
import { replyWords } from '../board/game-words.js';
import { badge, errorNotice, muted, offer, stat, statusBadge } from '../ui/components.js';
import { button, iconButton, setAvailable, setIcon } from '../ui/controls.js';
import { div, h } from '../ui/dom.js';
import { count, formatNumber } from '../ui/format.js';

const TURN_MS = 220;
const ENDINGS: Readonly<Record<Exclude<WatchedGame['status'], 'playing'>, string>> = {
  won: 'This game is over. It was won',
  lost: 'This game is over. It was lost',
  draw: 'This game is over. It was drawn',
  quit: 'This game is over. The player quit',
  closed: 'This game was closed when its attempt was handed in or ran out of time,',
};

/** A game as it is played, with a slider through its turns. At the slider's end it follows the game. */
export class GameViewer implements GameListener {
  readonly element: HTMLElement;
  private readonly live: LiveGame;
  private readonly card: GameCard;
  private readonly slider = h('input', { type: 'range', ariaLabel: 'Turn' });
  private readonly toggle = iconButton('play', 'Replay', () => this.setReplaying(this.timer === undefined));
  private readonly back = iconButton('left', 'Previous turn', () => this.stopAt(this.turn - 1));
  private readonly forward = iconButton('right', 'Next turn', () => this.stopAt(this.turn + 1));
  private readonly toEnd = iconButton('last', 'Latest turn', () => this.stopAt(Infinity));
  /** The turn that the user has gone back to. */
  private selectedTurn?: number;
  /** The turn on the board, which trails the slider while a scene is fetched. */
  private shownTurn = 0;
  private fetching?: AbortController;
  /** Why the selected turn cannot be shown. */
  private failure?: HTMLElement;
  private timer?: number;

  constructor(
    game: WatchedGame,
    signal: AbortSignal,
    private readonly onChange?: () => void,
  ) {
    this.live = new LiveGame(game);
    this.slider.oninput = () => this.stopAt(this.slider.valueAsNumber);
    const controls = div('timeline', this.toggle, this.back, this.slider, this.forward, this.toEnd);
    this.card = new GameCard(signal);
    this.element = this.card.element;
    this.element.append(controls);
    signal.addEventListener('abort', () => this.stopAt(Infinity));
    this.seek(Infinity);
    this.live.follow(this, signal);
  }

  onGame(): void {
    this.seek(this.selectedTurn ?? Infinity);
    this.onChange?.();
  }

  onConnection(): void {
    this.showState();
  }

  private get turn(): number {
    return this.selectedTurn ?? this.live.game.turn;
  }

  private stopAt(turn: number): void {
    this.setReplaying(false);
    this.seek(turn);
  }

  private setReplaying(isOn: boolean): void {
    clearInterval(this.timer);
    this.timer = isOn ? setInterval(() => this.advance(), TURN_MS) : undefined;
    setIcon(this.toggle, isOn ? 'pause' : 'play', isOn ? 'Pause' : 'Replay');
    if (isOn && this.selectedTurn === undefined) this.seek(0);
  }

  private advance(): void {
    if (!this.fetching) this.seek(this.turn + 1);
    if (this.selectedTurn === undefined) this.setReplaying(false);
  }

  private seek(wanted: number): void {
    const { game } = this.live;
    const turn = Math.max(0, wanted);
    this.selectedTurn = turn < game.turn ? turn : undefined;
    this.slider.max = String(game.turn);
    this.slider.valueAsNumber = this.turn;
    setAvailable(this.toggle, game.turn > 0);
    setAvailable(this.back, this.turn > 0);
    for (const control of [this.forward, this.toEnd]) setAvailable(control, this.selectedTurn !== undefined);
    if (this.selectedTurn === undefined) {
      this.fetching?.abort();
      this.fetching = undefined;
      this.show(game.turn, sceneOf(game));
    } else if (!this.fetching) void this.fetchSelectedTurn();
  }

  /** One request at a time: a fast drag skips to wherever the slider has got to. */
  private async fetchSelectedTurn(): Promise<void> {
    const { turn, live } = this;
    const { game } = live;
    const { signal } = (this.fetching = new AbortController());
    const options = { path: { watchId: game.watchId }, query: { turn }, token: null };
    try {
      const scene = await live.ask(request('get', '/v1/watch/{watchId}/scene', options), { signal });
      if (!signal.aborted) this.show(turn, scene);
    } catch (error) {
      if (!signal.aborted) await this.explain(error, signal);
    }
    if (signal.aborted) return;
    this.fetching = undefined;
    if (this.turn !== turn || live.game !== game) await this.fetchSelectedTurn();
  }

  private async explain(error: unknown, signal: AbortSignal): Promise<void> {
    this.setReplaying(false);
    // The turn has been undone, and the page has not heard yet.
    if (hasStatus(error, 422)) await this.live.refresh(signal);
    else this.failure = errorNotice(error);
    this.showState();
  }

  private show(turn: number, scene: Scene): void {
    this.shownTurn = turn;
    this.failure = undefined;
    this.card.board.show(scene);
    this.card.showFigures(
      scene,
      stat('Turn', `${formatNumber(turn)} of ${formatNumber(this.live.game.turn)}`),
    );
    this.showState();
  }

  private showState(): void {
    const { live } = this;
    const isEarlier = this.shownTurn < live.game.turn;
    const news = isEarlier ? undefined : (this.ending() ?? goneBackNotice(live));
    const words = (isEarlier ? undefined : replyWords(live.game)) ?? 'Drag the slider to see any turn.';
    const message = faultNotice(live) ?? this.failure ?? news ?? muted(words);
    this.card.showState(this.badge(isEarlier), message);
  }

  private badge(isEarlier: boolean): HTMLElement {
    const { connection, game } = this.live;
    if (connection === 'waiting' || connection === 'gone') return connectionBadge(connection);
    if (isEarlier) return badge('Earlier turn');
    return game.status === 'playing' ? connectionBadge(connection) : statusBadge(game.status);
  }

  private ending(): HTMLElement | undefined {
    const { status, turn, seat } = this.live.game;
    if (status === 'playing') return undefined;
    const replay = (): void => {
      this.setReplaying(true);
      this.toggle.focus({ preventScroll: true });
    };
    const side = seat && (status === 'won' || status === 'lost') ? ` by player ${seat}` : '';
    const words = `${ENDINGS[status]}${side} after ${count(turn, 'move')}.`;
    return offer('info', words, turn > 0 && button('primary', replay, 'Watch the replay'));
  }
}
