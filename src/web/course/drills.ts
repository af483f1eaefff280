import { getAll } from '../api/client.js';
import type { Attempt, Schemas } from '../api/types.js';
import { badge, muted } from '../ui/components.js';
import { ResultArea } from '../ui/controls.js';
import { div, h } from '../ui/dom.js';
import { table } from '../ui/table.js';

type Request = Schemas['DrillRequest'];

function headersOf({ ifMatch, idempotencyKey }: Request): string {
  return [
    ifMatch !== null && `If-Match: ${ifMatch}`,
    idempotencyKey !== null && `Idempotency-Key: ${idempotencyKey}`,
  ]
    .filter(Boolean)
    .join(', ');
}

function requestTable(drill: string, requests: readonly Request[]): HTMLElement {
  if (requests.length === 0) return muted('No request yet.');
  const start = Date.parse(requests[0].at);
  const seconds = ({ at }: Request): number => (Date.parse(at) - start) / 1000;
  return table(`Requests in ${drill}`, requests, [
    { name: 'Number', value: ({ number }) => number, isNumber: true },
    { name: 'Seconds', value: seconds, show: (request) => seconds(request).toFixed(3), isNumber: true },
    { name: 'Request', value: ({ method, path, moves }) => `${method} ${path || 'the game'} ${moves ?? ''}` },
    { name: 'Headers', value: headersOf },
    { name: 'Answer', value: ({ status, code }) => `${status ?? 'None'} ${code ?? ''}` },
    { name: 'What the server did', value: ({ effect }) => effect },
  ]);
}

/** Each drill of a task. Opening one reads its request log. */
export function drillList(attempt: Attempt, task: Schemas['AttemptTask'], signal: AbortSignal): HTMLElement {
  const games = attempt.games.filter((game) => game.task === task.id);
  const rows = (task.drills ?? []).map(({ id, passed }, index) => {
    const log = new ResultArea();
    const verdict = passed !== null && (passed ? badge('Passed', 'good') : badge('Failed', 'bad'));
    const row = h(
      'details',
      { className: 'drill' },
      h('summary', {}, `Requests in ${id} `, verdict),
      log.element,
    );
    row.ontoggle = () => {
      if (!row.open) return;
      void log.run(async () => {
        const requests = await getAll('/v1/games/{id}/requests', {
          path: { id: games[index].gameId },
          signal,
        });
        return requestTable(id, requests);
      });
    };
    return row;
  });
  return div('', ...rows);
}
