import { neighbour, OFF_GRID, type Size } from '../../../../engine/grid';
import { type Direction, DIRECTIONS } from '../../../../engine/keys';
import { openRng, type Rng } from '../../../../engine/random';
import type { Goal, PlannedGame } from '../plan';
import { energiesIn } from '../transcript/energy-line';
import { type Glyphs, withUsualGlyphs } from '../transcript/glyphs';
import { readTranscript } from '../transcript/read';

/** What one reply shows, read by itself. That is good enough to steer by; marks come from the whole transcript. */
export interface Observation {
  readonly size: Size;
  /** False if empty cells cannot be seen, so that the board may reach beyond its pieces. */
  readonly isExact: boolean;
  readonly player: number;
  readonly targets: readonly number[];
  readonly obstacles: readonly number[];
  readonly energy: number | undefined;
}

const MAX_BOARDS = 4;
/** A line such as "P" or "- T -" in a menu is no board. */
const LEAST_ROWS = 3;

/** The last board in some output. Of several numbers that could be the energy, it believes the one `expected`. */
export function observe(
  output: string,
  glyphs: Glyphs | undefined,
  expected?: number,
): Observation | undefined {
  const text = withUsualGlyphs(output, glyphs);
  for (const { extent, screens } of readTranscript(`\n${text}`, MAX_BOARDS)) {
    if (extent.most.rows < LEAST_ROWS) continue;
    const { players, targets, obstacles, energy } = screens[screens.length - 1];
    const isExpected = expected !== undefined && energy !== expected && energiesIn(text).includes(expected);
    return {
      size: extent,
      isExact: extent.isExact,
      player: players[0],
      targets,
      obstacles,
      energy: isExpected ? expected : (energy ?? expected),
    };
  }
  return undefined;
}

/** A steered game that has not reached its goal by then is quit. */
const MAX_KEYS = 320;
/** With this little energy, a game that has more to do goes for a target. */
const LOW_ENERGY = 6;
/** Where the edge cannot be seen, the outermost piece may stand short of it. */
const PUSHES_AT_UNSEEN_EDGE = 4;

/** Chooses each key from the board on show, to bring about a game's goals in turn. A game with none follows its keys. */
export class Bot {
  private readonly goals: Goal[];
  private readonly script: Direction[];
  private readonly rng: Rng;
  private pressed = 0;
  private pushes = 0;

  constructor(
    private readonly game: PlannedGame,
    seed: number,
  ) {
    this.goals = [...game.goals];
    this.script = [...game.keys.split('q')[0]].flatMap((key) =>
      DIRECTIONS.filter((way) => key.includes(way)),
    );
    this.rng = openRng({ seed });
  }

  /** Undefined when it is time to quit. */
  next(seen: Observation): Direction | undefined {
    const turn = this.pressed++;
    if (this.game.goals.length === 0) return this.script.at(turn);
    if (this.goals[0] === 'survey') return turn < this.script.length ? this.survey(seen) : undefined;
    while (this.goals.length > 0 && turn < MAX_KEYS) {
      const key = this.pursue(this.goals[0], seen);
      if (key !== undefined) return key;
      this.goals.shift();
      this.pushes = 0;
    }
    return undefined;
  }

  /** A move that changes the board, if there is one. */
  anyMove(seen: Observation): Direction {
    return this.best((way) => Number(!isBlocked(seen, way)));
  }

  /** Undefined if the goal has been reached, or cannot be. */
  private pursue(goal: Goal, seen: Observation): Direction | undefined {
    const isTooFar = (seen.energy ?? 0) > MAX_KEYS - this.pressed;
    if (isTooFar && (goal === 'loss' || goal === 'blocked loss' || goal === 'last arrest')) return undefined;
    switch (goal) {
      case 'survey':
      case 'quit':
        return undefined;
      case 'arrest':
      case 'win':
        return this.hunt(seen);
      case 'loss':
        return this.wander(seen);
      case 'blocked loss':
        return this.runIntoWall(seen);
      case 'last arrest':
        return this.arrestLast(seen);
      default:
        return this.bump(goal, seen);
    }
  }

  /** Keeps the targets alive and the player often blocked, for the sake of the statistics. */
  private survey(seen: Observation): Direction {
    const isHungry = (seen.energy ?? Infinity) <= LOW_ENERGY && seen.targets.length > 1;
    const wantsBlock = this.rng.below(2) === 0;
    return (
      (isHungry ? this.hunt(seen) : undefined) ?? (wantsBlock ? this.runIntoWall(seen) : this.wander(seen))
    );
  }

  private wander(seen: Observation): Direction {
    return this.best((way) => (isArrest(seen, way) ? 0 : 2 - Number(isBlocked(seen, way))));
  }

  private runIntoWall(seen: Observation): Direction {
    const isAtWall = (cell: number): boolean => DIRECTIONS.some((way) => isBlocked(seen, way, cell));
    return this.towards(seen, isAtWall) ?? this.best((way) => Number(isBlocked(seen, way)));
  }

  private hunt(seen: Observation): Direction | undefined {
    return this.towards(seen, (cell) => seen.targets.includes(cell));
  }

  /** Stays next to targets until one unit of energy is left. That also tempts them to step onto the player. */
  private arrestLast(seen: Observation): Direction | undefined {
    if (this.pushes > 0) return this.pushes++ === 1 ? this.anyMove(seen) : undefined;
    if (seen.energy === undefined) return undefined;
    if (seen.energy === 1) {
      this.pushes++;
      return this.best((way) => Number(isArrest(seen, way)));
    }
    const closer = this.hunt(seen);
    return this.best((way) => {
      if (isArrest(seen, way)) return -1;
      const cell = isBlocked(seen, way) ? seen.player : neighbour(seen.size, seen.player, way);
      return 2 * DIRECTIONS.filter((next) => isArrest(seen, next, cell)).length + Number(way === closer);
    });
  }

  private bump(goal: `${'edge' | 'obstacle'} ${Direction}`, seen: Observation): Direction | undefined {
    const isEdge = goal.startsWith('edge');
    const way = DIRECTIONS.find((direction) => goal.endsWith(direction));
    if (way === undefined || this.pushes >= (isEdge && !seen.isExact ? PUSHES_AT_UNSEEN_EDGE : 1)) {
      return undefined;
    }
    const isThere = (cell: number): boolean =>
      isBlocked(seen, way, cell) && isEdge === (neighbour(seen.size, cell, way) === OFF_GRID);
    if (!isThere(seen.player)) return this.towards(seen, isThere);
    this.pushes++;
    return way;
  }

  /** The first step of a shortest walk to a goal. Undefined if the player is on one, or can reach none. */
  private towards(seen: Observation, isGoal: (cell: number) => boolean): Direction | undefined {
    const firstSteps = new Map<number, Direction | undefined>([[seen.player, undefined]]);
    const turnedBy = this.rng.below(DIRECTIONS.length);
    const ways = [...DIRECTIONS.slice(turnedBy), ...DIRECTIONS.slice(0, turnedBy)];
    for (const [cell, first] of firstSteps) {
      if (isGoal(cell)) return first;
      for (const way of ways) {
        const next = neighbour(seen.size, cell, way);
        if (!isBlocked(seen, way, cell) && !firstSteps.has(next)) firstSteps.set(next, first ?? way);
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

function isBlocked({ size, player, obstacles }: Observation, way: Direction, from = player): boolean {
  const ahead = neighbour(size, from, way);
  return ahead === OFF_GRID || obstacles.includes(ahead);
}

export function isArrest({ size, player, targets }: Observation, way: Direction, from = player): boolean {
  return targets.includes(neighbour(size, from, way));
}
