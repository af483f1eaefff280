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

/**
 * Stands in for Express's `json`, which looks up its settings and parses the content type for every answer.
 * An answer that lists objects can be megabytes long, so it is encoded in slices while other callers are served.
 */
export function sendJson(this: Response, body: object): Response {
  // fetch() adds `Cache-Control: no-cache` to any If-None-Match, and the answer would then never count as fresh.
  this.req.headers['cache-control'] &&= '';
  if (this.req.fresh) return this.status(304).end();
  if (Object.values(body).some(isListOfObjects)) {
    encodeInSlices(body)
      .then((pieces) => send(this, pieces))
      .catch((error: unknown) => this.req.next?.(error));
  } else {
    send(this, [JSON.stringify(body)]);
  }
  return this;
}

function isListOfObjects(value: unknown): value is unknown[] {
  return Array.isArray(value) && typeof value[0] === 'object';
}

function send(response: Response, pieces: readonly (string | Buffer)[]): void {
  const length = pieces.reduce((sum, piece) => sum + Buffer.byteLength(piece), 0);
  response.setHeader('Content-Type', MEDIA.json).setHeader('Content-Length', length);
  for (const piece of pieces.slice(0, -1)) response.write(piece);
  response.end(pieces.at(-1));
}

/** Gives the JSON in pieces, so that it is never one long string. */
async function encodeInSlices(body: object): Promise<Buffer[]> {
  const pieces: Buffer[] = [];
  let text = '{';
  const fields: [string, unknown][] = Object.entries(body).filter(([, value]) => value !== undefined);
  for (const [index, [name, value]] of fields.entries()) {
    text += `${index > 0 ? ',' : ''}${JSON.stringify(name)}:`;
    if (!isListOfObjects(value)) {
      text += JSON.stringify(value);
      continue;
    }
    let separator = '[';
    await mapEach(value, (item) => {
      text += separator + JSON.stringify(item);
      separator = ',';
      if (text.length < PIECE_LENGTH) return;
      pieces.push(Buffer.from(text));
      text = '';
    });
    text += ']';
  }
  return [...pieces, Buffer.from(`${text}}`)];
}
