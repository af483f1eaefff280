import { hasStatus, send } from '../api/client.js';
import { fetchKindTitle, fetchWatched } from '../api/games.js';
import { type ApiRequest, request } from '../api/request.js';
import { page } from '../ui/components.js';
import { copyable } from '../ui/controls.js';
import { div, h, link } from '../ui/dom.js';
import { formatNumber } from '../ui/format.js';
import { type PageContext, wholeNumber } from '../ui/navigation.js';
import { replayHash, watchHash } from './pages.js';

/** How many turns one picture holds depends on the game, so these are tried in order. */
const LENGTHS = [10_000, 1_000, 100, 10, 1];

function replayRequest(watchId: string, from: number, to: number): ApiRequest {
  return request('get', '/v1/watch/{watchId}/replay', {
    path: { watchId },
    query: { from, to },
    token: null,
  });
}

/** The furthest turn, up to `last`, that a picture which starts at `from` can reach. */
async function endOfPart(watchId: string, from: number, last: number, signal: AbortSignal): Promise<number> {
  for (const to of new Set(LENGTHS.map((length) => Math.min(last, from + length)))) {
    try {
      await (await send(replayRequest(watchId, from, to), signal)).body?.cancel();
      return to;
    } catch (error) {
      if (!hasStatus(error, 422)) throw error;
    }
  }
  throw new Error('The server cannot draw a replay of this game.');
}

/** A game as an animated picture, in parts if it is too long for one. */
export async function replayPage({ params: [watchId], query, signal }: PageContext): Promise<HTMLElement> {
  const { kind, turn } = await fetchWatched(watchId, signal);
  const from = Math.min(turn, wholeNumber(query.get('from')) ?? 0);
  const [title, to] = await Promise.all([
    fetchKindTitle(kind, signal),
    endOfPart(watchId, from, turn, signal),
  ]);
  const { url } = replayRequest(watchId, from, to);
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
