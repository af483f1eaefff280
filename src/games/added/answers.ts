import { inspect } from 'node:util';
import { OFF_GRID, pointOf, type Size } from '../../engine/grid';
import { LIMITS } from '../../engine/limits';
import { ACTION_RULE, couldBeAction } from '../../engine/notation';
import { Status } from '../../engine/position';
import type { Label } from '../../engine/scene';
import type { Seat } from './module';
import type { NamedTile, TileSet } from './tiles';

// Checks on what a module's functions return. Each throws an Error that tells the author what is wrong.

export type Figures = Record<string, number | string | boolean>;

/** A module's scene, checked, with its cells numbered. */
export interface Layout extends Size {
  readonly player: number;
  /** The glyphs of `board`, in reading order. */
  readonly glyphs: string;
  /** From the bottom layer to the top, which is the player. */
  readonly pieces: readonly { readonly glyph: string; readonly cell: number }[];
  readonly labels?: Label[];
}

const MAX_DEPTH = 32;
const MAX_STATE_LENGTH = 1_000_000;
const MAX_ACTIONS = 1_000;
const STATUSES = [Status.Playing, Status.Won, Status.Lost, Status.Draw];

export function show(value: unknown): string {
  return inspect(value, { depth: 0, breakLength: Infinity, maxArrayLength: 3, maxStringLength: 40 });
}

/** An object written as `{ ... }`, and not made by a class. */
export function isPlainObject(value: unknown): value is Record<string, unknown> {
  if (typeof value !== 'object' || value === null) return false;
  const prototype: unknown = Object.getPrototypeOf(value);
  return prototype === null || Object.getPrototypeOf(prototype) === null;
}

/** The state as JSON, provided that reading it back gives the same state. */
export function writeState(state: unknown): string {
  if (state === undefined) throw new Error('it returned nothing; it must return the state');
  const fault = findNotPlain(state, 0);
  if (fault !== undefined) {
    throw new Error(
      `state${fault}; a state is plain data: numbers, text, true, false, null, lists and objects`,
    );
  }
  const json = JSON.stringify(state);
  if (json.length > MAX_STATE_LENGTH) throw new Error('the state is larger than 1 MB');
  return json;
}

/** The path to the first part that JSON would lose, and what it is. */
function findNotPlain(value: unknown, depth: number): string | undefined {
  if (value === null || typeof value === 'string' || typeof value === 'boolean') return undefined;
  if (Number.isFinite(value)) return undefined;
  if (depth === MAX_DEPTH) return ' is nested too deeply, or contains itself';
  if (Array.isArray(value)) {
    for (let index = 0; index < value.length; index++) {
      const fault = findNotPlain(value[index], depth + 1);
      if (fault !== undefined) return `[${index}]${fault}`;
    }
    return undefined;
  }
  if (!isPlainObject(value)) return ` is ${show(value)}`;
  for (const name in value) {
    const fault = value[name] === undefined ? undefined : findNotPlain(value[name], depth + 1);
    if (fault !== undefined) return `.${name}${fault}`;
  }
  return undefined;
}

export function readStatus(answer: unknown): Status {
  const status = STATUSES.find((each) => each === answer);
  if (!status) {
    throw new Error(`it returned ${show(answer)}; it must return 'playing', 'won', 'lost' or 'draw'`);
  }
  return status;
}

export function readSeat(answer: unknown): Seat {
  if (answer !== 1 && answer !== 2) throw new Error(`it returned ${show(answer)}; it must return 1 or 2`);
  return answer;
}

export function readScore(answer: unknown): number {
  if (typeof answer !== 'number' || !Number.isFinite(answer)) {
    throw new Error(`it returned ${show(answer)}; it must return a number`);
  }
  return answer;
}

export function readActions(answer: unknown): string[] {
  if (!Array.isArray(answer)) throw new Error(`it returned ${show(answer)}, not a list such as ['N3', 'E0']`);
  if (answer.length > MAX_ACTIONS) throw new Error(`it returned ${answer.length} actions; the most is 1,000`);
  const actions = new Set<string>();
  for (const action of answer) {
    if (typeof action !== 'string' || !couldBeAction(action)) {
      throw new Error(
        `${show(action)} is no action; each is a string of ${ACTION_RULE}, and not only spaces`,
      );
    }
    actions.add(action);
  }
  return [...actions];
}

export function readFigures(answer: unknown): Figures {
  if (!isPlainObject(answer)) {
    throw new Error(`it returned ${show(answer)}, not an object such as { coins: 3 }`);
  }
  const figures: Figures = {};
  for (const [name, value] of Object.entries(answer)) {
    if (name === 'seed') throw new Error('seed is a figure that gridref adds; choose another name');
    const isNumber = typeof value === 'number' && Number.isFinite(value);
    if (isNumber || typeof value === 'string' || typeof value === 'boolean') figures[name] = value;
    else throw new Error(`${name} is ${show(value)}; a figure is a number, text, true or false`);
  }
  return figures;
}

