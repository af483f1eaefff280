import { gzipSync } from 'node:zlib';
import fc from 'fast-check';
import iconv from 'iconv-lite';
import { Refusal } from '../../../src/platform/errors';
import { decodeFile, decodeText } from '../../../src/platform/text/decode';

const WESTERN = 'name,email\nZoë Müller,one@example.edu\n';
const JAPANESE = '名前,メール\n学生 一郎,one@example.edu\n';

describe('decodeText', () => {
  test.each(['utf-8', 'utf-16le', 'utf-16be'])('%s with a byte-order mark', (encoding) => {
    for (const text of [WESTERN, JAPANESE, '#@$.#', 'a 😀 b\n']) {
      expect(decodeText(iconv.encode(text, encoding, { addBOM: true }))).toBe(text);
    }
  });

  test.each(['', 'a\n', '#@$.#\n', 'é', 'the thé\n', 'It is the end of the term – good luck\n', JAPANESE])(
    'UTF-8 with no mark, however short: %j',
    (text) => expect(decodeText(Buffer.from(text))).toBe(text),
  );

  test('any UTF-8 reads, wherever in the file its accents are', () => {
    const filler = fc.nat(5000).map((length) => 'it is the end of the '.repeat(250).slice(0, length));
    const word = fc.string({ unit: fc.constantFrom(...'aé–Ж名😀\n') });
    const property = fc.property(fc.tuple(filler, word, filler, word), (parts) => {
      expect(decodeText(Buffer.from(parts.join('')))).toBe(parts.join(''));
    });
    fc.assert(property, { seed: 1, numRuns: 40 });
  });

  test('Windows-1252, with a curly apostrophe far below the first accent', () => {
    const text = `${WESTERN}${'Student One,one@example.edu\n'.repeat(400)}O’Brien,two@example.edu\n`;
    expect(decodeFile(iconv.encode(text, 'windows-1252'))).toEqual({ text, encoding: 'windows-1252' });
  });

  test('Spanish names in Windows-1252 are not taken for Latvian', () => {
    const names = ['José García', 'Jesús Gómez', 'Ana Muñoz', 'Zoë Taylor'];
    const text = `Name,Email,Student ID\n${names.map((name, n) => `${name},s${n}@example.edu,${n}\n`).join('')}`;
    expect(decodeFile(iconv.encode(text, 'windows-1252'))).toEqual({ text, encoding: 'windows-1252' });
  });

  test.each([
    ['a byte-order mark', '\uFEFF', 'Peña\n'],
    ['many accents', '', '\u00A0\u00A0int the_count;\n'.repeat(20)],
  ])('one stray byte garbles nothing else in UTF-8 with %s', (_, mark, text) => {
    const bytes = Buffer.concat([Buffer.from(mark + text), Buffer.from('it\x92s\n', 'latin1')]);
    expect(decodeText(bytes)).toBe(`${text}it\uFFFDs\n`);
  });

  test.each([
    ['windows-1250', 'Łukasz Dąbrowski'],
    ['windows-1251', 'Иван Петров'],
    ['gbk', '王伟'],
    ['Shift_JIS', JAPANESE],
    ['utf-16be', JAPANESE],
  ])('the encoding %s is used when it is given', (encoding, text) => {
    expect(decodeFile(iconv.encode(text, encoding), encoding)).toEqual({ text, encoding });
  });

  test.each(['klingon', '', 'base64', 'constructor', '__proto__'])(
    'the encoding %j is refused',
    (encoding) => {
      expect(() => decodeText(Buffer.from('a'), encoding)).toThrow(`"${encoding}" is not a known encoding`);
    },
  );

  test('every kind of line end becomes one newline', () => {
    expect(decodeText(Buffer.from('a\r\nb\rc\r\r\nd\n\r\re'))).toBe('a\nb\nc\nd\n\n\ne');
  });

  test('padding, a DOS end mark and the marks of joined files are dropped', () => {
    expect(decodeText(Buffer.from(`\uFEFFa\n\uFEFFb\n\x1A${'\0'.repeat(100)}`))).toBe('a\nb\n');
  });

  test.each([
    ['zip archive', Buffer.from('PK\x03\x04rest', 'latin1')],
    ['PDF', Buffer.from('%PDF-1.7\n')],
    ['PNG', Buffer.from('\x89PNG\r\n', 'latin1')],
    ['gzip', gzipSync('#####')],
    ['binary data', gzipSync(Array.from(Array(2000).keys()).join()).subarray(2)],
  ])('refuses %s by name', (kind, bytes) => {
    expect(() => decodeText(bytes)).toThrow(kind);
  });

  test('any bytes give storable text or a refusal', () => {
    const marks = fc.constantFrom([], [0xff, 0xfe], [0xfe, 0xff], [0xff, 0xfe, 0, 0], [0xef, 0xbb, 0xbf]);
    const property = fc.property(marks, fc.uint8Array({ maxLength: 40, size: 'max' }), (mark, bytes) => {
      let text;
      try {
        text = decodeText(Uint8Array.from([...mark, ...bytes]));
      } catch (error) {
        return error instanceof Refusal;
      }
      return !/[\0\r\uFEFF\p{Surrogate}]/u.test(text);
    });
    fc.assert(property, { seed: 1, numRuns: 300 });
  });
});
