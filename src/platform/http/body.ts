import { isUtf8 } from 'node:buffer';
import type { NextFunction, Request, RequestHandler } from 'express';
import { ErrorCode, messageOf, Refusal } from '../errors';
import { MAX_FILE_BYTES, MAX_JSON_BYTES } from '../limits';

function malformed(detail: string): Refusal {
  return new Refusal(ErrorCode.MalformedRequest, detail);
}

/** Reads the body whatever its content type says, since `curl -d` calls everything a form. */
function readBody(limit: number, parse: (bytes: Buffer) => unknown): RequestHandler {
  const tooLarge = (): Refusal =>
    new Refusal(ErrorCode.TooLarge, `The body is over ${limit / 1024 / 1024} MB.`);

  return (request: Request, _response, next: NextFunction) => {
    const { 'content-length': length, 'content-encoding': encoding = 'identity' } = request.headers;
    if (Number(length) > limit) throw tooLarge();
    if (encoding !== 'identity') throw malformed('Send the body without a Content-Encoding.');

    let chunks: Buffer[] | undefined = [];
    let size = 0;
    request.on('data', (chunk: Buffer) => {
      size += chunk.length;
      if (size <= limit) {
        chunks?.push(chunk);
      } else if (chunks) {
        // The rest is read and dropped, or the client could not hear the answer.
        chunks = undefined;
        next(tooLarge());
      }
    });
    request.on('end', () => {
      if (!chunks) return;
      try {
        request.body = parse(chunks.length === 1 ? chunks[0] : Buffer.concat(chunks));
      } catch (error) {
        next(error);
        return;
      }
      next();
    });
  };
}

function parseJson(bytes: Buffer): unknown {
  if (!isUtf8(bytes)) throw malformed('The body is not UTF-8. Send JSON in UTF-8.');
  // trim() also drops a byte-order mark.
  const text = bytes.toString().trim();
  try {
    return text === '' ? {} : JSON.parse(text);
  } catch (error) {
    throw malformed(`The body is not valid JSON: ${messageOf(error)}. Names and strings need double quotes.`);
  }
}

export const jsonBody = readBody(MAX_JSON_BYTES, parseJson);
/** For a document that its own reader parses. */
export const documentBody = readBody(MAX_JSON_BYTES, (bytes) => bytes);
export const fileBody = readBody(MAX_FILE_BYTES, (bytes) => bytes);
