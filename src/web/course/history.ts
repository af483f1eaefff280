import { get } from '../api/client.js';
import type { Schemas } from '../api/types.js';
import { card, muted } from '../ui/components.js';
import { button, ResultArea } from '../ui/controls.js';
import { h, span } from '../ui/dom.js';
import { count, formatClock, formatTime } from '../ui/format.js';

type Entry = Schemas['HistoryEntry'];

const KEYS_SHOWN = 200;

function entryRow({ version, action, input, at }: Entry): HTMLElement {
  const size = input.includes(',') ? count(input.split(',').length, 'move') : count(input.length, 'key');
  const keys = input.length > KEYS_SHOWN ? `${input.slice(0, KEYS_SHOWN)}… (${size})` : input;
  const time = h('time', { className: 'muted', dateTime: at, title: formatTime(at) }, formatClock(at));
  return h('li', {}, span('muted', String(version)), span('', `${action} `, h('code', {}, keys)), time);
}

/** Every request that a game accepted, a page at a time. */
export class History {
  private readonly list = h('ol', { className: 'history', ariaLabel: 'History', tabIndex: 0 });
  private readonly resultArea = new ResultArea();
  private readonly more = button('', () => void this.resultArea.run(() => this.load()), 'Show more');
  readonly element = card(
    'History',
    muted('Every request that the game accepted, undone ones included.'),
    this.list,
    this.more,
    this.resultArea.element,
  );
  private cursor?: string;
  private lastVersion = 0;

  constructor(
    private readonly gameId: string,
    private readonly signal: AbortSignal,
  ) {}

  /** The last page has no `next`, so it is read again to find what has been added to it. */
  async load(): Promise<null> {
    const { items, next } = await get('/v1/games/{id}/history', {
      path: { id: this.gameId },
      query: { cursor: this.cursor },
      signal: this.signal,
    });
    this.list.append(...items.filter(({ version }) => version > this.lastVersion).map(entryRow));
    this.lastVersion = items.at(-1)?.version ?? this.lastVersion;
    this.cursor = next ?? this.cursor;
    this.more.hidden = next === null;
    return null;
  }

  offerMore(): void {
    this.more.hidden = false;
  }
}