/** `dealt` is the size that the board had at the start of the game, unless this is the start. */
export function readScene(answer: unknown, tiles: TileSet, dealt?: Size): Layout {
  if (!isPlainObject(answer)) throw new Error(`it returned ${show(answer)}, not { board, player }`);
  const { board, player, pieces = [], labels, ...others } = answer;
  const other = Object.keys(others).at(0);
  if (other) throw new Error(`${other} is not part of a scene, which has board, player, pieces and labels`);
  const size = readBoard(board, tiles);
  if (dealt && (size.rows !== dealt.rows || size.cols !== dealt.cols)) {
    throw new Error(`board is ${size.rows} × ${size.cols}, but was dealt as ${dealt.rows} × ${dealt.cols}`);
  }
  if (!Array.isArray(pieces)) throw new Error(`pieces is ${show(pieces)}, not a list of { tile, row, col }`);
  const playerCell = player === undefined || player === null ? OFF_GRID : readCell('player', player, size);
  const placed = pieces.map((piece: unknown, index) => {
    const name = isPlainObject(piece) ? piece.tile : undefined;
    const tile = typeof name === 'string' ? tiles.byName.get(name) : undefined;
    return {
      cell: readCell(`pieces[${index}]`, piece, size),
      tile: requireTile(`pieces[${index}] has the tile ${show(name)}`, tile, tiles),
    };
  });
  placed.sort((a, b) => tiles.all.indexOf(a.tile) - tiles.all.indexOf(b.tile));
  if (playerCell !== OFF_GRID) {
    if (!tiles.player) throw new Error('it gives a player, so tiles needs a tile named player');
    placed.push({ tile: tiles.player, cell: playerCell });
  }
  return {
    rows: size.rows,
    cols: size.cols,
    glyphs: size.glyphs,
    player: playerCell,
    pieces: placed.map(({ tile, cell }) => ({ glyph: tile.glyph, cell })),
    labels: labels === undefined ? undefined : readLabels(labels, size),
  };
}

/** A cell shows the last label that it is given. */
function readLabels(labels: unknown, size: Size): Label[] {
  if (!Array.isArray(labels)) throw new Error(`labels is ${show(labels)}, not a list of { row, col, text }`);
  const byCell = labels.map((label: unknown, index): [number, string] => {
    const given = isPlainObject(label) ? label.text : undefined;
    const text = typeof given === 'number' ? String(given) : given;
    if (typeof text !== 'string' || !/^[^\p{Cc}\p{Cs}\uFFFE\uFFFF]{0,6}$/u.test(text)) {
      throw new Error(
        `labels[${index}] has the text ${show(given)}; it must be up to 6 characters on one line`,
      );
    }
    return [readCell(`labels[${index}]`, label, size), text];
  });
  return [...new Map(byCell)]
    .filter(([, text]) => text !== '')
    .map(([cell, text]) => ({ ...pointOf(cell, size.cols), text }));
}

function readBoard(board: unknown, tiles: TileSet): Size & { glyphs: string } {
  if (!Array.isArray(board) || !board.every((row) => typeof row === 'string')) {
    throw new Error(`board is ${show(board)}, not a list of rows that are each one string`);
  }
  const [rows, cols] = [board.length, board.at(0)?.length ?? 0];
  if (cols === 0 || Math.max(rows, cols) > LIMITS.side) {
    throw new Error(`board is ${rows} × ${cols}; it must have from 1 to ${LIMITS.side} rows and columns`);
  }
  const uneven = board.findIndex((row) => row.length !== cols);
  if (uneven >= 0) {
    throw new Error(`board[${uneven}] has ${board[uneven].length} cells, but board[0] has ${cols}`);
  }
  const glyphs = board.join('');
  for (const glyph of new Set(glyphs)) requireTile(`board holds '${glyph}'`, tiles.byGlyph.get(glyph), tiles);
  return { rows, cols, glyphs };
}

function requireTile(use: string, tile: NamedTile | undefined, tiles: TileSet): NamedTile {
  if (!tile) throw new Error(`${use}, which is not in tiles`);
  if (tile === tiles.player) throw new Error(`${use}; leave the player out, as gridref draws it at player`);
  return tile;
}

function readCell(name: string, cell: unknown, { rows, cols }: Size): number {
  const { row, col } = isPlainObject(cell) ? cell : { row: undefined, col: undefined };
  if (
    typeof row !== 'number' ||
    typeof col !== 'number' ||
    !Number.isInteger(row) ||
    !Number.isInteger(col)
  ) {
    throw new Error(`${name} is ${show(cell)}; it needs a row and a col, as whole numbers`);
  }
  if (row < 0 || row >= rows || col < 0 || col >= cols) {
    throw new Error(`${name} is at row ${row}, col ${col}, which is off the ${rows} × ${cols} board`);
  }
  return row * cols + col;
}
