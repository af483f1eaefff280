import { randomFillSync } from 'node:crypto';
import { gzipSync } from 'node:zlib';
import fc from 'fast-check';
import iconv from 'iconv-lite';
import { Refusal } from '../../../src/platform/errors';
import { decodeText } from '../../../src/platform/text/decode';

const WESTERN = 'name,email\nZoë Müller,one@example.edu\n';
const JAPANESE = '名前,メール\n学生 一郎,one@example.edu\n';

describe('decodeText', () => {
  describe.each(['utf-8', 'utf-16le', 'utf-16be'])('%s', (encoding) => {
    test.each([true, false])('with a byte-order mark: %s', (addBOM) => {
      for (const text of [WESTERN, JAPANESE, '#@$.#', 'a 😀 b\n']) {
        expect(decodeText(iconv.encode(text, encoding, { addBOM }))).toBe(text);
      }
    });
  });

  test.each(['utf-32le', 'utf-32be'])('%s with its mark', (encoding) => {
    expect(decodeText(iconv.encode(WESTERN, encoding, { addBOM: true }))).toBe(WESTERN);
  });

  test.each([JAPANESE, 'Title: テスト\n', 'Author: 山田\n', 'Title: はこ'])('Shift-JIS: %j', (text) => {
    expect(decodeText(iconv.encode(text, 'shift_jis'))).toBe(text);
  });

  test.each([
    'Müller',
    'élève',
    'René\n',
    'O’Brien',
    'Šaša',
    'Çelik Ömer',
    '“Easy” – 5 €',
    'ção',
    'Ångström',
  ])('Windows-1252: %j', (text) => expect(decodeText(iconv.encode(text, 'windows-1252'))).toBe(text));

  test('a declaration names a legacy encoding, but does not outrank the bytes', () => {
    expect(decodeText(iconv.encode('Склад', 'windows-1251'), 'windows-1251')).toBe('Склад');
    expect(decodeText(Buffer.from(WESTERN), 'ISO-8859-1')).toBe(WESTERN);
    for (const declared of ['UTF-8', 'UTF-16', 'base64', 'no-such-thing']) {
      expect(decodeText(Buffer.from(WESTERN, 'latin1'), declared)).toBe(WESTERN);
    }
  });

  test('one damaged byte leaves the rest of a UTF-8 file as it is', () => {
    expect(decodeText(Buffer.concat([Buffer.from(JAPANESE), Buffer.of(0xff)]))).toBe(`${JAPANESE}\uFFFD`);
  });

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
    ['binary data', randomFillSync(Buffer.alloc(4096), 4)],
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
    fc.assert(property, { seed: 1, numRuns: 2000 });
  });
});
