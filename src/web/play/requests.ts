import type { Call } from '../api/client.js';
import { curlLine } from '../api/curl.js';
import { copyable } from '../ui/controls.js';
import { h } from '../ui/dom.js';
import { card, muted } from '../ui/components.js';

const MAX_SHOWN = 30;

/** The requests that the page has sent, newest first. */
export class RequestLog {
  private readonly list = h('ol', { className: 'requests', ariaLabel: 'Requests, newest first' });
  readonly element = card(
    'Requests',
    muted('What this page sent. Run one in a terminal, and this board follows.'),
    this.list,
  );

  add(call: Call): void {
    this.list.prepend(h('li', {}, copyable(curlLine(call), 'this request')));
    this.list.children.item(MAX_SHOWN)?.remove();
  }
}
