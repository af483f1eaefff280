import type { Direction } from '../api/types.js';
import { button, iconButton, setAvailable } from '../ui/controls.js';
import { div, h } from '../ui/dom.js';
import { capitalise } from '../ui/format.js';
import { icon } from '../ui/icons.js';
import { DIRECTION_NAMES, DIRECTIONS } from './action-names.js';
import type { Action } from './action-queue.js';
import type { OwnActions } from './own-actions.js';

const TOOLS = [
  ['undo', 'z'],
  ['redo', 'y'],
  ['restart', 'r'],
  ['hint', 'h'],
] as const;

/** The letter that was typed. On a layout with other letters, it is the one that a US keyboard has there. */
function nameOf({ key, code }: KeyboardEvent): string {
  return (/^([a-z]|Arrow\w+)$/i.test(key) ? key : code.replace(/^Key/, '')).toLowerCase();
}

function isWithin({ target }: Event, selector: string): boolean {
  return target instanceof Element && target.closest(selector) !== null;
}

export interface ControlsListener {
  onAction(action: Action): void;
  /** Enter was pressed, and no control has a use for it. */
  onEnter(): void;
  onEscape(): void;
}

interface ControlsOptions {
  readonly hasHints: boolean;
  /** Only in a game that has actions of its own. */
  readonly own?: OwnActions;
}

interface Tool {
  readonly action: Action;
  readonly key: string;
  readonly control: HTMLElement;
}

/** The buttons under the board, and the keys that stand for them. */
export class GameControls {
  readonly element: HTMLElement;
  private readonly own?: OwnActions;
  private readonly tools: readonly Tool[];
  private readonly arrows: HTMLElement;

  constructor(
    private readonly listener: ControlsListener,
    { hasHints, own }: ControlsOptions,
    signal: AbortSignal,
  ) {
    this.own = own;
    this.arrows = div(
      'arrows',
      ...DIRECTIONS.map((key) =>
        iconButton(DIRECTION_NAMES[key], `Move ${DIRECTION_NAMES[key]}`, () => this.steer(key)),
      ),
    );
    this.tools = TOOLS.filter(([action]) => hasHints || action !== 'hint').map(([action, key]) => {
      const shortcut = h('kbd', { ariaHidden: 'true' }, key.toUpperCase());
      const control = button('', () => listener.onAction(action), icon(action), capitalise(action), shortcut);
      return { action, key, control };
    });
    const tools = div('tools', ...this.tools.map(({ control }) => control));
    this.element = div('game-controls', own?.element, tools, this.arrows);

    const onKey = (event: KeyboardEvent): void => {
      if (event.ctrlKey || event.metaKey || event.altKey || isWithin(event, 'input, select, textarea')) {
        return;
      }
      if (this.press(event)) event.preventDefault();
    };
    document.addEventListener('keydown', onKey, { signal });
  }

  update(allows: (action: Action) => boolean): void {
    for (const { action, key, control } of this.tools) {
      setAvailable(control, allows(action));
      control.ariaKeyShortcuts = this.own?.owns(key) ? null : key;
    }
    for (const arrow of this.arrows.querySelectorAll('button')) setAvailable(arrow, allows('w'));
    this.arrows.hidden = this.own?.hasArrows === false;
  }

  private steer(direction: Direction): void {
    if (this.own) this.own.steer(direction);
    else this.listener.onAction(direction);
  }

  /** Whether the key was a move or a tool. The game's own actions come first. */
  private press(event: KeyboardEvent): boolean {
    const { own, listener } = this;
    const { key, shiftKey } = event;
    if (key === 'Escape') listener.onEscape();
    if ((key === 'Enter' || key === ' ') && !isWithin(event, 'a, button, summary')) {
      if (own?.pressCursor(shiftKey)) return true;
      if (key === 'Enter') listener.onEnter();
    }
    const name = nameOf(event);
    if (own?.type(key) || own?.type(name)) return true;

    const direction = DIRECTIONS.find((each) => name === each || name === `arrow${DIRECTION_NAMES[each]}`);
    const tool = this.tools.find((each) => each.key === name);
    if (direction) this.steer(direction);
    if (tool) listener.onAction(tool.action);
    return direction !== undefined || tool !== undefined;
  }
}
