import { type Point, pointOf, type Size } from '../../../../engine/grid';
import type { Move } from '../../../../engine/keys';
import { GLYPH } from '../../rules/turn';
import type { Screen } from '../transcript/read';
import type { GameReading } from './game';

/** Of a larger board, only the part around the fault is drawn. */
const MAX_SHOWN: Size = { rows: 24, cols: 20 };
const KEY_NAMES: Readonly<Record<Move, string>> = { w: 'up', a: 'left', s: 'down', d: 'right', q: 'quit' };

export function plural(count: number, noun: string): string {
  return `${count} ${noun}${count === 1 ? '' : 's'}`;
}

export function placeOf(cell: number, { cols }: Size): string {
  const { row, col } = pointOf(cell, cols);
  return `row ${row}, column ${col}`;
}

export function turnTitle(game: GameReading, turn: number, key: Move): string {
  return `${game.title}, turn ${turn}, key ${key} (${KEY_NAMES[key]})`;
}

/** Boards side by side under their headings, each with its energy. */
export function drawScreens(size: Size, screens: Readonly<Record<string, Screen>>, focus = 0): string {
  const corner = cornerAround(pointOf(focus, size.cols), size);
  const columns = Object.entries(screens).map(([heading, screen]) => [
    heading,
    ...drawRows(screen, size, corner),
    screen.energy === undefined ? '' : `Energy: ${screen.energy}`,
  ]);
  const width = Math.max(...columns.flat().map((line) => line.length));
  const lines = columns[0].map((_, at) => columns.map((column) => column[at].padEnd(width)).join('     '));
  const isCropped = size.rows > MAX_SHOWN.rows || size.cols > MAX_SHOWN.cols;
  if (isCropped) lines.push(`(Part of the board, from row ${corner.row}, column ${corner.col}.)`);
  return lines
    .map((line) => line.trimEnd())
    .join('\n')
    .trimEnd();
}

function cornerAround({ row, col }: Point, { rows, cols }: Size): Point {
  const start = (middle: number, shown: number, all: number): number =>
    Math.max(0, Math.min(middle - shown / 2, all - shown));
  return { row: start(row, MAX_SHOWN.rows, rows), col: start(col, MAX_SHOWN.cols, cols) };
}

function drawRows(screen: Screen, { rows, cols }: Size, corner: Point): string[] {
  const glyphs = new Map<number, string>();
  for (const cell of screen.obstacles) glyphs.set(cell, GLYPH.obstacle);
  for (const cell of screen.targets) glyphs.set(cell, GLYPH.target);
  for (const cell of screen.players) glyphs.set(cell, GLYPH.player);
  return Array.from({ length: Math.min(rows, MAX_SHOWN.rows) }, (_, row) => {
    const first = (corner.row + row) * cols + corner.col;
    const length = Math.min(cols, MAX_SHOWN.cols);
    return Array.from({ length }, (_, col) => glyphs.get(first + col) ?? GLYPH.empty).join(' ');
  });
}
