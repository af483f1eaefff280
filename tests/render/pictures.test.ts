import { Resvg } from '@resvg/resvg-js';
import fc from 'fast-check';
import { SaxesParser } from 'saxes';
import { ControlKey, Direction } from '../../src/engine/keys';
import { gameDefinition, listGames } from '../../src/games';
import { parseLurd } from '../../src/games/boxed-in/rules/notation';
import { BoxedIn } from '../../src/games/boxed-in/rules/position';
import { parseXsb } from '../../src/games/boxed-in/rules/xsb';
import { dealChaser } from '../../src/games/chaser/rules/deal';
import { chaserView } from '../../src/games/chaser/view';
import { boardSvg } from '../../src/render/board';
import { boardPng } from '../../src/render/png';
import { maxReplayTurns, replaySvg } from '../../src/render/replay';
import { tileSprite } from '../../src/render/svg';

function draw(position, title: string) {
  const game = gameDefinition(position.kind);
  return boardSvg(game.tiles, game.scene(position), title);
}

const replay = (start, moves, options) => replaySvg(gameDefinition(start.kind), start, moves, options);

const CELL = 40;
const room = (xsb: string) => BoxedIn.fromRoom(parseXsb(xsb));
const UNTITLED = { title: '', firstTurn: 0 };

/** Throws unless `svg` is well-formed XML. */
function readXml(svg: string) {
  const parser = new SaxesParser();
  const tags: { name: string; attributes: Record<string, string> }[] = [];
  let title = '';
  parser.on('opentag', (tag) => tags.push(tag));
  parser.on('text', (text) => (title += tags.at(-1)?.name === 'title' ? text : ''));
  parser.write(svg).close();
  return { tags, title };
}

/** Reads the RGBA bytes of any cell of a board's picture. */
function painted(position) {
  const { pixels, width } = new Resvg(draw(position, ''), {
    font: { loadSystemFonts: false },
  }).render();
  return (row: number, col: number) =>
    Array.from({ length: CELL }, (_, y) => {
      const start = 4 * ((row * CELL + y) * width + col * CELL);
      return [...pixels.subarray(start, start + 4 * CELL)];
    }).flat();
}

/** The share of pixels whose brightness differs clearly. */
function greyDifference(a: number[], b: number[]) {
  const grey = (bytes: number[], at: number) => 0.3 * bytes[at] + 0.59 * bytes[at + 1] + 0.11 * bytes[at + 2];
  let count = 0;
  for (let at = 0; at < a.length; at += 4) if (Math.abs(grey(a, at) - grey(b, at)) > 40) count++;
  return count / CELL ** 2;
}

describe('a board', () => {
  test('has tiles that all differ without colour', () => {
    const [boxedIn, onTarget] = [painted(room('@ .$*#')), painted(room('+ '))];
    const chaser = painted(dealChaser({ board: ['P.T#'] }, { seed: 0 }));
    const games = [
      [onTarget(0, 0), ...[0, 1, 2, 3, 4, 5].map((col) => boxedIn(0, col))],
      [0, 1, 2, 3].map((col) => chaser(0, col)),
    ];
    for (const tiles of games) {
      tiles.forEach((tile, index) => {
        for (const other of tiles.slice(0, index)) expect(greyDifference(tile, other)).toBeGreaterThan(0.08);
      });
    }
  });

  test('leaves the outside of a closed room clear, but not that of an open one', () => {
    expect(painted(room(' ###\n##@#\n####'))(0, 0).every((byte) => byte === 0)).toBe(true);
    expect(painted(room('  ##\n# @#\n####'))(0, 0)[3]).toBe(255);
  });

  test('draws a crowd of boxes as it draws a few', () => {
    const crowd = painted(room(['@', ...Array(11).fill('$'.repeat(11))].join('\n')));
    expect(greyDifference(crowd(5, 5), painted(room('@$'))(0, 1))).toBeLessThan(0.02);
  });

  test.each([
    [3, 7, 280, 120],
    [256, 256, 1536, 1536],
    [1, 256, 1536, 6],
  ])('of %i × %i is a PNG of %i × %i', (rows, cols, width, height) => {
    const png = Buffer.from(
      boardPng(chaserView.tiles, chaserView.scene(dealChaser({ rows, cols, obstacles: rows }, { seed: 1 }))),
    );
    expect([png.toString('latin1', 1, 4), png.readUInt32BE(16), png.readUInt32BE(20)]).toEqual([
      'PNG',
      width,
      height,
    ]);
  });
});

describe('a title', () => {
  const start = room('@$.');

  test('stays text', () => {
    const title = '</title><script>alert("é & 箱 📦")</script>]]>';
    for (const svg of [draw(start, title), replay(start, [], { title, firstTurn: 0 })]) {
      expect(readXml(svg).title).toBe(title);
    }
  });

  test('loses only what XML forbids', () => {
    expect(readXml(draw(start, 'a\0b\x1bc\ud800d\uffffe')).title).toBe('abcde');
    const codeUnits = fc
      .array(fc.oneof(fc.nat(127), fc.nat(0xffff)))
      .map((codes) => String.fromCharCode(...codes));
    fc.assert(
      fc.property(codeUnits, (title) => readXml(draw(start, title)).tags[2].name === 'defs'),
      { seed: 1 },
    );
  });
});

describe('a replay', () => {
  const hall = (side: number) =>
    BoxedIn.fromRoom({ rows: side, cols: side, layout: '5'.padEnd(side * side, '0') });
  const pacing = (turns: number) => parseLurd(`${turns / 2}(rl)`);

  test('grows by a few bytes a move, whatever the size of the board', () => {
    const perMove = (side: number) =>
      (replay(hall(side), pacing(2000), UNTITLED).length -
        replay(hall(side), pacing(1000), UNTITLED).length) /
      1000;
    expect(perMove(5)).toBeLessThan(40);
    expect(perMove(200)).toBeCloseTo(perMove(5), 0);
  });

  test('has valid timings and nothing that a strict policy would block, up to its longest', () => {
    const crowd = dealChaser({ rows: 60, cols: 60, targets: 1000, energy: 100 }, { seed: 1 });
    expect([maxReplayTurns(hall(3)), maxReplayTurns(crowd)]).toEqual([10_000, 50]);
    const replays = [
      replay(hall(3), [], UNTITLED),
      replay(hall(3), pacing(10_000), { title: '', firstTurn: 95 }),
      replay(crowd, [...Array(50).fill(Direction.Right), ControlKey.Quit], UNTITLED),
    ];
    for (const svg of replays) {
      expect(svg).not.toMatch(/style|script|href="[^#]|url\([^#]|NaN|undefined/);
      const animations = readXml(svg).tags.filter(({ name }) => name.startsWith('animate'));
      expect(new Set(animations.map(({ attributes }) => attributes.dur)).size).toBe(1);
      for (const { attributes } of animations) {
        const times = attributes.keyTimes.split(';').map(Number);
        expect([times[0], times.at(-1), times.length]).toEqual([0, 1, attributes.values.split(';').length]);
        expect(times.every((time, index) => index === 0 || time >= times[index - 1])).toBe(true);
      }
    }
  });
});

test('the sprite keeps its ids', () => {
  const symbols = readXml(tileSprite(listGames().map(({ tiles }) => tiles))).tags.filter(
    ({ name }) => name === 'symbol',
  );
  expect(symbols.map(({ attributes }) => attributes.id).join(' ')).toBe(
    'floor wall-shadow wall target box box-on-target person person-on-target grass obstacle quarry chaser',
  );
});
