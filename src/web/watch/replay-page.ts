import { fetchKindTitle, fetchWatched } from '../api/games.js';
import { request } from '../api/request.js';
import { page } from '../ui/components.js';
import { copyable } from '../ui/controls.js';
import { div, h, link } from '../ui/dom.js';
import { formatNumber } from '../ui/format.js';
import { type PageContext, wholeNumber } from '../ui/navigation.js';
import { replayHash, watchHash } from './pages.js';

/** A game as an animated picture, in parts if it is too long for one. */
export async function replayPage({ params: [watchId], query, signal }: PageContext): Promise<HTMLElement> {
  const { kind, turn, maxReplayTurns = turn } = await fetchWatched(watchId, signal);
  const from = Math.min(turn, wholeNumber(query.get('from')) ?? 0);
  const to = Math.min(turn, from + maxReplayTurns);
  const title = await fetchKindTitle(kind, signal);
  const { url } = request('get', '/v1/watch/{watchId}/replay', {
    path: { watchId },
    query: { from, to },
    token: null,
  });
  const note = `Turns ${formatNumber(from)} to ${formatNumber(to)} of ${formatNumber(turn)}`;
  return page(
    {
      title: 'Replay',
      breadcrumbs: [
        ['Watch', '#/watch'],
        [title, watchHash(watchId)],
      ],
      note,
      aside: div(
        'row',
        from > 0 && link(replayHash(watchId), 'button', 'First turns'),
        to < turn && link(replayHash(watchId, to), 'button', 'Later turns'),
      ),
    },
    div(
      'card',
      h('img', { className: 'replay', src: url, alt: `${title}. ${note}.` }),
      copyable(new URL(url, location.href).href, "the picture's address"),
    ),
  );
}
