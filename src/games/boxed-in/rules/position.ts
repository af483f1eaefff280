import { cellsOf, neighbour, OFF_GRID, replaceAt, setCell, splitRows } from '../../../engine/grid';
import { ControlKey, type Direction, DIRECTIONS, type KeyMove } from '../../../engine/keys';
import { Outcome, type Position, Status, type Step } from '../../../engine/position';
import { invalid } from '../../../platform/errors';
import { COURSE_GLYPHS, drawRow, printRoom } from './glyphs';
import { CELL, countUncoveredTargets, PERSONS, type Room } from './room';

export const BOXED_IN = 'boxed-in';

function isFree(cell: string): boolean {
  return cell === CELL.floor || cell === CELL.target;
}

/** A room with exactly one person in it. On its line, pushes are capitals. */
export class BoxedIn implements Position {
  readonly kind = BOXED_IN;
  readonly turnCost = 1;

  private constructor(
    /** Rows of digits without the person. A walk shares them all, and a push copies at most two. */
    private readonly cells: readonly string[],
    readonly player: number,
    readonly pushes: number,
    readonly targetsLeft: number,
    private readonly hasTargets: boolean,
  ) {}

  /** `field` names the input that gave the room, for the error. */
  static fromRoom(room: Room, field = 'layout', pushes = 0): BoxedIn {
    const persons = cellsOf(room.layout, PERSONS);
    if (persons.length !== 1) throw invalid(field, `needs exactly one person, and has ${persons.length}`);
    const [player] = persons;
    const under = room.layout[player] === CELL.person ? CELL.floor : CELL.target;
    const cells = splitRows(replaceAt(room.layout, player, under), room.cols);
    return new BoxedIn(cells, player, pushes, countUncoveredTargets(room), /[246]/.test(room.layout));
  }

  static loadDeal(deal: string): BoxedIn {
    const [cols, layout] = deal.split(' ');
    return BoxedIn.fromRoom({ rows: layout.length / Number(cols), cols: Number(cols), layout });
  }

  get rows(): number {
    return this.cells.length;
  }

  get cols(): number {
    return this.cells[0].length;
  }

  get status(): Status {
    return this.hasTargets && this.targetsLeft === 0 ? Status.Won : Status.Playing;
  }

  step(move: KeyMove): Step<BoxedIn> {
    if (move === ControlKey.Quit || this.isBlocked(move)) {
      return { position: this, outcome: Outcome.Blocked, logged: '' };
    }
    const ahead = neighbour(this, this.player, move);
    if (isFree(this.at(ahead))) {
      const position = new BoxedIn(this.cells, ahead, this.pushes, this.targetsLeft, this.hasTargets);
      return { position, outcome: Outcome.Moved, logged: move };
    }
    const position = this.push(ahead, neighbour(this, ahead, move));
    return { position, outcome: Outcome.Pushed, logged: move.toUpperCase() };
  }

  actions(): Direction[] {
    return DIRECTIONS.filter((direction) => !this.isBlocked(direction));
  }

  isBlocked(direction: Direction): boolean {
    const ahead = neighbour(this, this.player, direction);
    const cell = this.at(ahead);
    if (cell === CELL.wall) return true;
    return !isFree(cell) && !isFree(this.at(neighbour(this, ahead, direction)));
  }

  room(): Room {
    const person = this.at(this.player) === CELL.target ? CELL.personOnTarget : CELL.person;
    return { rows: this.rows, cols: this.cols, layout: replaceAt(this.cells.join(''), this.player, person) };
  }

  board(): string[] {
    const rows = this.cells.map((digits) => drawRow(digits, COURSE_GLYPHS));
    setCell(rows, this.player, drawRow(CELL.person, COURSE_GLYPHS));
    return rows;
  }

  text(pad: boolean): string {
    return printRoom(this.room(), pad);
  }

  saveDeal(): string {
    return `${this.cols} ${this.room().layout}`;
  }

  save(): string {
    return `${this.pushes} ${this.room().layout}`;
  }

  restore(saved: string): BoxedIn {
    const [pushes, layout] = saved.split(' ');
    return BoxedIn.fromRoom({ rows: this.rows, cols: this.cols, layout }, 'layout', Number(pushes));
  }

  /** A cell's digit without the person. Beyond the edge is as good as a wall. */
  at(cell: number): string {
    return cell === OFF_GRID ? CELL.wall : this.cells[Math.floor(cell / this.cols)][cell % this.cols];
  }

  private push(from: number, to: number): BoxedIn {
    const leavesTarget = this.at(from) === CELL.boxOnTarget;
    const reachesTarget = this.at(to) === CELL.target;
    const cells = [...this.cells];
    setCell(cells, from, leavesTarget ? CELL.target : CELL.floor);
    setCell(cells, to, reachesTarget ? CELL.boxOnTarget : CELL.box);
    const targetsLeft = this.targetsLeft + Number(leavesTarget) - Number(reachesTarget);
    return new BoxedIn(cells, from, this.pushes + 1, targetsLeft, this.hasTargets);
  }
}
