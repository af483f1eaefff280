import { readSession, writeSession } from '../api/session.js';
import type { Direction, Game, WatchedGame } from '../api/types.js';
import type { BoardView } from '../board/board-view.js';
import { button } from '../ui/controls.js';
import { div, h, setChildren } from '../ui/dom.js';
import { count } from '../ui/format.js';
import { arrowsOf, cellActions, directionOf, DIRECTIONS } from './action-names.js';
import { CellPicker, type MoveListener } from './cell-picker.js';

/** More actions than this go into a list. */
const MAX_BUTTONS = 40;
/** The same for actions that a click on the board makes too. */
const MAX_CELL_BUTTONS = 16;
/** The oldest are forgotten in a game whose actions never repeat. */
const MAX_SEEN = 5_000;

/** The controls of a game that has actions of its own. Each legal action is on an arrow, on a button or in the list. */
export class OwnActions {
  readonly element: HTMLElement;
  /** The action of each arrow, if the game has arrows. */
  arrows: readonly string[] = [];
  private readonly cells: CellPicker;
  private readonly buttons = h('div', { className: 'choices', role: 'group', ariaLabel: 'Moves' });
  private readonly list = h('select', { ariaLabel: 'Move' });
  private readonly picker = div(
    'picker',
    this.list,
    button('', () => this.playListed(), 'Play'),
  );
  /** Every action that the game has offered in this tab. */
  private seen: string[];
  private readonly id: string;

  constructor(
    game: Game,
    board: BoardView,
    private readonly listener: MoveListener,
  ) {
    this.id = game.id;
    const [id, ...seen] = readSession(`actions ${game.kind}`)?.split(',') ?? [];
    this.seen = id === game.id ? seen : [];
    this.cells = new CellPicker(board, game, listener);
    this.element = div('own-actions', this.cells.element, this.buttons, this.picker);
  }

  get hasArrows(): boolean {
    return this.arrows.length > 0;
  }

  get advice(): string {
    const { advice } = this.cells;
    if (this.hasArrows) return advice ?? 'Move with the arrows, or choose a move.';
    if (advice === undefined) return 'Choose a move.';
    return matchMedia('(pointer: coarse)').matches ? advice : `${advice} The arrow keys and Enter work too.`;
  }

  show(game: WatchedGame): void {
    this.seen = [...new Set([...this.seen, ...game.actions])].slice(-MAX_SEEN);
    writeSession(`actions ${game.kind}`, [this.id, ...this.seen].join(','));
    this.arrows = arrowsOf(game, this.seen);
    const onCells = cellActions(game, this.seen);
    this.cells.show(onCells);

    const actions = game.actions.filter((action) => !this.arrows.includes(action));
    const hidden = new Set(this.seen.length > MAX_CELL_BUTTONS ? onCells.map(({ action }) => action) : []);
    const wanted = actions.filter((action) => !hidden.has(action));
    const onButtons = wanted.length > MAX_BUTTONS ? [] : wanted;
    this.showButtons(onButtons);
    this.showList(actions.filter((action) => !onButtons.includes(action)));
  }

  cellsOf(action: string): readonly number[] {
    return this.cells.cellsOf(action);
  }

  /** Whether a letter is the game's own, so that it is never a shortcut for a tool, even while it is not legal. */
  owns(letter: string): boolean {
    return this.seen.some((action) => action.toLowerCase() === letter);
  }

  /** Makes the action that is this one character. A digit is none where it may be the start of a longer number. */
  type(character: string): boolean {
    if (character.length > 1 || (/\d/.test(character) && this.seen.some((action) => /^\d\d/.test(action)))) {
      return false;
    }
    const action = [character, character.toUpperCase(), character.toLowerCase()].find((each) =>
      this.seen.includes(each),
    );
    if (action !== undefined) this.listener.play(action);
    return action !== undefined;
  }

  /** An arrow moves the player if there is one to steer, and otherwise the cursor. */
  steer(direction: Direction): void {
    const action = this.seen.find((each) => directionOf(each) === direction);
    if (this.hasArrows) this.listener.play(this.arrows[DIRECTIONS.indexOf(direction)]);
    else if (this.cells.advice !== undefined) this.cells.moveCursor(direction);
    else if (action !== undefined) this.listener.play(action);
  }

  pressCursor(isOtherVerb: boolean): boolean {
    return this.cells.pressCursor(isOtherVerb);
  }

  /** A button that stays keeps the keyboard's focus. */
  private showButtons(actions: readonly string[]): void {
    const { activeElement } = document;
    const old = new Map([...this.buttons.children].map((control) => [control.textContent, control]));
    const buttons = actions.map(
      (action) => old.get(action) ?? button('action', () => this.listener.play(action), action),
    );
    if (
      buttons.length === old.size &&
      buttons.every((control, index) => control === this.buttons.children[index])
    ) {
      return;
    }
    setChildren(this.buttons, ...buttons);
    if (activeElement instanceof HTMLElement && buttons.includes(activeElement)) {
      activeElement.focus({ preventScroll: true });
    }
  }

  private showList(actions: readonly string[]): void {
    const { value } = this.list;
    const options = actions.map((action) =>
      h('option', { value: action, selected: action === value }, action),
    );
    setChildren(this.list, h('option', { value: '' }, count(actions.length, 'move')), ...options);
    this.picker.hidden = actions.length === 0;
  }

  private playListed(): void {
    if (this.list.value) this.listener.play(this.list.value);
    else this.list.focus();
  }
}
