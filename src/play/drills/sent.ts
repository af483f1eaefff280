import type { Request } from 'express';
import type { LoggedRequest } from '../../engine/drill';

type Sent = Pick<LoggedRequest, 'method' | 'path' | 'moves' | 'ifMatch' | 'idempotencyKey'>;

const MAX_LENGTH = 64;
/** Of a query, only these are kept: a client could put anything in the rest. */
const PARAMETERS = ['cursor', 'limit'];
const ISSUED_TOKEN = /gr_[\w-]{32}/g;

/** What a drill's log may keep of a request. `path` is what follows the game's own URL. */
export function sentIn(request: Request, path: string): Sent {
  const ownToken = request.get('Authorization')?.split(' ').at(-1);
  const clean = (text: string): string =>
    shorten((ownToken ? text.replaceAll(ownToken, '[token]') : text).replace(ISSUED_TOKEN, '[token]'));
  const optional = (value: unknown): string | undefined =>
    typeof value === 'string' ? clean(value) : undefined;

  const query = PARAMETERS.flatMap((name) => {
    const value = request.query[name];
    return typeof value === 'string' ? [`${name}=${value}`] : [];
  });
  const body: unknown = request.body;
  return {
    method: request.method,
    path: clean(query.length > 0 ? `${path}?${query.join('&')}` : path),
    moves: optional(typeof body === 'object' && body !== null && 'moves' in body && body.moves),
    ifMatch: optional(request.get('If-Match')),
    idempotencyKey: optional(request.get('Idempotency-Key')),
  };
}

/** It keeps both ends, since keys often differ only at one of them, and nothing that a terminal would act on. */
function shorten(text: string): string {
  const half = MAX_LENGTH / 2;
  const short = text.length > MAX_LENGTH ? `${text.slice(0, half - 3)}...${text.slice(-half)}` : text;
  return short.replace(/[^ -~]/g, '?');
}
