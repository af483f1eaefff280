import { path } from '../api/client.js';
import { curlLine } from '../api/curl.js';
import { fetchWatched } from '../api/watch.js';
import { copyable, field, form, submit } from '../ui/controls.js';
import { div, h } from '../ui/dom.js';
import { card, muted, page, tile } from '../ui/components.js';
import { go, type Visit } from '../ui/navigation.js';
import { GAME_NAMES, shareCard, watchHash } from './share.js';
import { Viewer } from './viewer.js';

export function findGamePage({ signal }: Visit): HTMLElement {
  const input = h('input', { required: true, autocomplete: 'off', spellcheck: false, autofocus: true });
  const open = async (): Promise<null> => {
    const text = input.value.trim();
    const watchId = /(?:watch\/|^"?)([\w-]+)(?:["/?]|$)/.exec(text)?.[1] ?? text;
    go(watchHash((await fetchWatched(watchId, signal)).watchId));
    return null;
  };
  return div(
    'card narrow',
    tile('chaser'),
    h('h1', { tabIndex: -1 }, 'Watch a game'),
    h('p', {}, 'See a game live while a program plays it, or step through its turns.'),
    form(open, field('Watch id or link', input), submit('Watch')),
    muted('Every game that the API returns has a ', h('code', {}, 'watchId'), '.'),
  );
}

export async function watchPage({ params: [watchId], signal }: Visit): Promise<HTMLElement> {
  const game = await fetchWatched(watchId, signal);
  const route = path`v1/watch/${watchId}`;
  const elsewhere = card(
    'Elsewhere',
    muted('The same board in a terminal:'),
    copyable(curlLine({ path: `${route}/board`, token: null }), 'the request for the board'),
    h('a', { href: `${route}/replay`, target: '_blank' }, 'Open the replay as an animated picture'),
  );
  return page(
    { title: GAME_NAMES[game.kind], trail: [['Watch', '#/watch']], note: `${game.rows} × ${game.cols}` },
    div('split', new Viewer(game, signal).element, div('stack wide', shareCard(watchId), elsewhere)),
  );
}
