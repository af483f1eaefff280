import { ApiError } from '../api/client.js';
import { fetchKindTitle, fetchWatched } from '../api/games.js';
import { page } from '../ui/components.js';
import { div, link } from '../ui/dom.js';
import type { PageContext } from '../ui/navigation.js';
import { shareCard } from '../watch/pages.js';
import { GameViewer } from '../watch/viewer.js';
import { loadAttempt } from './attempt.js';
import { attemptHash, attemptName } from './common.js';
import { History } from './history.js';

export async function gradedGamePage({ params: [id, number], signal }: PageContext): Promise<HTMLElement> {
  const { attempt, breadcrumbs } = await loadAttempt(id, signal);
  const entry = attempt.games.find((_, index) => String(index + 1) === number);
  if (!entry) throw new ApiError('This attempt has no such game.', 404);

  // Reading it would count as one of the client's requests in a drill.
  const isOpenDrill = entry.drill !== undefined && attempt.status === 'open';
  const history = isOpenDrill ? undefined : new History(entry.gameId, signal);
  const [game, kindTitle] = await Promise.all([
    fetchWatched(entry.watchId, signal),
    fetchKindTitle(entry.kind, signal),
    history?.load(),
  ]);
  const viewer = new GameViewer(game, signal, () => history?.offerMore());
  const neighbour = (place: number, text: string): HTMLElement | false =>
    place >= 1 && place <= attempt.games.length && link(`${attemptHash(id)}/${place}`, 'button quiet', text);
  const ofTask = attempt.games.filter(({ task }) => task === entry.task);
  return page(
    {
      title: `${entry.task}, game ${ofTask.indexOf(entry) + 1}`,
      breadcrumbs: [...breadcrumbs, [attemptName(attempt), attemptHash(id)]],
      note: kindTitle + (entry.par === null ? '' : `, par ${entry.par}`),
      aside: div(
        'row',
        neighbour(Number(number) - 1, 'Previous game'),
        neighbour(Number(number) + 1, 'Next game'),
      ),
    },
    div('split', viewer.element, div('stack wide', history?.element, shareCard(entry.watchId))),
  );
}
