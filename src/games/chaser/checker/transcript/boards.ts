import { cellsOf, type Size } from '../../../../engine/grid';
import { GLYPH } from '../../rules/turn';
import type { Picture } from './pictures';
import type { Style } from './styles';

/** What a program drew, right or wrong. Cells are listed in reading order. */
export interface Board {
  readonly players: readonly number[];
  readonly targets: readonly number[];
  readonly obstacles: readonly number[];
}

/**
 * Where empty cells cannot be seen, the size is that of the area in which anything ever stood. The
 * player of a right program never leaves that area, so its edge serves as the board's.
 */
export interface Extent extends Size {
  /** The largest that the whole board can be. */
  readonly most: Size;
  readonly isExact: boolean;
}

/** Evenly spaced places along a line. */
interface Axis {
  readonly first: number;
  readonly step: number;
  readonly count: number;
}

export function boardsOf(pictures: readonly Picture[], style: Style): { extent: Extent; boards: Board[] } {
  const height = pictures[0].rows.length;
  const usedRows = new Set<number>();
  const usedCols = new Set<number>();
  for (const { rows } of pictures) {
    rows.forEach((line, row) => {
      for (const col of cellsOf(line, 'PT#')) {
        usedRows.add(row);
        usedCols.add(col);
      }
    });
  }
  const down = style.showsEmptyRows ? wholeAxis(height) : axisThrough(usedRows, style.cols === undefined);
  const across = style.cols === undefined ? axisThrough(usedCols, true) : wholeAxis(style.cols);
  const most = { rows: height, cols: style.cols ?? Infinity };
  const isExact = most.rows === down.count && most.cols === across.count;
  return {
    extent: { rows: down.count, cols: across.count, most, isExact },
    boards: pictures.map((picture) => boardOf(picture, down, across)),
  };
}

function wholeAxis(count: number): Axis {
  return { first: 0, step: 1, count };
}

function axisThrough(used: ReadonlySet<number>, mayBeSpaced: boolean): Axis {
  const places = [...used].sort((a, b) => a - b);
  const first = places.at(0) ?? 0;
  const step = (mayBeSpaced && places.reduce((common, place) => gcd(common, place - first), 0)) || 1;
  return { first, step, count: ((places.at(-1) ?? 0) - first) / step + 1 };
}

function boardOf({ rows }: Picture, down: Axis, across: Axis): Board {
  const find = (glyph: string): number[] => {
    const cells: number[] = [];
    rows.forEach((line, row) => {
      const rowStart = ((row - down.first) / down.step) * across.count;
      for (let at = line.indexOf(glyph); at >= 0; at = line.indexOf(glyph, at + 1)) {
        cells.push(rowStart + (at - across.first) / across.step);
      }
    });
    return cells;
  };
  return { players: find(GLYPH.player), targets: find(GLYPH.target), obstacles: find(GLYPH.obstacle) };
}

export function sameCells(a: readonly number[], b: readonly number[]): boolean {
  return a.length === b.length && a.every((cell, index) => cell === b[index]);
}

export function sameBoard(a: Board, b: Board): boolean {
  return (
    sameCells(a.players, b.players) && sameCells(a.targets, b.targets) && sameCells(a.obstacles, b.obstacles)
  );
}

export function gcd(a: number, b: number): number {
  return b === 0 ? a : gcd(b, a % b);
}
