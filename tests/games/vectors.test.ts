import { Notation } from '../../src/engine/notation';
import { openRng } from '../../src/engine/random';
import { evaluate, makeBox } from '../../src/games/boxed-in/rules/functions';
import { parseMoves } from '../../src/games/boxed-in/rules/notation';
import { initialiseRoom } from '../../src/games/boxed-in/rules/room';
import { dealChaser } from '../../src/games/chaser/rules/deal';
import { readVectors } from '../support/files';

test.each(readVectors('boxes'))('MakeBox $width × $height', ({ width, height, text }) => {
  expect(makeBox(width, height)).toBe(text);
});

test.each(readVectors('boxed-in'))('Boxed In: $name', ({ input, expected }) => {
  const room = initialiseRoom(input.layout, input.rows, input.cols);
  expect(evaluate(room, parseMoves(input.moves, Notation.Keys))).toEqual(expected);
});

test.each(readVectors('chaser'))('CHASER game %#', ({ input, board, turns }) => {
  let position = dealChaser(input, { seed: input.seed });
  expect(position.board()).toEqual(board);
  for (const { key, ...expected } of turns) {
    const step = position.step(key);
    position = step.position;
    const { status, state } = position;
    expect({ outcome: step.outcome, energy: state.energy, status, board: position.board() }).toEqual(
      expected,
    );
  }
});

test('a seed gives the SplitMix64 stream', () => {
  const rng = openRng({ seed: 42 });
  expect([rng.next(), rng.next()]).toEqual([13679457532755275413n, 2949826092126892291n]);
});

test('a secret gives the ChaCha20 key stream, from any draw', async () => {
  const { createCipheriv } = await import('node:crypto');
  const secret = '0123456789abcdef'.repeat(4);
  const stream = createCipheriv('chacha20', Buffer.from(secret, 'hex'), Buffer.alloc(16)).update(
    Buffer.alloc(800),
  );
  for (const first of [0, 7, 31, 32, 70]) {
    const rng = openRng({ secret }, first);
    for (let draw = first; draw < 100; draw++) expect(rng.next()).toBe(stream.readBigUInt64LE(8 * draw));
  }
});
