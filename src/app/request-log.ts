import { randomUUID } from 'node:crypto';
import type { Request, RequestHandler } from 'express';
import type { Logger } from 'pino';
import { ErrorCode } from '../platform/errors';
import type { ServerContext } from './ioc';

/** The route's pattern, never its URL: an anonymous game's id is as good as a token. */
function routeOf(request: Request): string {
  const route: unknown = request.route;
  return typeof route === 'object' && route !== null && 'path' in route ? String(route.path) : 'other';
}

/** Gives each request its context and id, and logs and counts it when it ends. */
export function requestLog(context: ServerContext, log: Logger): RequestHandler {
  return (request, response, next) => {
    const startedAt = performance.now();
    request.context = context;
    request.log = log;
    request.caller = null;
    request.id = randomUUID();
    response.setHeader('X-Request-Id', request.id);

    response.on('close', () => {
      const ms = performance.now() - startedAt;
      const { method, id: requestId, refusal } = request;
      const route = routeOf(request);
      const drillFault = request.drill?.fault;
      if (drillFault !== undefined) {
        // It is no error, so it has no status that an alert could pick up.
        context.metrics.countRequest(method, route, 'drill', ms);
        log.info({ requestId, method, route, drillFault });
        return;
      }
      // As nginx does, 499 stands for a client that left before the answer.
      const status = response.headersSent ? response.statusCode : 499;
      context.metrics.countRequest(method, route, status, ms);
      const entry = { requestId, method, route, status, code: refusal?.code, ms: Math.round(10 * ms) / 10 };
      if (refusal?.code === ErrorCode.Unavailable) {
        log.warn({ ...entry, cause: refusal.cause }, refusal.message);
      } else log.info(entry);
    });
    next();
  };
}
