import { cellsOf, reachable } from '../../../../src/engine/grid';
import { Notation } from '../../../../src/engine/notation';
import {
  checkGeneratorSettings,
  generateLevel,
  GENERATOR_VERSION,
} from '../../../../src/games/boxed-in/generator/generate';
import { formatLine, parseLurd } from '../../../../src/games/boxed-in/rules/notation';
import { BoxedIn } from '../../../../src/games/boxed-in/rules/position';
import type { Room } from '../../../../src/games/boxed-in/rules/room';
import { makeXsb, parseXsb } from '../../../../src/games/boxed-in/rules/xsb';

const settings = (rows, cols, boxes, minMoves, maxMoves) => ({ rows, cols, boxes, minMoves, maxMoves });
const CLASSROOM = settings(8, 8, 2, 15, 30);

/** A plain forward search that shares nothing with the generator. The room must be closed. */
function fewestMoves({ layout, cols }: Room) {
  const targets = cellsOf(layout, '246');
  let layer = [[layout.search(/[56]/), ...cellsOf(layout, '34')]];
  const seen = new Set<string>();
  for (let moves = 0; layer.length > 0; moves++) {
    const next: number[][] = [];
    for (const [person, ...boxes] of layer) {
      if (targets.every((target) => boxes.includes(target))) return moves;
      for (const step of [-1, 1, -cols, cols]) {
        const [ahead, beyond] = [person + step, person + 2 * step];
        if (layout[ahead] === '1') continue;
        if (boxes.includes(ahead) && (layout[beyond] === '1' || boxes.includes(beyond))) continue;
        const state = [ahead, ...boxes.map((box) => (box === ahead ? beyond : box)).sort((a, b) => a - b)];
        if (seen.size < seen.add(state.join()).size) next.push(state);
      }
    }
    layer = next;
  }
  return Infinity;
}

function expectSoundLevel(wanted, { room, par, solution }) {
  const { rows, cols, layout } = room;
  expect([rows, cols]).toEqual([wanted.rows, wanted.cols]);
  expect(makeXsb(room)).toMatch(/^#+(\n#[^-\n]+#)+\n#+$/);
  expect(parseXsb(makeXsb(room))).toEqual(room);
  expect([cellsOf(layout, '34').length, cellsOf(layout, '246').length]).toEqual([wanted.boxes, wanted.boxes]);
  expect(par).toBeGreaterThanOrEqual(Math.max(1, wanted.minMoves));
  expect(par).toBeLessThanOrEqual(wanted.maxMoves);

  let position = BoxedIn.fromRoom(room);
  const floor = reachable(room, position.player, (cell) => layout[cell] !== '1');
  expect(floor.length).toBe(cellsOf(layout, '023456').length);
  let line = '';
  for (const move of parseLurd(solution)) {
    const step = position.step(move);
    position = step.position;
    line += step.logged;
  }
  expect([position.status, line.length, formatLine(line, Notation.Lurd)]).toEqual(['won', par, solution]);
}

describe('generateLevel', () => {
  test.each([
    [5, 5, 1, 0, 10, 10],
    [5, 5, 3, 3, 20, 3],
    [6, 9, 1, 1, 1, 5],
    [7, 7, 3, 31, 31, 4],
    [7, 7, 4, 20, 40, 2],
    [8, 8, 2, 15, 30, 20],
    [8, 8, 2, 70, 90, 2],
    [12, 5, 2, 20, 30, 5],
    [10, 10, 3, 16, 22, 1],
  ])('%i × %i, %i boxes, %i to %i moves: par is the fewest moves', (rows, cols, boxes, min, max, seeds) => {
    const wanted = settings(rows, cols, boxes, min, max);
    for (let seed = 0; seed < seeds; seed++) {
      const level = generateLevel(wanted, { seed });
      expectSoundLevel(wanted, level);
      expect(fewestMoves(level.room)).toBe(level.par);
    }
  });

  test.each([
    [20, 20, 6, 60, 100],
    [256, 100, 2, 20, 40],
  ])('%i × %i, %i boxes, %i to %i moves is sound', (...numbers) => {
    expectSoundLevel(settings(...numbers), generateLevel(settings(...numbers), { seed: 1 }));
  });

  test('gives each student a level of their own that takes thought', () => {
    const levels = Array.from({ length: 100 }, (_, seed) => generateLevel(CLASSROOM, { seed }));
    expect(new Set(levels.map(({ room }) => room.layout)).size).toBe(100);
    for (const { room, solution } of levels) {
      expect(room.layout).not.toContain('4');
      expect(solution.match(/L+|U+|R+|D+/g).length).toBeGreaterThanOrEqual(3);
    }
  });

  test('gives the same levels for as long as its version stays', () => {
    const levels = [
      generateLevel(CLASSROOM, { seed: 0 }),
      generateLevel(settings(10, 10, 3, 30, 50), { seed: Number.MAX_SAFE_INTEGER }),
      generateLevel(CLASSROOM, { secret: '5a'.repeat(32) }),
    ];
    const shown = levels.map(({ room, par }) => `par ${par}\n${makeXsb(room)}`);
    expect([`version ${GENERATOR_VERSION}`, ...shown].join('\n\n')).toMatchInlineSnapshot(`
     "version 1

     par 29
     ########
     #     @#
     #    . #
     # $ ####
     ###  . #
     ### $  #
     ###    #
     ########

     par 50
     ##########
     #@ #######
     # $#######
     #  #  ####
     #  #$ .  #
     #  #    .#
     #  #     #
     # $.   ###
     ###    ###
     ##########

     par 30
     ########
     # .    #
     # $@   #
     ###    #
     ####   #
     #####$ #
     ##### .#
     ########"
    `);
  });

  test('says what to loosen when no level turns up', () => {
    expect(() => generateLevel(settings(5, 5, 1, 40, 50), { seed: 1 })).toThrow(
      /longest took 10; lower minMoves/,
    );
  });
});

test.each([
  ['rows', { rows: 4 }],
  ['cols', { cols: 257 }],
  ['boxes', { boxes: 0 }],
  ['boxes', { boxes: 1.5 }],
  ['boxes', { rows: 5, cols: 5, boxes: 4 }],
  ['minMoves', { minMoves: 1001, maxMoves: 2000 }],
  ['minMoves', { rows: 5, cols: 5, boxes: 1, minMoves: 500, maxMoves: 600 }],
  ['maxMoves', { maxMoves: 14 }],
  ['maxMoves', { minMoves: 1, maxMoves: 1 }],
])('checkGeneratorSettings names %s for %j', (field, change) => {
  expect(() => checkGeneratorSettings({ ...CLASSROOM, ...change })).toThrow(
    expect.objectContaining({ code: 'invalid-input', errors: [expect.objectContaining({ field })] }),
  );
});
