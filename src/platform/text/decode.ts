import iconv from 'iconv-lite';
import { ErrorCode, Refusal } from '../errors';
import { binaryKind, isFullOfControls } from './binary';
import { detectEncoding } from './encoding';

const DOS_END_OF_FILE = '\x1A';

/**
 * Reads a text file however it was saved. Lines end in `\n`, and any database can store the result.
 * `declaredEncoding` is believed only where the bytes are not evidently Unicode.
 */
export function decodeText(bytes: Uint8Array, declaredEncoding?: string): string {
  const buffer = Buffer.from(bytes.buffer, bytes.byteOffset, bytes.byteLength);
  const kind = binaryKind(buffer);
  if (kind !== undefined) throw notText(kind);
  const text = withoutPadding(iconv.decode(buffer, detectEncoding(buffer, declaredEncoding)));
  if (isFullOfControls(text)) throw notText('binary data');
  // Files that were joined end to end have byte-order marks in the middle.
  return text
    .replace(/[\0\uFEFF]+/g, '')
    .replace(/\r\r\n|\r\n?/g, '\n')
    .replace(/\p{Surrogate}/gu, '\uFFFD');
}

function withoutPadding(text: string): string {
  let end = text.length;
  while (text[end - 1] === '\0' || text[end - 1] === DOS_END_OF_FILE) end--;
  return text.slice(0, end);
}

function notText(kind: string): Refusal {
  return new Refusal(
    ErrorCode.InvalidInput,
    `The file is ${kind}, not plain text. Unpack it, or save it as a text or CSV file.`,
  );
}

/** Text copied from a README or a chat may still be in its code fence. Line numbers stay as they were. */
export function withoutFence(text: string): string {
  const body = text.trim();
  if (!body.startsWith('```') || !body.endsWith('\n```')) return text;
  return text.slice(0, text.lastIndexOf('```')).replace(/```.*/, '');
}
