import type { Request } from 'express';
import type { Metrics } from '../platform/http/metrics';
import type { EventStreams } from '../play/event-streams';
import type { Services } from './services';

/** All that one server can give its controllers. Each of them declares the part that it needs. */
export interface ServerContext {
  readonly services: Services;
  readonly streams: EventStreams;
  readonly metrics: Metrics;
}

declare module 'express-serve-static-core' {
  interface Request {
    context: ServerContext;
  }
}

interface Container {
  get<T>(Controller: new (request: Request, context: ServerContext) => T): T;
}

/** tsoa asks this for a controller on each request. */
export function iocContainer(request: Request): Container {
  return { get: (Controller) => new Controller(request, request.context) };
}
