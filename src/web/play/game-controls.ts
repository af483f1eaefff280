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

/** The buttons under the board, and the keys that stand for them. */
export class GameControls {
  readonly element: HTMLElement;
  private readonly buttons = new Map<Action, HTMLElement>();

  constructor(act: (action: Action) => void, signal: AbortSignal) {
    const arrows = div('arrows');
    for (const key of DIRECTIONS) {
      const name = DIRECTION_NAMES[key];
      this.add(
        arrows,
        key,
        iconButton(name, `Move ${name}`, () => act(key)),
      );
    }
    const tools = div('tools');
    for (const [action, key] of TOOLS) {
      const shortcut = h('kbd', { ariaHidden: 'true' }, key.toUpperCase());
      const tool = button('', () => act(action), icon(action), capitalise(action), shortcut);
      tool.ariaKeyShortcuts = key;
      this.add(tools, action, tool);
    }
    this.element = div('game-controls', tools, arrows);

    const onKey = (event: KeyboardEvent): void => {
      const action = KEYS.get(event.key.toLowerCase());
      if (!action || event.ctrlKey || event.metaKey || event.altKey) return;
      if (event.target instanceof HTMLTextAreaElement) return;
      event.preventDefault();
      act(action);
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
