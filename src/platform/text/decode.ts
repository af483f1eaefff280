import chardet from 'chardet';
import iconv from 'iconv-lite';
import { ErrorCode, invalid, Refusal } from '../errors';
import { excerpt } from './excerpt';

export interface Decoded {
  readonly text: string;
  /** The name that was given, or else chardet's guess. */
  readonly encoding: string;
}

/** How the files that people upload by mistake begin, read as Latin-1. */
const SIGNATURES: readonly (readonly [start: string, kind: string])[] = [
  ['PK\x03\x04', 'a zip archive or an Office document (.zip, .xlsx, .docx, .ods)'],
  ['\xD0\xCF\x11\xE0', 'an old Office document (.xls, .doc)'],
  ['%PDF-', 'a PDF document'],
  ['{\\rtf', 'a rich text (RTF) document'],
  ['\x89PNG', 'a PNG image'],
  ['\xFF\xD8\xFF', 'a JPEG image'],
  ['\x1F\x8B', 'a gzip archive'],
];

const UTF8_MARK = 'efbbbf';

/** The one place where bytes become text. */
function decode(bytes: Buffer, given?: string): Decoded {
  const name = given ?? guessEncoding(bytes);
  // As in browsers, Latin-1 means its superset: a curly apostrophe may lie beyond the sample.
  const encoding = /^iso-8859-1$/i.test(name) ? 'windows-1252' : name;
  requireEncoding(encoding);
  return { text: iconv.decode(bytes, encoding), encoding };
}

/** iconv also knows two of Node's names, which are no character sets. */
export function requireEncoding(name: string): void {
  if (iconv.encodingExists(name) && !/base64|hex/i.test(name)) return;
  const advice = 'give a name such as utf-8, windows-1250, windows-1251, gbk or shift_jis';
  throw invalid('encoding', `${excerpt(name)} is not a known encoding; ${advice}`);
}

/**
 * Takes chardet's likeliest encoding, with two exceptions. UTF-8 wins whenever it is possible, so that one damaged
 * byte garbles nothing else. Baltic never does, as chardet prefers it for most Spanish and Portuguese names.
 */
function guessEncoding(bytes: Buffer): string {
  const names: string[] = chardet.analyse(sampleOf(bytes)).map(({ name }) => name);
  if (names.includes('UTF-8') || bytes.toString('hex', 0, 3) === UTF8_MARK) return 'UTF-8';
  return names.find((name) => name !== 'windows-1257') ?? 'UTF-8';
}

/**
 * chardet takes 0.3 s a megabyte, so it is shown about 4 KB around the first byte beyond ASCII, cut between two
 * characters. That is repeated, because it needs several such characters to tell encodings apart.
 */
function sampleOf(bytes: Buffer): Buffer {
  const raw = bytes.toString('latin1');
  const first = raw.search(/[\x80-\xFF]/);
  const sample =
    first < 0 ? null : /^.{0,4096}[\x80-\xFF]{0,4096}/s.exec(raw.slice(Math.max(0, first - 512)));
  return Buffer.from(sample?.[0].repeat(4) ?? '', 'latin1');
}

/** Reads a user's text file. Its lines end in `\n`, and any database can store it. */
export function decodeFile(bytes: Uint8Array, given?: string): Decoded {
  const buffer = Buffer.from(bytes.buffer, bytes.byteOffset, bytes.byteLength);
  const kind = SIGNATURES.find(([start]) => buffer.toString('latin1', 0, start.length) === start)?.[1];
  if (kind !== undefined) throw notText(kind);
  const { text, encoding } = decode(buffer, given);
  // PostgreSQL stores no NUL or lone surrogate, and joined files have byte-order and DOS end marks inside.
  const storable = text.replace(/[\0\p{Surrogate}\uFEFF\cZ]/gu, '').replace(/\r\r\n|\r\n?/g, '\n');
  if (isBinary(storable)) throw notText('binary data');
  return { text: storable, encoding };
}

export function decodeText(bytes: Uint8Array, encoding?: string): string {
  return decodeFile(bytes, encoding).text;
}

/** Text may hold a stray control character or two. In compressed or random data, they are a tenth of it. */
function isBinary(text: string): boolean {
  const start = text.slice(0, 4096);
  return (start.match(/[^\P{Cc}\s]/gu)?.length ?? 0) > Math.max(2, start.length / 20);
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
