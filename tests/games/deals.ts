import fc from 'fast-check';
import { DIRECTIONS, type Move } from '../../src/engine/keys';
import { actionMove } from '../../src/engine/line';
import { Notation } from '../../src/engine/notation';
import type { GameKind, Position } from '../../src/engine/position';
import { addedGame } from '../../src/games';
import { readMembers } from '../../src/games/added/members';
import { AddedPosition } from '../../src/games/added/position';
import { Rules } from '../../src/games/added/rules';
import { BoxedIn } from '../../src/games/boxed-in/rules/position';
import { dealChaser } from '../../src/games/chaser/rules/deal';
import { TargetMovement } from '../../src/games/chaser/rules/turn';
import { exampleGameFiles } from '../../src/play/commands/game-option';
import { COINS } from '../support/added-games';

const between = (min: number, max: number) => fc.integer({ min, max });
const side = between(2, 7);

/** Mostly floor, and open at the edges. */
const rooms = fc.tuple(side, side).chain(([rows, cols]) => {
  const length = rows * cols;
  const cells = fc.array(fc.constantFrom(...'000000122334'), { minLength: length, maxLength: length });
  return fc.tuple(cells, fc.nat(length - 1), fc.constantFrom('5', '6')).map(([digits, cell, person]) => {
    return BoxedIn.fromRoom({ rows, cols, layout: digits.with(cell, person).join('') });
  });
});

const chances = fc.oneof(
  fc.record({ seed: fc.maxSafeNat() }),
  fc.record({ secret: fc.stringMatching(/^[0-9a-f]{64}$/) }),
);

const chases = fc
  .record({
    rows: between(4, 9),
    cols: between(4, 9),
    obstacles: fc.nat(7),
    targets: between(1, 8),
    energy: between(2, 200),
    targetMovement: fc.constantFrom(...Object.values(TargetMovement)),
  })
  .chain((settings) => chances.map((chance) => dealChaser(settings, chance)));

interface Subject {
  kind: GameKind;
  deals: fc.Arbitrary<Position>;
  /** The moves to try, legal or not, each as often as it should be tried. */
  moves(position: Position): ArrayLike<Move>;
  notations: Notation[];
  /** What `POST /v1/{kind}/games` takes. Where the game has hints, they can win this deal. */
  settings: object;
  /** A task of one game, or of two if it takes that many to reach the subject's seat. */
  task: object;
  isSearched: boolean;
}

/** Every example, and a game that changes its ground. */
export const MODULES = [...exampleGameFiles(), COINS];

/** Small boards, on which a few random moves reach every ending. Any other game is dealt with its defaults. */
const SETTINGS: Record<GameKind, fc.Arbitrary<object>> = {
  '2048': fc.record({ size: between(2, 3), goal: fc.constantFrom(16, 2048) }),
  coins: fc.record({ fuel: between(1, 60), noTracks: fc.boolean() }),
  'connect-four': fc.record({ rows: between(4, 5), cols: fc.constant(4) }),
  ice: fc.record({ rows: between(3, 9), rocks: fc.nat(15) }),
  minesweeper: fc.record({ rows: between(2, 5), cols: between(2, 5), mines: between(1, 3) }),
};

/** One subject for a game for one. A game for two has one for each seat against each opponent. */
function subjectsOf(file: string): [string, Subject][] {
  const rules = new Rules(readMembers(jest.requireActual(file)), file);
  const { kind, hasChance } = rules.module;
  const seatings = rules.opponents?.flatMap((opponent) => [1, 2].map((seat) => ({ seat, opponent })));
  const settings = SETTINGS[kind] ?? fc.constant({});
  const isSearched = rules.whyNoSearch === undefined;
  const illegal = rules.hasOwnActions ? [actionMove('no such action')] : [];
  return (seatings ?? [undefined]).map((seating) => [
    seating ? `${kind} in seat ${seating.seat} against ${seating.opponent}` : kind,
    {
      kind,
      deals: fc.tuple(settings, chances).map(([given, chance]) => {
        const loaded = addedGame(kind).rules;
        return AddedPosition.deal(loaded, loaded.readSettings(given), chance, seating);
      }),
      moves: (position: AddedPosition) => [...position.movesToTry(), ...illegal],
      notations: [Notation.Keys],
      settings: { seed: 1, ...seating },
      task: {
        type: 'play',
        game: kind,
        ...(isSearched ? { efficiency: hasChance ? 0 : 0.5 } : { settings: fc.sample(settings, 1)[0] }),
        ...(seating && { games: seating.seat, opponent: seating.opponent }),
      },
      isSearched,
    },
  ]);
}

/** What the shared tests are run on, by name. A built-in game needs an entry here. `MODULES` must be loaded first. */
export const SUBJECTS: Record<string, Subject> = {
  'boxed-in': {
    kind: 'boxed-in',
    deals: rooms,
    moves: () => DIRECTIONS,
    notations: Object.values(Notation),
    settings: { level: 'starter/3' },
    task: { type: 'solve', level: 'starter/3', efficiency: 0.5 },
    isSearched: true,
  },
  chaser: {
    kind: 'chaser',
    deals: chases,
    moves: () => `${'wasd'.repeat(40)}q`,
    notations: [Notation.Keys],
    settings: { seed: 1, energy: 200 },
    task: { type: 'chase', games: 1, energy: 200 },
    isSearched: true,
  },
  ...Object.fromEntries(MODULES.flatMap(subjectsOf)),
};
