import type { Size } from './grid';

export enum PieceKind {
  Person = 'person',
  Box = 'box',
  Chaser = 'chaser',
  Quarry = 'quarry',
}

export interface Piece {
  readonly kind: PieceKind;
  readonly cell: number;
}

/** What a picture needs to know of a position, whatever the game. Cells are numbered in reading order. */
export interface Scene extends Size {
  readonly walls: readonly number[];
  /** The cells that boxes belong on. */
  readonly goals: readonly number[];
  readonly pieces: readonly Piece[];
}

/** The piece on `from` goes to `to`, or leaves the board if that is OFF_GRID. */
export interface Motion {
  readonly from: number;
  readonly to: number;
}
