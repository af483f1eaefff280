import {
  CLIENT_LEFT,
  DRILL_WAIT_SECONDS,
  DrillFault,
  isMove,
  isRealTrouble,
  type LoggedRequest,
} from './drill';
import { plural } from './feedback';

// A drill's log in words, for feedback, the API and the staff commands alike.

/** What fits beside the pictures on an attempt's page. */
export const LINE_WIDTH = 76;

/** What the server really did, which the answer may not have shown. */
export function describeEffect(request: LoggedRequest): string {
  const { fault, partnerPlayed, played, page, keys, status = 0 } = request;
  const own = played === undefined ? 'played nothing' : `played ${played} as key ${keys}`;
  if (partnerPlayed !== undefined) {
    const number = keys - Number(played !== undefined);
    return `The partner got in first, with ${partnerPlayed} as key ${number}. This request ${own}.`;
  }
  if (fault === DrillFault.ClosedAfterStoring || fault === DrillFault.ClosedBeforeStoring) {
    return `The server ${own}, and the drill closed the connection.`;
  }
  if (fault !== undefined) return 'The drill turned it away. The server played nothing.';
  if (isRealTrouble(request)) return 'This was real trouble, which is not held against you.';
  if (page) return `The server gave ${plural(page.keys, 'key')}, and ${page.hasNext ? 'a' : 'no'} next.`;
  if (!isMove(request)) return '';
  return played === undefined && status < 400
    ? 'The server knew the Idempotency-Key, so it repeated its first answer and played nothing.'
    : `The server ${own}.`;
}

function describeAnswer({ status, code, fault }: LoggedRequest): string {
  if (status === undefined) return 'No answer.';
  if (status === CLIENT_LEFT) return 'The client had stopped waiting.';
  const wait = fault === DrillFault.RateLimited ? `, Retry-After: ${DRILL_WAIT_SECONDS}` : '';
  return `${status}${code === undefined ? '' : ` ${code}`}${wait}.`;
}

/** Each request, its answer and its effect, with its time in seconds after `start`. */
export function formatRequests(requests: readonly LoggedRequest[], start: number): string[] {
  return requests.flatMap((request) => {
    const { number, at, method, path, moves, ifMatch, idempotencyKey } = request;
    const when = `#${String(number).padEnd(3)} ${((at - start) / 1000).toFixed(3).padStart(7)} s  `;
    const sent = [
      `${method} ${path === '' ? 'the game' : path}`,
      moves !== undefined && JSON.stringify(moves),
      ifMatch !== undefined && `If-Match: ${ifMatch}`,
      idempotencyKey !== undefined && `Idempotency-Key: ${idempotencyKey}`,
    ];
    const [answer, effect] = [`     -> ${describeAnswer(request)}`, describeEffect(request)];
    const isShort = answer.length + effect.length < LINE_WIDTH;
    const result = isShort ? [`${answer} ${effect}`.trimEnd()] : [answer, `        ${effect}`];
    return [when + sent.filter(Boolean).join('  '), ...result];
  });
}
