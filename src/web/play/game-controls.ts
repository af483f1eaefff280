import type { Direction } from '../api/types.js';
import { button, iconButton, setAvailable } from '../ui/controls.js';
import { div, h } from '../ui/dom.js';
import { capitalise } from '../ui/format.js';
import { icon } from '../ui/icons.js';
import type { Action } from './action-queue.js';

export const DIRECTION_NAMES = { w: 'up', a: 'left', s: 'down', d: 'right' } as const;
const DIRECTIONS: readonly Direction[] = ['w', 'a', 's', 'd'];
const TOOLS = [
  ['undo', 'z'],
  ['redo', 'y'],
  ['restart', 'r'],
  ['hint', 'h'],
] as const;

const KEYS = new Map<string, Action>([
  ...DIRECTIONS.map((key) => [key, key] as const),
  ...DIRECTIONS.map((key) => [`arrow${DIRECTION_NAMES[key]}`, key] as const),
  ...TOOLS.map(([action, key]) => [key, action] as const),
]);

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

/** The buttons under the board, and the keys that stand for them. */
export class GameControls {
  readonly element: HTMLElement;
  private readonly buttons = new Map<Action, HTMLElement>();

  constructor(listener: ControlsListener, signal: AbortSignal) {
    const arrows = div('arrows');
    for (const key of DIRECTIONS) {
      const name = DIRECTION_NAMES[key];
      this.add(
        arrows,
        key,
        iconButton(name, `Move ${name}`, () => listener.onAction(key)),
      );
    }
    const tools = div('tools');
    for (const [action, key] of TOOLS) {
      const shortcut = h('kbd', { ariaHidden: 'true' }, key.toUpperCase());
      const tool = button('', () => listener.onAction(action), icon(action), capitalise(action), shortcut);
      tool.ariaKeyShortcuts = key;
      this.add(tools, action, tool);
    }
    this.element = div('game-controls', tools, arrows);

    const onKey = (event: KeyboardEvent): void => {
      if (event.ctrlKey || event.metaKey || event.altKey || isWithin(event, 'input, textarea')) return;
      if (event.key === 'Escape') listener.onEscape();
      if (event.key === 'Enter' && !isWithin(event, 'a, button')) listener.onEnter();
      const action = KEYS.get(nameOf(event));
      if (!action) return;
      event.preventDefault();
      listener.onAction(action);
    };
    document.addEventListener('keydown', onKey, { signal });
  }

  update(allows: (action: Action) => boolean): void {
    for (const [action, control] of this.buttons) setAvailable(control, allows(action));
  }

  private add(group: HTMLElement, action: Action, control: HTMLElement): void {
    this.buttons.set(action, control);
    group.append(control);
  }
}
