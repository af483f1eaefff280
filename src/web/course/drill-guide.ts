import type { Assignment } from '../api/types.js';
import { card, muted } from '../ui/components.js';
import { h } from '../ui/dom.js';

/** What happens in each drill, and what a client must do about it. */
export const DRILL_GUIDE: Readonly<Record<string, string>> = {
  plain: 'Nothing goes wrong. Send the keys in order.',
  paging:
    'The route comes in short pages, and one is empty. Send each "next" back as ?cursor= until it is null.',
  economy:
    'No request may be refused, and you may send at most 5 beyond one for each key. ' +
    'The answer to a move is the whole game, so do not read it again.',
  unavailable:
    'One move gets status 503 three times, and is not played. ' +
    'Wait for the seconds in Retry-After, and send the same move again.',
  'rate-limited':
    'One move gets status 429, and is not played. ' +
    'Send that game nothing for the seconds in Retry-After, and then send the same move again.',
  'lost-answer':
    'Twice the connection closes with no answer, and only one of those moves was played. ' +
    'Give each move its own Idempotency-Key header, and keep that key when you repeat the move.',
  conflict:
    'Once, a partner plays the next key just before you. Send the latest ETag as If-Match with every move. ' +
    'After status 412, read the game and go on from its turn.',
};

export function drillsCard({ tasks }: Assignment): HTMLElement | false {
  const names = new Set(tasks.flatMap((task) => (task.void ? [] : (task.drills ?? []))));
  const entries = [...names].flatMap((name) => [h('dt', {}, name), h('dd', {}, DRILL_GUIDE[name])]);
  return (
    names.size > 0 &&
    card(
      'The drills',
      muted(
        'Each drill is a small game whose winning keys, its route, are given to you. The server then misbehaves ' +
          'on purpose. You pass if the game gets exactly those keys, with none missing and none doubled.',
      ),
      h('dl', { className: 'definitions' }, ...entries),
    )
  );
}
