import { createHash } from 'node:crypto';
import { starterCollection } from '../../../../src/games/boxed-in/levels/read';
import { isGameOver } from '../../../../src/games/boxed-in/rules/room';
import { readVectors } from '../../../support/files';
import { wins } from './support';

const { levels, rejected } = starterCollection();

test('every level loads, the first being one push', () => {
  expect(rejected).toEqual([]);
  expect(levels[0].solutions).toEqual(['R']);
  expect(new Set(levels.map(({ title }) => title)).size).toBe(levels.length);
});

test.each(levels)('starter/$index, $title, is won by its saved solution', ({ room, solutions }) => {
  expect(isGameOver(room)).toBe(false);
  expect(solutions).toHaveLength(1);
  expect(wins(room, solutions[0])).toBe(true);
});

test("the brief's rooms with boxes are there, cell for cell", () => {
  const briefs = readVectors('boxed-in')
    .filter(({ name, expected }) => name.startsWith('brief') && expected.layout.includes('3'))
    .map(({ input, expected }) => ({ rows: input.rows, cols: input.cols, layout: expected.layout }));
  expect(levels.slice(16, 20).map(({ room }) => room)).toEqual(briefs);
});

test('published numbers keep their boards', () => {
  const boards = levels.slice(0, 20).map(({ room }) => `${room.cols} ${room.layout}`);
  expect(createHash('sha256').update(boards.join()).digest('hex').slice(0, 16)).toBe('a8885464cbc46d2c');
});
