import { get } from '../api/client.js';
import { type Connection, followGame, sceneOf } from '../api/games.js';
import type { Scene, WatchedGame } from '../api/types.js';
import { BoardView, figuresOf } from '../board/board-view.js';
import { badge, errorNotice, stat, stats, statusBadge, type Tone } from '../ui/components.js';
import { iconButton, setAvailable } from '../ui/controls.js';
import { div, h, setChildren } from '../ui/dom.js';
import { formatNumber } from '../ui/format.js';
import { icon } from '../ui/icons.js';

const TURN_MS = 220;
const CONNECTIONS: Readonly<Record<Connection, [string, Tone]>> = {
  live: ['Live', 'good'],
  reconnecting: ['Reconnecting…', 'warn'],
  gone: ['Deleted', 'bad'],
};

/** A game as it is played, with a slider through its turns. At the slider's end it follows the game. */
export class GameViewer {
  readonly element: HTMLElement;
  private readonly figures = stats();
  private readonly state = h('div', { className: 'row', role: 'status' });
  private readonly board = new BoardView();
  private readonly errorArea = div('result-area');
  private readonly slider = h('input', { type: 'range', ariaLabel: 'Turn' });
  private readonly toggle = iconButton('play', 'Replay', () => this.setReplaying(this.timer === undefined));
  private readonly back = iconButton('left', 'Previous turn', () => this.stopAt(this.turn - 1));
  private readonly forward = iconButton('right', 'Next turn', () => this.stopAt(this.turn + 1));
  private readonly toEnd = iconButton('last', 'Latest turn', () => this.stopAt(Infinity));
  private connection?: Connection;
  /** The turn that the user has gone back to. */
  private selectedTurn?: number;
  private timer?: number;
  private isFetching = false;

  constructor(
    private game: WatchedGame,
    private readonly signal: AbortSignal,
    private readonly onChange?: () => void,
  ) {
    this.slider.oninput = () => this.stopAt(this.slider.valueAsNumber);
    const controls = div('timeline', this.toggle, this.back, this.slider, this.forward, this.toEnd);
    this.element = div(
      'card',
      div('row spread', this.figures, this.state),
      this.board.element,
      this.errorArea,
      controls,
    );
    signal.addEventListener('abort', () => clearInterval(this.timer));
    followGame(game.watchId, this, signal);
    this.seek(Infinity);
  }

  onGame(game: WatchedGame): void {
    if (game.version <= this.game.version) return;
    this.game = game;
    this.seek(this.selectedTurn ?? Infinity);
    this.onChange?.();
  }

  onConnection(connection: Connection): void {
    this.connection = connection;
    this.showState();
  }

  private get turn(): number {
    return this.selectedTurn ?? this.game.turn;
  }

  private stopAt(turn: number): void {
    this.setReplaying(false);
    this.seek(turn);
  }

  private setReplaying(isOn: boolean): void {
    clearInterval(this.timer);
    this.timer = isOn ? setInterval(() => this.advance(), TURN_MS) : undefined;
    this.toggle.ariaLabel = this.toggle.title = isOn ? 'Pause' : 'Replay';
    setChildren(this.toggle, icon(isOn ? 'pause' : 'play'));
    if (isOn && this.selectedTurn === undefined) this.seek(0);
  }

  private advance(): void {
    if (!this.isFetching) this.seek(this.turn + 1);
    if (this.selectedTurn === undefined) this.setReplaying(false);
  }

  private seek(wanted: number): void {
    const turn = Math.max(0, wanted);
    this.selectedTurn = turn < this.game.turn ? turn : undefined;
    this.slider.max = String(this.game.turn);
    this.slider.valueAsNumber = this.turn;
    setAvailable(this.toggle, this.game.turn > 0);
    setAvailable(this.back, this.turn > 0);
    for (const control of [this.forward, this.toEnd]) setAvailable(control, this.selectedTurn !== undefined);
    this.showState();
    if (this.selectedTurn === undefined) this.show(this.game.turn, sceneOf(this.game));
    else if (!this.isFetching) void this.fetchSelectedTurn();
  }

  /** One request at a time: a fast drag skips to wherever the slider has got to. */
  private async fetchSelectedTurn(): Promise<void> {
    const { game, turn } = this;
    this.isFetching = true;
    try {
      const scene = await get('/v1/watch/{watchId}/scene', {
        path: { watchId: game.watchId },
        query: { turn },
        token: null,
        signal: this.signal,
      });
      if (this.selectedTurn !== undefined) this.show(turn, scene);
    } catch (error) {
      this.setReplaying(false);
      if (this.selectedTurn !== undefined) setChildren(this.errorArea, errorNotice(error));
    }
    this.isFetching = false;
    if (this.selectedTurn !== undefined && (this.selectedTurn !== turn || this.game !== game)) {
      await this.fetchSelectedTurn();
    }
  }

  private show(turn: number, scene: Scene): void {
    this.board.show(scene);
    setChildren(this.errorArea);
    setChildren(
      this.figures,
      stat('Turn', `${formatNumber(turn)} of ${formatNumber(this.game.turn)}`),
      ...figuresOf(scene),
    );
  }

  private showState(): void {
    const { connection, game, selectedTurn } = this;
    const isFollowing = selectedTurn === undefined && game.status === 'playing';
    const shown =
      connection && (isFollowing || connection !== 'live')
        ? badge(...CONNECTIONS[connection])
        : statusBadge(game.status);
    // A screen reader would read it out again at every move.
    if (shown.textContent !== this.state.textContent) setChildren(this.state, shown);
  }
}
