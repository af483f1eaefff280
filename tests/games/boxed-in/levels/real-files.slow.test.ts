import { readFileSync } from 'node:fs';
import path from 'node:path';
import iconv from 'iconv-lite';
import type { LevelCollection } from '../../../../src/games/boxed-in/levels/collection';
import { readCollection } from '../../../../src/games/boxed-in/levels/read';
import { CollectionFormat, writeCollection } from '../../../../src/games/boxed-in/levels/write';
import { parseXsb } from '../../../../src/games/boxed-in/rules/xsb';
import { decodeText } from '../../../../src/platform/text/decode';
import { readJsonLines } from '../../../support/files';
import { describeWithLevels, LEVELS_DIR } from '../../../support/needs';
import { read, titlesOf, wins } from './support';

const twoDigits = (index: number) => String(index).padStart(2, '0');

/** Each file's boards, broken ones counted, and the title (or a pattern for it) at an index. */
const FILES: [string, number, (index: number) => string | RegExp | undefined][] = [
  ['microban1.txt', 155, (index) => new RegExp(`^${index}( '.*')?$`)],
  ['xsokoban90.xsb', 90, (index) => `screen.${twoDigits(index)}`],
  ['boxoban-medium-valid-000.txt', 1000, (index) => `${index - 1}`],
  ['original-titles-after.xsb', 90, (index) => `${index}`],
  ['yasc-illustrative.sok', 20, (index) => new RegExp(`#${twoDigits(index)}"$`)],
  ['sokoengine-small.sok', 3, (index) => [/Level 1$/, /level 3$/, 'A'][index - 1]],
  ['jsoko-parsing.sok', 12, (index) => ({ 1: 'Level 1', 2: /explicitly/, 6: 'xxx', 10: 'Invalid' })[index]],
  ['jsoko-titles.sok', 4, (index) => (index < 4 ? `Title ${index}` : '#50 (3)')],
  ['jsoko-interior-empty-rows.sok', 8, (index) => ({ 3: /^Negative/, 5: /^At least/, 6: 'RLE' })[index]],
  ['jsoko-email-quotes.sok', 1, () => /YASGen/],
  ['jsoko-too-big.sok', 3, (index) => ({ 2: /checker/, 3: /^Normal/ })[index]],
  ['chrysalis07-large.sok', 50, (index) => `Level ${index}`],
  ['first-steps-advanced.txt', 40, (index) => new RegExp(`^Level ${index}\\b`)],
  ['yoshio-handmade-sjis.txt', 54, (index) => new RegExp(`^soko0${twoDigits(index)}$|^(?!soko)[^\uFFFD]+$`)],
  ['single-level-bare-cr.txt', 1, () => ''],
  ['soloban.slc', 8, (index) => ({ 1: 'The spiral', 8: 'The run' })[index]],
  ['sharpen.slc', 149, (index) => ({ 1: '10a SE', 149: 'SE 1370a' })[index]],
];

const RESAVED: [string, (text: string) => Buffer][] = [
  ['CRLF', (text) => Buffer.from(text.replaceAll('\n', '\r\n'))],
  ['bare CR', (text) => Buffer.from(text.replaceAll('\n', '\r'))],
  ['a byte-order mark', (text) => Buffer.from(`\uFEFF${text}`)],
  ['UTF-16', (text) => iconv.encode(text, 'utf-16le', { addBOM: true })],
  ['trailing spaces', (text) => Buffer.from(text.replace(/$/gm, '  '))],
];

const bytesOf = (file: string) => readFileSync(path.join(LEVELS_DIR, file));
const loaded = new Map<string, LevelCollection>();

function load(file: string) {
  if (!loaded.has(file)) loaded.set(file, readCollection(bytesOf(file)));
  return loaded.get(file)!;
}

const roomsOf = ({ levels }: LevelCollection) => levels.map(({ room }) => `${room.cols} ${room.layout}`);
const digest = (collection: LevelCollection) => [
  roomsOf(collection),
  collection.levels.map(({ title, author }) => `${title} by ${author}`),
];

describeWithLevels('real level files', () => {
  describe.each(FILES)('%s', (file, count, titleAt) => {
    test('gives its levels, each with its own title', () => {
      const { levels, rejected } = load(file);
      expect(rejected.map(({ index }) => index)).toEqual(file === 'sharpen.slc' ? [133] : []);
      expect(levels.length + rejected.length).toBe(count);
      for (const { index, title } of levels) {
        const expected = titleAt(index);
        if (expected instanceof RegExp) expect(title).toMatch(expected);
        else if (expected !== undefined) expect(title).toBe(expected);
      }
    });

    test.each(RESAVED)('reads the same with %s', (_name, resave) => {
      const text = decodeText(bytesOf(file)).replace(/ encoding=".*?"/, '');
      expect(digest(readCollection(resave(text)))).toEqual(digest(load(file)));
    });

    test('survives export and import', () => {
      const original = load(file);
      const sok = read(writeCollection(original, CollectionFormat.Sok));
      expect(digest(sok)).toEqual(digest(original));
      expect(sok.levels.map((level) => level.solutions)).toEqual(
        original.levels.map((level) => level.solutions),
      );
      expect(digest(read(writeCollection(original, CollectionFormat.Slc)))).toEqual(digest(original));
    });
  });

  // In the files left out, only a blank line parts two boards.
  test.each(FILES.map(([file]) => file).filter((file) => !file.includes('interior')))(
    '%s reads the same without blank lines',
    (file) => {
      const dense = read(decodeText(bytesOf(file)).replace(/\n\s*\n/g, '\n'));
      expect(roomsOf(dense)).toEqual(roomsOf(load(file)));
      // Where free notes run into a title, nothing tells them apart.
      if (!/jsoko|sokoengine/.test(file)) expect(titlesOf(dense)).toEqual(titlesOf(load(file)));
    },
  );

  test.each(['solutions.jsonl', 'optimal.jsonl'])('the boards are those that %s gives', (list) => {
    for (const { file, index, board } of readJsonLines(path.join(LEVELS_DIR, list))) {
      // That list passes over the board indented by tabs, which is the file's fifth.
      const place = file === 'jsoko-parsing.sok' && index >= 5 ? index + 1 : index;
      const level = load(file).levels.find((candidate) => candidate.index === place);
      expect({ file, index, room: level?.room }).toEqual({ file, index, room: parseXsb(board) });
    }
  });

  test('saved solutions are kept if they win', () => {
    const counts = (file: string) => load(file).levels.map(({ solutions }) => solutions.length);
    expect(counts('jsoko-parsing.sok')).toEqual([1, 2, 2, 0, 0, 0, 1, 2, 0, 0, 0, 0]);
    expect(counts('sokoengine-small.sok')).toEqual([1, 0, 0]);
    const saved = load('yasc-illustrative.sok').levels.flatMap(({ room, solutions }) =>
      solutions.map((solution) => wins(room, solution)),
    );
    expect(new Set(saved)).toEqual(new Set([true]));
  });

  test('authors keep their accents', () => {
    expect(load('soloban.slc').author).toMatch('ç');
    expect(load('first-steps-advanced.txt').author).toMatch('è');
    expect(load('yoshio-handmade-sjis.txt').levels[0].author).toMatch(/^\p{Script=Han}+ \p{Script=Han}+$/u);
  });
});
