import { get, getAll } from '../../api/client.js';
import { fetchKinds, kindNamed, sceneOf, WITH_SCENE } from '../../api/games.js';
import { withQuery } from '../../api/request.js';
import type { Collection, Level, Paged } from '../../api/types.js';
import { drawScene } from '../../board/draw.js';
import { frontPage } from '../../play/front-page.js';
import { badge, empty, muted } from '../../ui/components.js';
import { button } from '../../ui/controls.js';
import { div, h, link, span } from '../../ui/dom.js';
import { count, formatNumber } from '../../ui/format.js';
import { address, navigate, type PageContext, wholeNumber } from '../../ui/navigation.js';
import { bestWin, savedPlace, savePlace } from './progress.js';

const KIND = 'boxed-in';
export const LEVELS_PER_PAGE = 24;

/**
 * The levels that follow number `index`. A file's rejected levels leave gaps in the numbers; this list's
 * cursor is the last number seen, so it steps over them, and reaches any part of a collection at once.
 */
export function levelsAfter(
  collection: string,
  index: number,
  limit: number,
  signal: AbortSignal,
): Promise<Paged<Level>> {
  const cursor = index > 0 ? String(index) : undefined;
  return get('/v1/collections/{id}/levels', {
    path: { id: collection },
    query: { ...WITH_SCENE, limit, cursor },
    signal,
  });
}

/** The page of thumbnails that starts after level `index`. */
export function pickerHash(collection: string, index = 0): string {
  return withQuery(address`#/play/levels/${collection}`, { after: index || null });
}

export function levelHash(collection: string, index: number): string {
  return address`#/play/levels/${collection}/${index}`;
}

export function titleOf({ title, index }: Level): string {
  return title || `Level ${index}`;
}

function thumbnail(collection: string, level: Level, wasLastOpened: boolean): HTMLElement {
  const picture = drawScene(sceneOf(level), `${level.rows} by ${level.cols}`);
  const caption = div('caption', span('muted', String(level.index)), span('name', titleOf(level)));
  const moves = bestWin(level);
  const won = moves !== undefined && badge(`Won in ${formatNumber(moves)}`, 'good');
  const card = link(levelHash(collection, level.index), 'thumbnail', div('picture', picture), caption, won);
  return Object.assign(card, { title: titleOf(level), autofocus: wasLastOpened });
}

/** The styles fold away the collections that there is no room for, and only then show the button. */
function chooser(collections: readonly Collection[], current: Collection): HTMLElement {
  const chips = collections.map(({ id, title, levelCount, published }) =>
    h(
      'a',
      { href: pickerHash(id), className: 'chip', ariaCurrent: id === current.id ? 'true' : null },
      span('name', title),
      span('muted', count(levelCount, 'level')),
      !published && badge('Unpublished', 'warn'),
    ),
  );
  const unfold = (): void => {
    const firstFolded = chips.find((chip) => chip.offsetParent === null);
    element.classList.remove('short');
    firstFolded?.focus();
  };
  const more = button('quiet', unfold, `Show all ${count(chips.length, 'collection')}`);
  const element = h('nav', { className: 'chips short', ariaLabel: 'Collections' }, ...chips, more);
  return element;
}

function pager(id: string, after: number, nextAfter: number | undefined): HTMLElement {
  const wanted = h('input', {
    type: 'number',
    min: '1',
    required: true,
    ariaLabel: 'Level number',
    placeholder: 'Level',
  });
  const jump = h('form', { className: 'row' }, wanted, h('button', { className: 'button' }, 'Go'));
  jump.onsubmit = (event) => {
    event.preventDefault();
    navigate(pickerHash(id, wanted.valueAsNumber - 1));
  };
  const earlier =
    after > 0 && link(pickerHash(id, Math.max(0, after - LEVELS_PER_PAGE)), 'button', 'Earlier levels');
  const later = nextAfter !== undefined && link(pickerHash(id, nextAfter), 'button', 'Later levels');
  return div('row spread', jump, div('row', earlier, later));
}

export async function pickerPage({ params, query, signal }: PageContext): Promise<HTMLElement> {
  const [kinds, collections] = await Promise.all([fetchKinds(signal), getAll('/v1/collections', { signal })]);
  const last = savedPlace();
  // An address that names no collection leads back to where the user was.
  const resumed =
    params.length === 0 && collections.some(({ id }) => id === last?.collection) ? last : undefined;
  const id = params.at(0) ?? resumed?.collection ?? collections.at(0)?.id;
  if (id === undefined) {
    return frontPage(
      kinds,
      kindNamed(kinds, KIND),
      empty('No levels yet', muted('Staff have not published a collection.')),
    );
  }

  const collection =
    collections.find((each) => each.id === id) ??
    (await get('/v1/collections/{id}', { path: { id }, signal }));
  const after = wholeNumber(query.get('after')) ?? resumed?.after ?? 0;
  const { items, next } = await levelsAfter(id, after, LEVELS_PER_PAGE, signal);
  savePlace({ collection: id, after });
  return frontPage(
    kinds,
    kindNamed(kinds, KIND),
    chooser(collections, collection),
    items.length > 0
      ? div('thumbnails', ...items.map((level) => thumbnail(id, level, level.id === last?.level)))
      : empty('No levels here', link(pickerHash(id), '', 'Go to the first ones')),
    (after > 0 || next !== null) && pager(id, after, next === null ? undefined : items.at(-1)?.index),
  );
}
