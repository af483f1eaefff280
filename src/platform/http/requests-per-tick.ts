import { randomUUID } from 'node:crypto';
import type { RequestListener, ServerResponse } from 'node:http';
import { unavailable } from '../errors';
import { PROBLEM_TYPE, problemOf } from './problems';

const REQUESTS_PER_TICK = 64;
const MAX_WAITING = 10_000;

/**
 * Keeps each turn of the event loop short, by holding back the requests past its share.
 * Node accepts one connection a turn, so long turns would lock newcomers out of a busy server.
 */
export function limitRequestsPerTick(handle: RequestListener, maxWaiting = MAX_WAITING): RequestListener {
  const waiting: Parameters<RequestListener>[] = [];
  let served = 0;

  const nextTick = (): void => {
    const due = waiting.splice(0, REQUESTS_PER_TICK);
    served = due.length;
    if (served > 0) setImmediate(nextTick);
    for (const [request, response] of due) if (!response.destroyed) handle(request, response);
  };

  return (request, response) => {
    if (served === 0) setImmediate(nextTick);
    if (served++ < REQUESTS_PER_TICK) handle(request, response);
    else if (waiting.length < maxWaiting) waiting.push([request, response]);
    else refuse(response);
  };
}

function refuse(response: ServerResponse): void {
  const problem = problemOf(unavailable('Too many requests are waiting. Try again soon.'), randomUUID());
  response.writeHead(problem.status, { 'Content-Type': PROBLEM_TYPE, 'Retry-After': 1 });
  response.end(JSON.stringify(problem));
}
