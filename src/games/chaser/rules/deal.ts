import type { GameSettings } from '../../../engine/game-definition';
import { cellsOf } from '../../../engine/grid';
import { LIMITS, requireBoardSize } from '../../../engine/limits';
import { openRng, type RandomSeed, type Rng } from '../../../engine/random';
import { invalid, invalidFields, quoteCharacter } from '../../../platform/errors';
import { formatCount, requireInteger } from '../../../platform/limits';
import { Chaser, type ChaserState } from './position';
import { type Field, GLYPH, TargetMovement } from './turn';

export interface ChaserSettings {
  readonly rows?: number;
  readonly cols?: number;
  readonly obstacles?: number;
  readonly targets?: number;
  /** A board to start from, in place of the four settings above. */
  readonly board?: readonly string[];
  readonly energy?: number;
  readonly targetMovement?: TargetMovement;
}

export const MAX_TARGETS = 1_000;
export const MAX_ENERGY = 1_000_000;

export const CHASER_DEFAULTS = {
  rows: 10,
  cols: 10,
  obstacles: 15,
  targets: 5,
  energy: 20,
  targetMovement: TargetMovement.Neighbours,
} as const;

const NUMBERS = {
  rows: { default: CHASER_DEFAULTS.rows, min: 1, max: LIMITS.side, description: "The board's height." },
  cols: { default: CHASER_DEFAULTS.cols, min: 1, max: LIMITS.side, description: "The board's width." },
  obstacles: {
    default: CHASER_DEFAULTS.obstacles,
    min: 0,
    max: LIMITS.side * LIMITS.side,
    description: 'How many cells are blocked.',
  },
  targets: {
    default: CHASER_DEFAULTS.targets,
    min: 1,
    max: MAX_TARGETS,
    description: 'How many there are to arrest.',
  },
  energy: {
    default: CHASER_DEFAULTS.energy,
    min: 2,
    max: MAX_ENERGY,
    description: 'The energy to start with.',
  },
};

/** All but `board`, which has no default. */
export const CHASER_SETTINGS: GameSettings = {
  ...NUMBERS,
  targetMovement: {
    default: CHASER_DEFAULTS.targetMovement,
    choices: Object.values(TargetMovement),
    description: 'A target picks one of its eight neighbours, or a row and a column offset.',
  },
};

function requireInRange(name: keyof typeof NUMBERS, value: number): void {
  requireInteger(name, value, NUMBERS[name].min, NUMBERS[name].max);
}

const EMPTY = GLYPH.empty.charCodeAt(0);

type Placement = Pick<Field, 'rows' | 'cols' | 'ground'> & Pick<ChaserState, 'player' | 'targets'>;

export function dealChaser(settings: ChaserSettings, randomSeed: RandomSeed): Chaser {
  const { energy = CHASER_DEFAULTS.energy, targetMovement = CHASER_DEFAULTS.targetMovement } = settings;
  requireInRange('energy', energy);
  if ('seed' in randomSeed) requireInteger('seed', randomSeed.seed, 0, Number.MAX_SAFE_INTEGER);
  const rng = openRng(randomSeed);
  const { rows, cols, ground, player, targets } = settings.board
    ? readBoard(settings.board, settings)
    : scatter(settings, rng);
  const state = { player, targets, energy, draws: rng.draws, hasQuit: false };
  return new Chaser({ rows, cols, ground, targetMovement, randomSeed }, state);
}

/** The order of these draws is public: a seed must deal the same game in every release. */
function scatter(settings: ChaserSettings, rng: Rng): Placement {
  const {
    rows = CHASER_DEFAULTS.rows,
    cols = CHASER_DEFAULTS.cols,
    obstacles = CHASER_DEFAULTS.obstacles,
    targets = CHASER_DEFAULTS.targets,
  } = settings;
  requireInRange('rows', rows);
  requireInRange('cols', cols);
  requireInRange('obstacles', obstacles);
  requireInRange('targets', targets);
  if (obstacles + targets >= rows * cols) {
    const crowd = `${obstacles} obstacles and ${targets} targets`;
    throw invalid('obstacles', `${crowd} leave no cell for the player on a ${rows} × ${cols} board`);
  }

  const cells = new Array<number>(rows * cols).fill(EMPTY);
  let freeStarts = rows;
  const place = (glyph: string): number => {
    for (;;) {
      const row = rng.below(rows);
      const col = rng.below(cols);
      const cell = row * cols + col;
      if (cells[cell] !== EMPTY || (col === 0 && freeStarts === 1)) continue;
      if (col === 0) freeStarts--;
      cells[cell] = glyph.charCodeAt(0);
      return cell;
    }
  };
  for (let placed = 0; placed < obstacles; placed++) place(GLYPH.obstacle);
  const ground = textOf(cells);
  const placedTargets = Array.from({ length: targets }, () => place(GLYPH.target));

  let player: number;
  do player = rng.below(rows) * cols;
  while (cells[player] !== EMPTY);
  return { rows, cols, ground, player, targets: placedTargets };
}

/** Several times as fast as joining characters. It goes in pieces, because a call takes only so many arguments. */
function textOf(codes: readonly number[]): string {
  let text = '';
  for (let start = 0; start < codes.length; start += 4_096) {
    text += String.fromCharCode(...codes.slice(start, start + 4_096));
  }
  return text;
}

function readBoard(board: readonly string[], settings: ChaserSettings): Placement {
  const clashes = (['rows', 'cols', 'obstacles', 'targets'] as const).filter(
    (key) => settings[key] !== undefined,
  );
  if (clashes.length > 0) {
    throw invalidFields(clashes.map((field) => ({ field, message: 'does not go with board' })));
  }

  const cols = board.at(0)?.length ?? 0;
  requireBoardSize('board', board.length, cols);
  board.forEach((line, row) => {
    if (line.length !== cols) {
      throw invalid('board', `row ${row} has ${line.length} cells, but row 0 has ${cols}`);
    }
    const col = line.search(/[^.#TP]/);
    if (col >= 0) {
      throw invalid(
        'board',
        `unknown glyph ${quoteCharacter(line, col)} at row ${row}, column ${col}; use . # T P`,
      );
    }
  });

  const cells = board.join('');
  const players = cellsOf(cells, GLYPH.player);
  const targets = cellsOf(cells, GLYPH.target);
  if (players.length !== 1) throw invalid('board', `needs exactly one P, and has ${players.length}`);
  if (targets.length === 0 || targets.length > MAX_TARGETS) {
    throw invalid('board', `needs from 1 to ${formatCount(MAX_TARGETS)} T, and has ${targets.length}`);
  }
  return {
    rows: board.length,
    cols,
    ground: cells.replace(/[TP]/g, GLYPH.empty),
    player: players[0],
    targets,
  };
}
