import type { Response } from 'express';

export const MEDIA = {
  text: 'text/plain; charset=utf-8',
  csv: 'text/csv; charset=utf-8',
  xml: 'application/xml; charset=utf-8',
  json: 'application/json; charset=utf-8',
  svg: 'image/svg+xml; charset=utf-8',
  png: 'image/png',
} as const;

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
