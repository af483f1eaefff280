import { sceneOf } from '../api/games.js';
import type { GameListener, LiveGame } from '../api/live-game.js';
import { type ApiRequest, request } from '../api/request.js';
import type { Game, Hint, WatchedGame } from '../api/types.js';
import { connectionBadge, faultNotice, GameCard, goneBackNotice } from '../board/game-card.js';
import { replyWords } from '../board/game-words.js';
import { errorNotice, muted, offer, stat, type Tone } from '../ui/components.js';
import { button } from '../ui/controls.js';
import { type Child, div, h, link } from '../ui/dom.js';
import { count, formatNumber } from '../ui/format.js';
import { navigate } from '../ui/navigation.js';
import { replayHash, shareCard } from '../watch/pages.js';
import { type Action, ActionQueue, type QueueListener } from './action-queue.js';
import { type ControlsListener, GameControls } from './game-controls.js';
import { type DeadEnd, Hints } from './hints.js';
import { OwnActions } from './own-actions.js';
import { RequestLog } from './request-log.js';
import type { OpenedGame } from './saved-games.js';

/** A restart asks first when it would lose this many moves. */
const MOVES_WORTH_A_QUESTION = 5;
const MOVES_ARE_KEPT = 'Your moves will be sent in order, unless you close or reload this tab.';

const ENDING_TONES: Partial<Record<Game['status'], Tone>> = { won: 'good', draw: 'info' };

/** What differs between games. */
export interface GamePanelOptions {
  readonly goal: string;
  readonly hasHints?: boolean;
  readonly hasOwnActions?: boolean;
  /** Shown beside the board, above the requests. */
  readonly sideCard?: HTMLElement;
  /** Shown before the scene's own figures. */
  extraFigures?(game: WatchedGame): Child[];
  /** Why a position cannot be won, and the cells to mark, if the hint tells. */
  readonly explainDeadEnd?: (hint: Hint) => DeadEnd | undefined;
  onGame?(game: WatchedGame): void;
  /** What to say of a game that is over, and the primary control that leads on from it. */
  ending(game: WatchedGame): { readonly words: string; readonly nextStep: HTMLElement };
}

/** A game being played: the board, its figures and controls, and the requests beside it. */
export class GamePanel implements ControlsListener, GameListener, QueueListener {
  readonly element: HTMLElement;
  private readonly log: RequestLog;
  private readonly id: string;
  private readonly queue: ActionQueue;
  private readonly live: LiveGame;
  private readonly controls: GameControls;
  private readonly own?: OwnActions;
  private readonly card: GameCard;
  private readonly hints: Hints;
  /** A hint or an error, which lasts until the game changes. */
  private remark?: HTMLElement;
  private restartQuestion?: HTMLElement;
  /** What became of the last of the game's own actions, and the version that it led to. */
  private played?: { readonly words: string; readonly version: number };

  constructor(
    { game, apiRequest }: OpenedGame,
    private readonly options: GamePanelOptions,
    signal: AbortSignal,
  ) {
    this.id = game.id;
    this.log = new RequestLog(game.id);
    this.queue = ActionQueue.of(game, this);
    this.live = this.queue.live;
    this.card = new GameCard(signal);
    if (options.hasOwnActions) {
      this.own = new OwnActions(game, this.card.board, {
        play: (action) => this.onAction(`,${action}`),
        say: (remark) => this.say(remark),
      });
    }
    this.controls = new GameControls(this, { hasHints: options.hasHints ?? true, own: this.own }, signal);
    this.card.element.append(this.controls.element);
    this.hints = new Hints({
      live: this.live,
      board: this.card.board,
      own: this.own,
      explainDeadEnd: options.explainDeadEnd,
      say: (advice) => this.say(advice),
      undo: (steps) => this.undo(steps),
    });
    signal.addEventListener('abort', () => this.hints.cancel());
    const replay = link(replayHash(game.watchId), '', 'Open the replay of this game');
    this.element = div(
      'split',
      this.card.element,
      div('stack wide', options.sideCard, this.log.element, shareCard(game.watchId, replay)),
    );
    this.onRequest(apiRequest);
    this.onGame(this.live.game);
    this.live.follow(this, signal);
  }

