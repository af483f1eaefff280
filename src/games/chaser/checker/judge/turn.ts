import { neighbour, OFF_GRID, type Point, pointOf, type Size } from '../../../../engine/grid';
import type { Direction, KeyMove } from '../../../../engine/keys';
import { GLYPH } from '../../rules/turn';
import type { Screen } from '../transcript/read';
import type { ChaserPart, Fault, GameReading } from './game';

/** A key and the board that it was pressed on. */
export interface KeyPress {
  readonly game: GameReading;
  /** Counted from 1. */
  readonly number: number;
  readonly key: Direction;
  readonly before: Screen;
  /** The cell in the key's direction, or OFF_GRID. */
  readonly ahead: number;
  readonly isBlocked: boolean;
  /** Where the rules put the player. */
  readonly due: number;
}

/** A key press and the board that followed. */
export interface Turn extends KeyPress {
  readonly after: Screen;
  /** Where the program put the player. Energy and targets are judged from here, right or wrong. */
  readonly landed: number;
  readonly isArrest: boolean;
  /** How many more targets there are than there should be. */
  readonly surplus: number;
}

export function keyPressOf(game: GameReading, number: number, key: Direction, before: Screen): KeyPress {
  const [player] = before.players;
  const ahead = neighbour(game.extent, player, key);
  const isBlocked = ahead === OFF_GRID || before.obstacles.includes(ahead);
  return { game, number, key, before, ahead, isBlocked, due: isBlocked ? player : ahead };
}

export function turnOf(press: KeyPress, after: Screen): Turn {
  const { game, number, key, before, ahead, isBlocked, due } = press;
  const landed = after.players.length === 1 ? after.players[0] : due;
  const isArrest = before.targets.includes(landed);
  const surplus = after.targets.length - before.targets.length + Number(isArrest);
  return { game, number, key, before, ahead, isBlocked, due, after, landed, isArrest, surplus };
}

/** A fault that is shown with both of the turn's boards. */
export function faultIn(
  turn: Turn,
  part: ChaserPart,
  mistake: string,
  detail: () => string,
  focus = turn.due,
): Fault {
  const { game, number, key, before, after } = turn;
  const evidence = (): string =>
    `${turnTitle(game, number, key)}: ${detail()}\n${drawScreens(game.extent, { before, after }, focus)}`;
  return { part, mistake, evidence };
}

/** Of a larger board, only the part around the fault is drawn. */
const MAX_SHOWN: Size = { rows: 24, cols: 20 };
const KEY_NAMES: Readonly<Record<KeyMove, string>> = { w: 'up', a: 'left', s: 'down', d: 'right', q: 'quit' };

export function placeOf(cell: number, { cols }: Size): string {
  const { row, col } = pointOf(cell, cols);
  return `row ${row}, column ${col}`;
}

export function turnTitle(game: GameReading, turn: number, key: KeyMove): string {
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
