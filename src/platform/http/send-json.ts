import type { Response } from 'express';
import { MEDIA } from '../../app/base-controller';

/** Stands in for Express's `json`, which looks up its settings and parses the content type for every answer. */
export function sendJson(this: Response, value: unknown): Response {
  // fetch() adds `Cache-Control: no-cache` to any If-None-Match, and the answer would then never count as fresh.
  this.req.headers['cache-control'] &&= '';
  if (this.req.fresh) return this.status(304).end();
  const body = JSON.stringify(value);
  this.setHeader('Content-Type', MEDIA.json);
  this.setHeader('Content-Length', Buffer.byteLength(body));
  return this.end(body);
}
