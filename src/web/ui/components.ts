import { ApiError, hasStatus } from '../api/client.js';
import { SLOW_MS } from '../api/connection.js';
import { type Child, div, h, link, setChildren, span, svg } from './dom.js';
import { pointOut } from './field-names.js';
import { capitalise, withLocalTimes } from './format.js';
import { navigate } from './navigation.js';

export type Tone = 'good' | 'bad' | 'warn' | 'info' | 'plain';
/** A link's text and address. */
export type Breadcrumb = readonly [string, string];

interface Heading {
  readonly title: string;
  readonly breadcrumbs?: readonly Breadcrumb[];
  readonly note?: Child;
  readonly aside?: Child;
}

export const WAITING = 'Waiting for the server.';

const STATUS_TONES: Partial<Record<string, Tone>> = {
  won: 'good',
  open: 'good',
  lost: 'bad',
  playing: 'info',
  upcoming: 'warn',
};

export function page({ title, breadcrumbs, note, aside }: Heading, ...content: Child[]): HTMLElement {
  const links = breadcrumbs?.map(([text, href]) => link(href, '', text));
  const words = div(
    'page-words',
    links && h('nav', { className: 'trail', ariaLabel: 'Breadcrumbs' }, ...links),
    h('h1', { tabIndex: -1 }, title),
    note && h('p', { className: 'muted' }, note),
  );
  return div('page', div('page-head', words, aside), ...content);
}

export function card(title: string, ...content: Child[]): HTMLElement {
  return h('section', { className: 'card' }, h('h2', {}, title), ...content);
}

export function muted(...content: Child[]): HTMLElement {
  return h('p', { className: 'muted' }, ...content);
}

export function tabs(currentHref: string, ...choices: Breadcrumb[]): HTMLElement {
  const links = choices.map(([text, href]) =>
    h('a', { href, ariaCurrent: href === currentHref ? 'page' : null }, text),
  );
  return h('nav', { className: 'tabs', ariaLabel: 'Sections' }, ...links);
}

export function badge(text: string, tone: Tone = 'plain'): HTMLElement {
  return span(`badge ${tone}`, text);
}

export function statusBadge(status: string): HTMLElement {
  return badge(capitalise(status), STATUS_TONES[status]);
}

export function stat(name: string, value: string): HTMLElement {
  return div('stat', h('dt', {}, name), h('dd', {}, value));
}

export function stats(...items: Child[]): HTMLElement {
  return h('dl', { className: 'stats' }, ...items);
}

/** A bar of one or more layers, each a share from 0 to 1. The figures are always given beside it. */
export function meter(...shares: number[]): HTMLElement {
  const layers = shares.map((share) => {
    const layer = span('');
    layer.style.width = `${100 * Math.min(1, share || 0)}%`;
    return layer;
  });
  return div('meter', ...layers);
}

export function notice(tone: Tone, ...content: Child[]): HTMLElement {
  return h('div', { className: `notice ${tone}`, role: tone === 'bad' ? 'alert' : null }, ...content);
}

export function bullets(lines: readonly string[]): HTMLElement {
  return h('ul', {}, ...lines.map((line) => h('li', {}, withLocalTimes(line))));
}

export function warningList(warnings: readonly string[]): HTMLElement | false {
  return warnings.length > 0 && notice('warn', h('strong', {}, 'Worth a look'), bullets(warnings));
}

/** Words, with what can be done about them at their side. */
export function offer(tone: Tone, words: Child, ...actions: Child[]): HTMLElement {
  return notice(tone, div('row spread', h('p', {}, words), ...actions));
}

/** What is seldom needed, and stays folded until it is. */
export function folded(summary: string, ...content: Child[]): HTMLDetailsElement {
  return h('details', { className: 'folded' }, h('summary', {}, summary), div('stack', ...content));
}

/** With the `form` that was sent, a field goes by its label. Without, it keeps the name that it has in a file. */
export function errorNotice(error: unknown, form?: HTMLElement): HTMLElement {
  const message = withLocalTimes(error instanceof Error ? error.message : String(error));
  if (hasStatus(error, 401)) {
    // Loaded afresh, any page asks for a token.
    return offer('bad', message, h('button', { className: 'button', onclick: () => navigate() }, 'Sign in'));
  }
  const fields = error instanceof ApiError ? (error.problem?.errors ?? []) : [];
  const lines = fields.map((each) => (form ? pointOut(each, form) : `${each.field}: ${each.message}`));
  if (lines.length > 1) return notice('bad', h('p', {}, 'These need a change:'), bullets(lines));
  return notice('bad', h('p', {}, form && lines.length === 1 ? withLocalTimes(lines[0]) : message));
}

export function tile(name: string): SVGElement {
  return svg('svg', { class: 'tile', 'aria-hidden': 'true' }, svg('use', { href: `#${name}` }));
}

export function logo(): HTMLElement {
  return h('img', { className: 'tile', src: 'web/icon.svg', alt: '' });
}

export function empty(title: string, ...content: Child[]): HTMLElement {
  return div('empty', logo(), h('p', {}, h('strong', {}, title)), ...content);
}

/** A spinner with its words, which own up when the server is slow. `extra` is then shown too. */
export function pending(className: string, words: string, extra?: Child): HTMLElement {
  const element = div(className, span('spinner'), words);
  setTimeout(() => setChildren(element, span('spinner'), WAITING, extra), SLOW_MS);
  return element;
}
