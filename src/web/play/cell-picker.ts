import type { Direction, Point } from '../api/types.js';
import { type BoardView, pointOf } from '../board/board-view.js';
import { muted } from '../ui/components.js';
import { button } from '../ui/controls.js';
import { div, h, setChildren } from '../ui/dom.js';
import { capitalise } from '../ui/format.js';
import type { CellAction } from './action-names.js';

/** A pointer that goes farther than this is dragging the board. */
const CLICK_PIXELS = 8;
const STEPS: Readonly<Record<Direction, Point>> = {
  w: { row: -1, col: 0 },
  a: { row: 0, col: -1 },
  s: { row: 1, col: 0 },
  d: { row: 0, col: 1 },
};

export interface MoveListener {
  play(action: string): void;
  /** Shows a remark until the game changes, or takes it away. */
  say(remark: HTMLElement | undefined): void;
}

/** Makes a move by its cell, with a pointer or with a cursor that the arrow keys move. */
export class CellPicker {
  /** The choice of verb, in a game that has several. */
  readonly element = h('div', { className: 'verbs', role: 'group', ariaLabel: 'What a click does' });
  private actions: readonly CellAction[] = [];
  private verbs: string[] = [];
  private verb = '';
  /** A verb that the player chose stays chosen when it runs out, or a click meant to flag would open. */
  private isVerbChosen = false;
  private hovered?: number;
  private cursor?: number;
  private isCursorShown = false;

  constructor(
    private readonly board: BoardView,
    private readonly size: { readonly rows: number; readonly cols: number },
    private readonly listener: MoveListener,
  ) {
    const stage = board.element;
    // Not `click`, which is lost if the board is drawn afresh while the button is down.
    let down: PointerEvent | undefined;
    stage.addEventListener('pointerdown', (event) => {
      down = event.button === 0 && event.isPrimary ? event : undefined;
      this.isCursorShown = false;
    });
    stage.addEventListener('pointerup', ({ x, y }) => {
      if (down && Math.hypot(x - down.x, y - down.y) < CLICK_PIXELS) this.press(board.cellAt(down), false);
      down = undefined;
    });
    stage.addEventListener('contextmenu', (event) => {
      down = undefined;
      if (this.verbs.length < 2) return;
      event.preventDefault();
      this.press(board.cellAt(event), true);
    });
    stage.addEventListener('pointermove', (event) =>
      this.hover(event.pointerType === 'touch' ? undefined : board.cellAt(event)),
    );
    stage.addEventListener('pointerleave', () => this.hover(undefined));
  }

  /** How to move, if a click can. */
  get advice(): string | undefined {
    if (this.actions.length === 0) return undefined;
    return this.verbs.length > 1 ? 'Choose what to do, and click a cell.' : 'Click the board to move.';
  }

  show(actions: readonly CellAction[]): void {
    this.actions = actions;
    const counts = new Map<string, number>();
    for (const { verb } of actions) counts.set(verb, (counts.get(verb) ?? 0) + 1);
    if (!this.isVerbChosen && !counts.has(this.verb)) {
      this.verb = [...counts].sort(([, a], [, b]) => b - a).at(0)?.[0] ?? '';
    }
    // Those that stay keep their places under the thumb.
    const kept = this.verbs.filter((verb) => counts.has(verb) || verb === this.verb);
    const verbs = actions.length > 0 ? [...new Set([...kept, this.verb, ...counts.keys()])] : [];
    if (JSON.stringify(verbs) !== JSON.stringify(this.verbs)) {
      this.verbs = verbs;
      const buttons = verbs.map((verb) => button('', () => this.choose(verb), capitalise(verb || 'play')));
      setChildren(this.element, ...(verbs.length > 1 ? buttons : []));
    }
    this.mark();
  }

  cellsOf(action: string): readonly number[] {
    return this.actions.find((each) => each.action === action)?.cells ?? [];
  }

  /** The first press only shows the cursor. */
  moveCursor(direction: Direction): void {
    const { rows, cols } = this.size;
    const { row, col } = pointOf(this.cursor ?? this.actions[0].cells[0], this.size);
    const step = this.isCursorShown ? STEPS[direction] : { row: 0, col: 0 };
    const within = (value: number, length: number): number => Math.max(0, Math.min(length - 1, value));
    const to = { row: within(row + step.row, rows), col: within(col + step.col, cols) };
    this.cursor = to.row * cols + to.col;
    this.isCursorShown = true;
    this.board.focusOn(to);
    this.mark();
    const words = namesOf(this.meant(this.cursor, false)) || 'no move';
    this.listener.say(muted(`Row ${to.row}, column ${to.col}: ${words}`));
  }

  /** Whether there was a cursor to press. */
  pressCursor(isOtherVerb: boolean): boolean {
    if (!this.isCursorShown || this.actions.length === 0) return false;
    this.press(this.cursor, isOtherVerb);
    return true;
  }

  private at(cell: number | undefined): CellAction[] {
    return cell === undefined ? [] : this.actions.filter(({ cells }) => cells.includes(cell));
  }

  private meant(cell: number | undefined, isOtherVerb: boolean): CellAction[] {
    return this.at(cell).filter(({ verb }) => (verb !== this.verb) === isOtherVerb);
  }

  /** Unless exactly one action is meant, it asks. */
  private press(cell: number | undefined, isOtherVerb: boolean): void {
    const [offered, meant] = [this.at(cell), this.meant(cell, isOtherVerb)];
    this.cursor = cell ?? this.cursor;
    if (meant.length === 1) {
      this.listener.play(meant[0].action);
    } else if (offered.length > 0) {
      const buttons = offered.map(({ action }) => button('action', () => this.listener.play(action), action));
      this.listener.say(div('choices', muted('That cell offers:'), ...buttons));
      if (this.isCursorShown) buttons[0].focus({ preventScroll: true });
    } else if (cell !== undefined && this.actions.length > 0) {
      this.listener.say(muted('That cell has no move now.'));
    }
  }

  private choose(verb: string): void {
    this.verb = verb;
    this.isVerbChosen = true;
    this.mark();
  }

  private hover(cell: number | undefined): void {
    if (cell === this.hovered) return;
    this.hovered = cell;
    this.mark();
  }

  /** Shows what a press would do before it is made. */
  private mark(): void {
    const cursor = this.isCursorShown && this.actions.length > 0 ? this.cursor : undefined;
    const meant = this.meant(cursor ?? this.hovered, false);
    this.board.highlight([...new Set(meant.flatMap(({ cells }) => cells))], cursor);
    this.board.element.title = namesOf(this.meant(this.hovered, false));
    this.board.element.classList.toggle('pressable', this.at(this.hovered).length > 0);
    [...this.element.children].forEach((control, index) => {
      control.ariaPressed = String(this.verbs[index] === this.verb);
    });
  }
}

function namesOf(actions: readonly CellAction[]): string {
  return actions.map(({ action }) => action).join(', ');
}
