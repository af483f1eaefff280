import iconv from 'iconv-lite';
import { readCollection } from '../../../../src/games/boxed-in/levels/read';
import { CollectionFormat, writeCollection } from '../../../../src/games/boxed-in/levels/write';
import { boardsOf, read, refusalOf, slcFile, slcLevel, SMALL, TALL, titlesOf } from './support';

const GOOD = slcLevel('Good', SMALL);

test('reads titles, authors and rows, and leaves the DTD alone', () => {
  const collection = read(`
    <?xml version="1.0"?>
    <!DOCTYPE SokobanLevels SYSTEM "missing.dtd">
    <SokobanLevels>
      <Title>Cats &amp; dogs</Title>
      <Description><![CDATA[<b>One & all</b>]]></Description>
      <LevelCollection Copyright="Us">
        ${slcLevel('R&D &#233;', SMALL.replace(/$/gm, '  '))}
        ${slcLevel('Two" Copyright="Me', TALL)}
      </LevelCollection>
    </SokobanLevels>`);
  expect(boardsOf(collection)).toEqual([SMALL, TALL]);
  expect(collection).toMatchObject({
    title: 'Cats & dogs',
    author: 'Us',
    description: '<b>One & all</b>',
    levels: [
      { title: 'R&D é', author: 'Us' },
      { title: 'Two', author: 'Me' },
    ],
  });
});

test.each(['windows-1251', 'koi8-r', 'utf-16'])('reads a file declared and saved as %s', (encoding) => {
  const xml = `<?xml version="1.0" encoding="${encoding}"?>${slcFile(slcLevel('Склад', SMALL))}`;
  expect(titlesOf(readCollection(iconv.encode(xml, encoding)))).toEqual(['Склад']);
});

test.each([
  ['ISO-8859-1', 'utf-8'],
  ['UCS-2', 'utf-8'],
  ['us-ascii', 'windows-1252'],
  ['ANSI', 'windows-1252'],
])('reads a file declared as %s but saved as %s', (declared, encoding) => {
  const xml = `<?xml version="1.0" encoding="${declared}"?>${slcFile(slcLevel('François', SMALL))}`;
  expect(titlesOf(readCollection(iconv.encode(xml, encoding)))).toEqual(['François']);
});

test.each([
  ['a typo', slcLevel('Bad', SMALL.replace('$', 'x')), 10, '"x" in column 3'],
  ['no rows', '<Level Id="Bad"/>', 8, 'no rows'],
  ['an unknown entity', slcLevel('Bad', SMALL.replace('$', '&box;')), 10, 'undefined entity'],
  ['an unknown entity in its title', slcLevel('Caf&eacute;', SMALL), 8, 'undefined entity'],
  ['an unclosed row', slcLevel('Bad', SMALL).replace('</L>', ''), 10, 'outside'],
  [
    'a row without tags',
    slcLevel('Bad', SMALL).replace('<L>#####</L>\n</Level>', '#####\n</Level>'),
    12,
    'outside',
  ],
])('a level with %s is reported, and the rest load', (_name, level, line, reason) => {
  const { levels, rejected } = read(slcFile(GOOD, level, GOOD));
  expect(levels.map(({ index }) => index)).toEqual([1, 3]);
  expect(rejected).toEqual([{ index: 2, line, reason: expect.stringContaining(reason) }]);
});

test('a file that is cut short gives the levels before the cut', () => {
  const whole = slcFile(GOOD, GOOD);
  for (const cut of ['<L>', '<Level ']) {
    expect(read(whole.slice(0, whole.lastIndexOf(cut)))).toMatchObject({
      levels: [{ index: 1 }],
      rejected: [{ index: 2, reason: expect.stringContaining('cut short') }],
    });
  }
});

test('other XML is refused by name', () => {
  expect(refusalOf('<!DOCTYPE html>\n<html></html>').message).toMatch(/Line 2.*<html>/);
});

test('an empty row is written with the only floor that the schema knows, and reads back', () => {
  const text = '#####\n#@$.#\n#####\n-\n#####\n#####\n';
  const original = readCollection(Buffer.from(text));
  const written = writeCollection(original, CollectionFormat.Slc);
  expect(written).toContain('<L>     </L>');
  expect(readCollection(Buffer.from(written)).levels[0].room).toEqual(original.levels[0].room);
});
