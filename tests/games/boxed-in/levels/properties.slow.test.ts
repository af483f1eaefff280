import fc from 'fast-check';
import { replaceAt } from '../../../../src/engine/grid';
import { cleanDescription, cleanLabel } from '../../../../src/games/boxed-in/levels/collection';
import { readCollection, starterCollection } from '../../../../src/games/boxed-in/levels/read';
import { CollectionFormat, writeCollection } from '../../../../src/games/boxed-in/levels/write';
import { Refusal } from '../../../../src/platform/errors';
import { read, slcFile, slcLevel, SMALL, wins } from './support';

const starter = starterCollection();

const anyRoom = fc
  .tuple(
    fc.integer({ min: 1, max: 7 }),
    fc.integer({ min: 1, max: 7 }),
    fc.constantFrom('0', '01', '01114', '01234'),
  )
  .chain(([rows, cols, digits]) => {
    const cells = fc.string({
      unit: fc.constantFrom(...digits),
      minLength: rows * cols,
      maxLength: rows * cols,
    });
    return fc
      .tuple(cells, fc.nat(rows * cols - 1), fc.constantFrom('5', '6'))
      .map(([layout, at, person]) => ({ rows, cols, layout: replaceAt(layout, at, person) }));
  });

const AWKWARD = [
  ...[
    '#####',
    '#@$.#',
    '5#|',
    'lurd',
    'R',
    'Title: x',
    'Author: y',
    'Comment:',
    'Comment-End:',
    'Solution 1/1',
  ],
  ...[
    '::',
    ';',
    '>',
    '//',
    '<L>',
    '&amp;',
    ']]>',
    '"',
    '---',
    '\n',
    '\r',
    '\t',
    ' ',
    '\xA0',
    '\0',
    '\uFFFF',
    'é',
  ],
];
const anyText = fc.oneof(
  fc.string({ unit: fc.constantFrom(...AWKWARD), maxLength: 4 }),
  fc.string({ unit: 'binary' }),
);
const anyBoard = fc.oneof(
  anyRoom.map((room) => ({ room, solutions: [] })),
  anyRoom.map((room) => ({ room, solutions: [] })),
  fc.constantFrom(...starter.levels).map(({ room, solutions }) => ({ room, solutions })),
);
const anyCollection = fc.record({
  title: anyText,
  author: anyText,
  description: anyText,
  levels: fc
    .array(fc.tuple(anyBoard, anyText, anyText), { minLength: 1, maxLength: 4 })
    .map((levels) =>
      levels.map(([board, title, author], at) => ({ index: at + 1, title, author, ...board })),
    ),
});

test.each([CollectionFormat.Sok, CollectionFormat.Slc])(
  'export to %s and import give the same levels',
  (format) => {
    const property = fc.property(anyCollection, (collection) => {
      const back = read(writeCollection(collection, format));
      expect(back.rejected).toEqual([]);
      expect([back.title, back.author]).toEqual([collection.title, collection.author].map(cleanLabel));
      if (format === CollectionFormat.Slc) {
        expect(back.description).toBe(cleanDescription(collection.description));
      }
      expect(back.levels).toEqual(
        collection.levels.map((level) => ({
          ...level,
          title: cleanLabel(level.title),
          author: cleanLabel(level.author) || back.author,
          solutions: format === CollectionFormat.Sok ? level.solutions : [],
        })),
      );
    });
    fc.assert(property, { numRuns: 700 });
  },
);

describe('any input gives sound levels or a refusal', () => {
  function check(bytes: Uint8Array) {
    let collection;
    try {
      collection = readCollection(bytes);
    } catch (error) {
      if (error instanceof Refusal) return;
      throw error;
    }
    const indexes = [...collection.levels, ...collection.rejected].map(({ index }) => index);
    expect(indexes.sort((a, b) => a - b)).toEqual(indexes.map((_, at) => at + 1));
    for (const { room, solutions } of collection.levels) {
      expect(room.layout).toMatch(/^[0-4]*[56][0-4]*$/);
      expect(room.layout).toHaveLength(room.rows * room.cols);
      for (const solution of solutions) expect(wins(room, solution)).toBe(true);
    }
  }

  test('random bytes', () => {
    fc.assert(fc.property(fc.uint8Array({ maxLength: 200 }), check), { numRuns: 500 });
  });

  test('scraps of level files', () => {
    const scrap = fc.constantFrom(...AWKWARD, ...'#@$.*+-|()239\n\n\n', SMALL);
    const text = fc.string({ unit: scrap, maxLength: 40, size: 'max' });
    fc.assert(
      fc.property(text, (file) => check(Buffer.from(file))),
      { numRuns: 2000 },
    );
  });

  test.each([
    ['.sok', writeCollection({ ...starter, levels: starter.levels.slice(0, 3) }, CollectionFormat.Sok)],
    ['.slc', slcFile(slcLevel('One', SMALL), slcLevel('Two', SMALL))],
  ])('a damaged %s file', (_name, file) => {
    const edits = fc.array(fc.tuple(fc.nat(file.length), fc.nat(8), anyText), { maxLength: 4 });
    const property = fc.property(edits, (changes) => {
      const damaged = changes.reduce(
        (text, [at, cut, added]) => text.slice(0, at) + added + text.slice(at + cut),
        file,
      );
      check(Buffer.from(damaged));
    });
    fc.assert(property, { numRuns: 700 });
  });
});
