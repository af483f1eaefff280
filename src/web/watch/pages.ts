import { curlLine } from '../api/curl.js';
import { fetchKindTitle, fetchWatched } from '../api/games.js';
import { request, withQuery } from '../api/request.js';
import { seatWords } from '../board/game-words.js';
import { card, logo, muted, page } from '../ui/components.js';
import { copyable, field, form, submit } from '../ui/controls.js';
import { type Child, div, h, link } from '../ui/dom.js';
import { joinParts } from '../ui/format.js';
import { address, navigate, type PageContext } from '../ui/navigation.js';
import { GameViewer } from './viewer.js';

export function watchHash(watchId: string): string {
  return address`#/watch/${watchId}`;
}

export function replayHash(watchId: string, from = 0): string {
  return withQuery(`${watchHash(watchId)}/replay`, { from: from || null });
}

export function shareCard(watchId: string, ...more: Child[]): HTMLElement {
  const url = location.origin + location.pathname + watchHash(watchId);
  return card(
    'Watch link',
    muted('Anyone with this link can watch, but not play.'),
    copyable(url, 'the watch link'),
    ...more,
  );
}

export function findGamePage({ signal }: PageContext): HTMLElement {
  const input = h('input', { required: true, autocomplete: 'off', spellcheck: false, autofocus: true });
  const open = async (): Promise<null> => {
    const text = input.value.trim();
    const watchId = /(?:watch\/|^"?)([\w-]+)(?:["/?]|$)/.exec(text)?.[1] ?? text;
    navigate(watchHash((await fetchWatched(watchId, signal)).watchId));
    return null;
  };
  return div(
    'card narrow',
    logo(),
    h('h1', { tabIndex: -1 }, 'Watch a game'),
    h('p', {}, 'See a game live while a program plays it, or step through its turns.'),
    form(open, field('Watch id or link', input), submit('Watch')),
    muted('Every game that the API returns has a ', h('code', {}, 'watchId'), '.'),
  );
}

export async function watchPage({ params: [watchId], signal }: PageContext): Promise<HTMLElement> {
  const game = await fetchWatched(watchId, signal);
  const path = { watchId };
  const elsewhere = card(
    'Elsewhere',
    muted('The same board in a terminal:'),
    copyable(
      curlLine(request('get', '/v1/watch/{watchId}/board', { path, token: null })),
      'the request for the board',
    ),
    link(replayHash(watchId), '', 'Open the replay as an animated picture'),
  );
  return page(
    {
      title: await fetchKindTitle(game.kind, signal),
      breadcrumbs: [['Watch', '#/watch']],
      note: joinParts(`${game.rows} × ${game.cols}`, seatWords(game)),
    },
    div('split', new GameViewer(game, signal).element, div('stack wide', shareCard(watchId), elsewhere)),
  );
}
