import { DIRECTIONS } from '../../../engine/keys';
import { CELL, type Room } from '../rules/room';
import { Board } from './board';
import { Maze, opposite } from './maze';

const LOGGED = DIRECTIONS.join('') + DIRECTIONS.join('').toUpperCase();

/** Winds a logged line back and forth on one board, at a few steps a key whatever the room's size. */
export class Playback {
  readonly maze: Maze;
  readonly board: Board;
  /** For each cell that holds a box, the box's number. */
  private readonly boxAt: Int32Array;
  private turn = 0;

  constructor(
    private readonly start: Room,
    private readonly line: string,
  ) {
    this.maze = new Maze(start);
    this.board = new Board(this.maze);
    this.boxAt = new Int32Array(this.maze.size);
    this.maze.boxes.forEach((cell, index) => (this.boxAt[cell] = index));
  }

  /** Sets the board to how it stood after `turn` keys. */
  seek(turn: number): Board {
    const { board, line } = this;
    const { next } = this.maze;
    for (; this.turn < turn; this.turn++) {
      const logged = LOGGED.indexOf(line[this.turn]);
      board.person = next[4 * board.person + (logged & 3)];
      if (logged >= 4) this.moveBox(board.person, next[4 * board.person + (logged & 3)]);
    }
    for (; this.turn > turn; this.turn--) {
      const logged = LOGGED.indexOf(line[this.turn - 1]);
      if (logged >= 4) this.moveBox(next[4 * board.person + (logged & 3)], board.person);
      board.person = next[4 * board.person + opposite(logged & 3)];
    }
    return board;
  }

  roomAt(turn: number): Room {
    const { boxes, person } = this.seek(turn);
    const { places, isTarget } = this.maze;
    const digits = [...this.start.layout];
    places.forEach((place, cell) => (digits[place] = isTarget[cell] ? CELL.target : CELL.floor));
    for (const box of boxes) digits[places[box]] = isTarget[box] ? CELL.boxOnTarget : CELL.box;
    digits[places[person]] = isTarget[person] ? CELL.personOnTarget : CELL.person;
    return { rows: this.start.rows, cols: this.start.cols, layout: digits.join('') };
  }

  /** Whether the line's last position had come up before. */
  endsInRepeat(): boolean {
    const { board, line } = this;
    const { next } = this.maze;
    const { person, boxes } = this.seek(line.length);
    const endsWithBox = this.maze.flag(boxes);
    let misplaced = 0;
    for (let turn = line.length - 1; turn >= 0; turn--) {
      const logged = LOGGED.indexOf(line[turn]);
      if (logged >= 4) {
        misplaced += endsWithBox[next[4 * board.person + (logged & 3)]] - endsWithBox[board.person];
      }
      if (this.seek(turn).person === person && misplaced === 0) return true;
    }
    return false;
  }

  private moveBox(from: number, to: number): void {
    this.boxAt[to] = this.boxAt[from];
    this.board.moveBox(this.boxAt[to], to);
  }
}
