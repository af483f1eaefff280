import { z } from 'zod';
import { LIMITS } from '../../engine/limits';
import { TargetMovement } from '../../games/chaser/rules/turn';
import { fields, integerFrom, mustBe, numberFrom, oneOf } from '../../platform/schema';
import { ASSIGNMENT_LIMITS } from './assignment';
import { Keep, TaskType } from './document';

const ID_RULE = mustBe(
  `up to ${ASSIGNMENT_LIMITS.idLength} letters, digits, ".", "_" or "-" (and not only dots)`,
);
export const ID = z
  .string(ID_RULE)
  .refine(
    (id) => id.length <= ASSIGNMENT_LIMITS.idLength && /^[\w.-]+$/.test(id) && /[^.]/.test(id),
    ID_RULE,
  );

const TITLE_RULE = mustBe(
  `one line of up to ${ASSIGNMENT_LIMITS.titleLength} characters, with no control characters`,
);
const TITLE = z
  .string(TITLE_RULE)
  .trim()
  .refine(
    (title) => title.length <= ASSIGNMENT_LIMITS.titleLength && !/[\p{Cc}\p{Cs}\p{Zl}\p{Zp}]/u.test(title),
    TITLE_RULE,
  );

const SWITCH = z.boolean(mustBe('true or false'));
const TIME = z.string(mustBe('a time with its zone, like 2027-03-01T09:00:00+13:00')).nullish();
const SHARE = numberFrom(0, 1);
const SIDE = integerFrom(1, LIMITS.side);
const MOVES = integerFrom(1, LIMITS.keysPerGame);
/** The game itself knows the range. */
const COUNT = z.number(mustBe('a whole number'));
const BOARD = z.array(
  z.string(mustBe('a row in quotes (outside quotes, # starts a comment)')),
  mustBe('a list of rows'),
);

const TASKS_RULE = mustBe(`a list of 1 to ${ASSIGNMENT_LIMITS.tasks} tasks`);

export const ASSIGNMENT = fields({
  id: ID,
  title: TITLE.nullish(),
  opensAt: TIME,
  closesAt: TIME,
  attempts: integerFrom(1, ASSIGNMENT_LIMITS.attempts).default(3),
  practice: SWITCH.default(true),
  keep: oneOf(Keep).default(Keep.Best),
  timeLimitSeconds: integerFrom(1, ASSIGNMENT_LIMITS.timeLimitSeconds).default(600),
  leaderboard: SWITCH.default(false),
  tasks: z.array(z.unknown(), TASKS_RULE).min(1, TASKS_RULE).max(ASSIGNMENT_LIMITS.tasks, TASKS_RULE),
});

const NO_SEED = ['seed', 'cannot be set: graded games are dealt in secret, afresh for each attempt'] as const;

const ANY_TASK = { id: ID, points: numberFrom(0, ASSIGNMENT_LIMITS.points), void: SWITCH.default(false) };

const SOLVE = {
  ...ANY_TASK,
  type: z.literal(TaskType.Solve),
  efficiency: SHARE.default(0),
  par: MOVES.optional(),
  level: z.string(mustBe('a stored level, like starter/1')).optional(),
  xsb: z.string(mustBe('a board: write "xsb: |" and indent its rows below')).optional(),
  layout: z.string(mustBe('digits from 0 to 6')).optional(),
  rows: SIDE.optional(),
  cols: SIDE.optional(),
  board: BOARD.optional(),
  generate: fields(
    { rows: SIDE, cols: SIDE, boxes: integerFrom(1, LIMITS.side ** 2), minMoves: MOVES, maxMoves: MOVES },
    new Map([NO_SEED]),
  ).optional(),
};

const CHASE = {
  ...ANY_TASK,
  type: z.literal(TaskType.Chase),
  games: integerFrom(1, ASSIGNMENT_LIMITS.gamesPerTask).default(10),
  partial: SHARE.default(0.5),
  rows: SIDE.optional(),
  cols: SIDE.optional(),
  obstacles: COUNT.optional(),
  targets: COUNT.optional(),
  board: BOARD.optional(),
  energy: COUNT.optional(),
  targetMovement: oneOf(TargetMovement).optional(),
};

function onlyFor(type: TaskType, shape: z.ZodRawShape): Map<string, string> {
  const misplaced = Object.keys(shape).map((name) => [name, `goes only with type: ${type}`] as const);
  return new Map([...misplaced, NO_SEED]);
}

export const TASK_TYPE = z.object(
  { type: oneOf(TaskType) },
  mustBe('a set of fields with id, type and points'),
);
export const SOLVE_TASK = fields(SOLVE, onlyFor(TaskType.Chase, CHASE));
export const CHASE_TASK = fields(CHASE, onlyFor(TaskType.Solve, SOLVE));
