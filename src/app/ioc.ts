import type { Request } from 'express';

interface Container {
  get<T>(Controller: new (request: Request) => T): T;
}

/** tsoa asks this for a controller on each request. */
export function iocContainer(request: Request): Container {
  return { get: (Controller) => new Controller(request) };
}
