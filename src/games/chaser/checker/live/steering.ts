import { neighbour, OFF_GRID } from '../../../../engine/grid';
import { type Direction, DIRECTIONS } from '../../../../engine/keys';
import { openRng, type Rng } from '../../../../engine/random';
import type { Aim, PlannedGame } from '../plan';
import type { Sight } from './sight';

/** A steered game that has not reached its aim by then is quit. */
const MAX_KEYS = 320;
/** With this little energy, a game that has more to do goes for a target. */
const LOW_ENERGY = 6;
/** Where the edge cannot be seen, the outermost piece may stand short of it. */
const PUSHES_AT_UNSEEN_EDGE = 4;

/** Chooses each key from the board on show, to bring about a game's aims in turn. A game with none follows its keys. */
export class Steering {
  private readonly aims: Aim[];
  private readonly script: Direction[];
  private readonly rng: Rng;
  private pressed = 0;
  private pushes = 0;

  constructor(
    private readonly game: PlannedGame,
    seed: number,
  ) {
    this.aims = [...game.aims];
    this.script = [...game.keys.split('q')[0]].flatMap((key) =>
      DIRECTIONS.filter((way) => key.includes(way)),
    );
    this.rng = openRng({ seed });
  }

  /** Undefined when it is time to quit. */
  next(sight: Sight): Direction | undefined {
    const turn = this.pressed++;
    if (this.game.aims.length === 0) return this.script.at(turn);
    if (this.aims[0] === 'survey') return turn < this.script.length ? this.survey(sight) : undefined;
    while (this.aims.length > 0 && turn < MAX_KEYS) {
      const key = this.pursue(this.aims[0], sight);
      if (key !== undefined) return key;
      this.aims.shift();
      this.pushes = 0;
    }
    return undefined;
  }

  /** A move that changes the board, if there is one. */
  anyMove(sight: Sight): Direction {
    return this.best((way) => Number(!isBlocked(sight, way)));
  }

  /** Undefined if the aim has been reached, or cannot be. */
  private pursue(aim: Aim, sight: Sight): Direction | undefined {
    const isTooFar = (sight.energy ?? 0) > MAX_KEYS - this.pressed;
    if (isTooFar && (aim === 'loss' || aim === 'blocked loss' || aim === 'last arrest')) return undefined;
    switch (aim) {
      case 'survey':
      case 'quit':
        return undefined;
      case 'arrest':
      case 'win':
        return this.hunt(sight);
      case 'loss':
        return this.wander(sight);
      case 'blocked loss':
        return this.runIntoWall(sight);
      case 'last arrest':
        return this.arrestLast(sight);
      default:
        return this.bump(aim, sight);
    }
  }

  /** Keeps the targets alive and the player often blocked, for the sake of the statistics. */
  private survey(sight: Sight): Direction {
    const isHungry = (sight.energy ?? Infinity) <= LOW_ENERGY && sight.targets.length > 1;
    const wantsBlock = this.rng.below(2) === 0;
    return (
      (isHungry ? this.hunt(sight) : undefined) ?? (wantsBlock ? this.runIntoWall(sight) : this.wander(sight))
    );
  }

  private wander(sight: Sight): Direction {
    return this.best((way) => (isArrest(sight, way) ? 0 : 2 - Number(isBlocked(sight, way))));
  }

  private runIntoWall(sight: Sight): Direction {
    const isAtWall = (cell: number): boolean => DIRECTIONS.some((way) => isBlocked(sight, way, cell));
    return this.towards(sight, isAtWall) ?? this.best((way) => Number(isBlocked(sight, way)));
  }

  private hunt(sight: Sight): Direction | undefined {
    return this.towards(sight, (cell) => sight.targets.includes(cell));
  }

  /** Stays next to targets until one unit of energy is left. That also tempts them to step onto the player. */
  private arrestLast(sight: Sight): Direction | undefined {
    if (this.pushes > 0) return this.pushes++ === 1 ? this.anyMove(sight) : undefined;
    if (sight.energy === undefined) return undefined;
    if (sight.energy === 1) {
      this.pushes++;
      return this.best((way) => Number(isArrest(sight, way)));
    }
    const closer = this.hunt(sight);
    return this.best((way) => {
      if (isArrest(sight, way)) return -1;
      const cell = isBlocked(sight, way) ? sight.player : neighbour(sight.size, sight.player, way);
      return 2 * DIRECTIONS.filter((next) => isArrest(sight, next, cell)).length + Number(way === closer);
    });
  }

  private bump(aim: `${'edge' | 'obstacle'} ${Direction}`, sight: Sight): Direction | undefined {
    const isEdge = aim.startsWith('edge');
    const way = DIRECTIONS.find((direction) => aim.endsWith(direction));
    if (way === undefined || this.pushes >= (isEdge && !sight.isExact ? PUSHES_AT_UNSEEN_EDGE : 1)) {
      return undefined;
    }
    const isThere = (cell: number): boolean =>
      isBlocked(sight, way, cell) && isEdge === (neighbour(sight.size, cell, way) === OFF_GRID);
    if (!isThere(sight.player)) return this.towards(sight, isThere);
    this.pushes++;
    return way;
  }

  /** The first step of a shortest walk to a goal. Undefined if the player is on one, or can reach none. */
  private towards(sight: Sight, isGoal: (cell: number) => boolean): Direction | undefined {
    const firstSteps = new Map<number, Direction | undefined>([[sight.player, undefined]]);
    const turnedBy = this.rng.below(DIRECTIONS.length);
    const ways = [...DIRECTIONS.slice(turnedBy), ...DIRECTIONS.slice(0, turnedBy)];
    for (const [cell, first] of firstSteps) {
      if (isGoal(cell)) return first;
      for (const way of ways) {
        const next = neighbour(sight.size, cell, way);
        if (!isBlocked(sight, way, cell) && !firstSteps.has(next)) firstSteps.set(next, first ?? way);
      }
    }
    return undefined;
  }

  /** Chance decides between equals, so that two games on one board go different ways. */
  private best(scoreOf: (way: Direction) => number): Direction {
    const scores = DIRECTIONS.map(scoreOf);
    const equals = DIRECTIONS.filter((_, index) => scores[index] === Math.max(...scores));
    return equals[this.rng.below(equals.length)];
  }
}

function isBlocked({ size, player, obstacles }: Sight, way: Direction, from = player): boolean {
  const ahead = neighbour(size, from, way);
  return ahead === OFF_GRID || obstacles.includes(ahead);
}

export function isArrest({ size, player, targets }: Sight, way: Direction, from = player): boolean {
  return targets.includes(neighbour(size, from, way));
}
