import type { Response } from 'express';
import type { Page } from '../paging';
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

/** Builds a long answer in pieces, so that it is never one string. */
class LongJson {
  private readonly pieces: Buffer[] = [];
  private text = '';

  add(text: string): void {
    this.text += text;
    if (this.text.length < PIECE_LENGTH) return;
    this.pieces.push(Buffer.from(this.text));
    this.text = '';
  }

  async addList<Item>(
    items: readonly Item[],
    present: (item: Item) => unknown = (item) => item,
  ): Promise<void> {
    let separator = '';
    this.add('[');
    await mapEach(items, (item) => {
      this.add(separator + JSON.stringify(present(item)));
      separator = ',';
    });
    this.add(']');
  }

  send(response: Response): void {
    const last = Buffer.from(this.text);
    const length = this.pieces.reduce((sum, piece) => sum + piece.length, last.length);
    response.setHeader('Content-Type', MEDIA.json).setHeader('Content-Length', length);
    for (const piece of this.pieces) response.write(piece);
    response.end(last);
  }
}

/** Sends an object whose lists are too long to encode at one go. It gives the object back, for tsoa to ignore. */
export async function sendLongJson<Body extends object>(response: Response, body: Body): Promise<Body> {
  const json = new LongJson();
  const fields: [string, unknown][] = Object.entries(body).filter(([, value]) => value !== undefined);
  json.add('{');
  for (const [index, [name, value]] of fields.entries()) {
    json.add(`${index > 0 ? ',' : ''}${JSON.stringify(name)}:`);
    if (Array.isArray(value)) await json.addList(value);
    else json.add(JSON.stringify(value));
  }
  json.add('}');
  json.send(response);
  return body;
}

/** As `sendLongJson`, where only one item at a time is held in the form in which it is sent. */
export async function sendPage<Item, Wire>(
  response: Response,
  { items, next }: Page<Item>,
  present: (item: Item) => Wire,
): Promise<Page<Wire>> {
  const json = new LongJson();
  json.add('{"items":');
  await json.addList(items, present);
  json.add(`,"next":${JSON.stringify(next)}}`);
  json.send(response);
  return { items: [], next };
}
