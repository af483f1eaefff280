import { neighbour, OFF_GRID } from '../../../../engine/grid';
import type { Direction } from '../../../../engine/keys';
import type { Screen } from '../transcript/read';
import { drawScreens, turnTitle } from './evidence';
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
