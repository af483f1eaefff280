import type { Response } from 'express';
import { mapEach } from '../slices';

export const MEDIA = {
  text: 'text/plain; charset=utf-8',
  csv: 'text/csv; charset=utf-8',
  xml: 'application/xml; charset=utf-8',
  json: 'application/json; charset=utf-8',
  svg: 'image/svg+xml; charset=utf-8',
  png: 'image/png',
} as const;

const PIECE_LENGTH = 64 * 1024;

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

/** Sends an object whose lists are too long to encode at one go. It gives the object back, for tsoa to ignore. */
export async function sendLongJson<Body extends object>(response: Response, body: Body): Promise<Body> {
  const pieces: Buffer[] = [];
  let text = '';
  const add = (more: string): void => {
    text += more;
    if (text.length < PIECE_LENGTH) return;
    pieces.push(Buffer.from(text));
    text = '';
  };

  const fields: [string, unknown][] = Object.entries(body).filter(([, value]) => value !== undefined);
  add('{');
  for (const [index, [name, value]] of fields.entries()) {
    add(`${index > 0 ? ',' : ''}${JSON.stringify(name)}:`);
    if (Array.isArray(value)) {
      let separator = '';
      add('[');
      await mapEach(value, (item) => {
        add(separator + JSON.stringify(item));
        separator = ',';
      });
      add(']');
    } else {
      add(JSON.stringify(value));
    }
  }
  const bytes = Buffer.concat([...pieces, Buffer.from(`${text}}`)]);
  response.setHeader('Content-Type', MEDIA.json).setHeader('Content-Length', bytes.length).end(bytes);
  return body;
}