  get game(): WatchedGame {
    return this.live.game;
  }

  /** Shows all but the board afresh. */
  showWords(): void {
    const { game, connection } = this.live;
    const extraFigures = this.options.extraFigures?.(game) ?? [];
    this.card.showFigures(sceneOf(game), stat('Moves', formatNumber(game.turn)), ...extraFigures);
    this.controls.update((action) => this.queue.allows(action));
    // The message tells of anything worse.
    this.card.showState(connection === 'delayed' ? connectionBadge(connection) : undefined, this.message());
  }

  onAction(action: Action): void {
    this.restartQuestion = action === 'restart' ? this.questionBeforeRestart() : undefined;
    if (!this.restartQuestion) this.queue.add(action);
    this.showWords();
    if (this.restartQuestion) this.card.nextStep?.focus({ preventScroll: true });
  }

  onEnter(): void {
    this.card.nextStep?.click();
  }

  onEscape(): void {
    this.restartQuestion = undefined;
    this.showWords();
  }

  onRequest(apiRequest: ApiRequest): void {
    this.hints.cancel();
    this.log.add(apiRequest);
  }

  onMoves(last: string, { outcomes, version }: Game): void {
    const outcome = outcomes?.at(-1);
    if (!this.own || outcome === 'skipped') return;
    this.played = {
      words: outcome === 'blocked' ? `You cannot play ${last} now.` : `You played ${last}.`,
      version,
    };
    this.showWords();
  }

  onHintDue(): void {
    if (this.hints.isAsking) return;
    const apiRequest = request('get', '/v1/games/{id}/hint', { path: { id: this.id } });
    this.log.add(apiRequest);
    void this.hints.ask(apiRequest);
  }

  onError(error: unknown): void {
    this.say(errorNotice(error));
  }

  onGame(game: WatchedGame): void {
    this.options.onGame?.(game);
    this.card.board.show(sceneOf(game));
    this.own?.show(game);
    const advice = this.hints.afterChange(game);
    const isOver = game.status !== 'playing';
    this.say(isOver ? undefined : (advice ?? goneBackNotice(this.live)));
    if (isOver) this.card.nextStep?.focus({ preventScroll: true });
  }

  onConnection(): void {
    this.showWords();
  }

  private say(remark: HTMLElement | undefined): void {
    this.remark = remark;
    this.showWords();
  }

  private undo(steps: number): void {
    // The count is for the board on show, so a second press must not add to it.
    if (this.queue.length === 0) this.queue.add('undo', steps);
  }

  /** Only Enter or its button says yes, since a finger that strayed onto R may well do so twice. */
  private questionBeforeRestart(): HTMLElement | undefined {
    const { turn, canRedo } = this.live.game;
    const moves = turn + this.queue.length;
    if (this.live.connection === 'gone' || (moves < MOVES_WORTH_A_QUESTION && !canRedo)) return undefined;
    const restart = (): void => {
      this.queue.add('restart');
      this.onEscape();
    };
    const isCounted = this.queue.length === 0 && !canRedo;
    return offer(
      'warn',
      `Restart, and lose ${isCounted ? count(moves, 'move') : 'all your moves'}?`,
      button('primary', restart, 'Yes, restart'),
      button('', () => this.onEscape(), 'No'),
    );
  }

  private message(): HTMLElement {
    const fault = faultNotice(this.live, {
      whileWaiting: this.queue.length > 0 && MOVES_ARE_KEPT,
      whenGone: button('primary', () => navigate(), 'Start a new game'),
    });
    return this.restartQuestion ?? fault ?? this.remark ?? this.goalOrEnding();
  }

  private goalOrEnding(): HTMLElement {
    const { game } = this.live;
    if (game.status === 'playing') {
      const news = [this.played?.version === game.version && this.played.words, replyWords(game)];
      return muted(news.filter(Boolean).join(' ') || (this.own?.advice ?? this.options.goal));
    }
    const { words, nextStep } = this.options.ending(game);
    return offer(ENDING_TONES[game.status] ?? 'warn', h('strong', {}, words), nextStep);
  }
}
