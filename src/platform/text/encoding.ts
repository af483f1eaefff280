import { isUtf8 } from 'node:buffer';
import iconv from 'iconv-lite';

const WESTERN = 'windows-1252';
const JAPANESE = 'shift_jis';
const SAMPLE_BYTES = 64 * 1024;

/** UTF-32's little-endian mark begins with UTF-16's, so it comes first. */
const BYTE_ORDER_MARKS: readonly (readonly [mark: string, encoding: string])[] = [
  ['fffe0000', 'utf-32le'],
  ['0000feff', 'utf-32be'],
  ['fffe', 'utf-16le'],
  ['feff', 'utf-16be'],
  ['efbbbf', 'utf-8'],
];

/** The bytes outrank a declaration, which stays as it was when an editor saves the file another way. */
export function detectEncoding(bytes: Buffer, declared?: string): string {
  const head = bytes.toString('hex', 0, 4);
  const evident = BYTE_ORDER_MARKS.find(([mark]) => head.startsWith(mark))?.[1] ?? unmarkedUtf16(bytes);
  if (evident !== undefined) return evident;
  if (isUtf8(bytes)) return 'utf-8';
  const start = bytes.findIndex((byte) => byte >= 0x80);
  const sample = bytes.subarray(start, start + SAMPLE_BYTES);
  return (
    legacyEncoding(declared) ?? (isMostlyUtf8(sample) ? 'utf-8' : isJapanese(sample) ? JAPANESE : WESTERN)
  );
}

/** In UTF-16, each ASCII character has a zero byte, always on the same side. */
function unmarkedUtf16(bytes: Buffer): string | undefined {
  const units = Math.floor(Math.min(bytes.length, SAMPLE_BYTES) / 2);
  let little = 0;
  let big = 0;
  for (let unit = 0; unit < units; unit++) {
    const isFirstZero = bytes[2 * unit] === 0;
    const isSecondZero = bytes[2 * unit + 1] === 0;
    if (isSecondZero && !isFirstZero) little++;
    if (isFirstZero && !isSecondZero) big++;
  }
  if (Math.max(little, big) < Math.max(2, units / 10)) return undefined;
  if (little > 3 * big) return 'utf-16le';
  return big > 3 * little ? 'utf-16be' : undefined;
}

/** The encoding that browsers take `label` for, unless it is unknown or a form of Unicode. */
function legacyEncoding(label?: string): string | undefined {
  try {
    const { encoding } = new TextDecoder(label);
    return !encoding.startsWith('utf-') && iconv.encodingExists(encoding) ? encoding : undefined;
  } catch {
    return undefined;
  }
}

function countMatches(text: string, pattern: RegExp): number {
  return text.match(pattern)?.length ?? 0;
}

/** One damaged character should not garble all the others. */
function isMostlyUtf8(sample: Buffer): boolean {
  const text = sample.toString('utf8');
  return countMatches(text, /[\x80-\uFFFC]/g) > 2 * countMatches(text, /\uFFFD/g);
}

const DOUBLE_BYTE_RUN = /(?:[\x81-\x9F\xE0-\xFC][\x40-\x7E\x80-\xFC])+/g;

/**
 * An accent and the letter after it are often valid Shift-JIS too. But they give a lone rare kanji,
 * whereas Japanese has kana and common kanji side by side.
 */
function isJapanese(sample: Buffer): boolean {
  const runs = sample.toString('latin1').match(DOUBLE_BYTE_RUN) ?? [];
  const words = runs.filter(isJapaneseWord).join('').length / 2;
  const faults = countMatches(iconv.decode(sample, JAPANESE), /\uFFFD/g);
  return words > 10 * faults && words >= runs.join('').length / 4;
}

function isJapaneseWord(run: string): boolean {
  const commonCharacters = (run.match(/../gs) ?? []).filter((pair) => pair < '\xA0').length;
  const isWesternWord = /^[A-Za-z\x8A\x8C\x8E\x9A\x9C\x9E\xC0-\xFF]+$/.test(run);
  return commonCharacters >= 2 && !isWesternWord;
}
