import fc from 'fast-check';
import { Notation } from '../../src/engine/notation';
import { GameKind, type Position } from '../../src/engine/position';
import { addedGame } from '../../src/games';
import { AddedPosition } from '../../src/games/added/position';
import { BoxedIn } from '../../src/games/boxed-in/rules/position';
import { dealChaser } from '../../src/games/chaser/rules/deal';
import { TargetMovement } from '../../src/games/chaser/rules/turn';

const side = fc.integer({ min: 2, max: 7 });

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
    rows: fc.integer({ min: 4, max: 9 }),
    cols: fc.integer({ min: 4, max: 9 }),
    obstacles: fc.nat(7),
    targets: fc.integer({ min: 1, max: 8 }),
    energy: fc.integer({ min: 2, max: 200 }),
    targetMovement: fc.constantFrom(...Object.values(TargetMovement)),
  })
  .chain((settings) => chances.map((chance) => dealChaser(settings, chance)));

interface Subject {
  deals: fc.Arbitrary<Position>;
  /** The keys that the rules act on, each as often as it should be tried. */
  moves: string;
  notations: Notation[];
  /** What `POST /v1/{kind}/games` takes to deal a game that hints can win. */
  settings: object;
  /** A task of one game. */
  task: object;
}

function added(kind: string, settings: fc.Arbitrary<object>, efficiency: number): Subject {
  const deals = fc.tuple(settings, chances).map(([given, chance]) => {
    const { rules } = addedGame(kind);
    return AddedPosition.deal(rules, rules.readSettings(given), chance);
  });
  const task = { type: 'play', game: kind, efficiency };
  return { deals, moves: 'wasd', notations: [Notation.Keys], settings: { seed: 1 }, task };
}

/** A game needs only an entry here to be put through the shared tests. Added games must be loaded first. */
export const SUBJECTS: Record<GameKind, Subject> = {
  'boxed-in': {
    deals: rooms,
    moves: 'wasd',
    notations: Object.values(Notation),
    settings: { level: 'starter/3' },
    task: { type: 'solve', level: 'starter/3', efficiency: 0.5 },
  },
  chaser: {
    deals: chases,
    moves: `${'wasd'.repeat(40)}q`,
    notations: [Notation.Keys],
    settings: { seed: 1, energy: 200 },
    task: { type: 'chase', games: 1, energy: 200 },
  },
  ice: added('ice', fc.record({ rows: fc.integer({ min: 3, max: 9 }), rocks: fc.nat(15) }), 0.5),
  coins: added('coins', fc.record({ fuel: fc.integer({ min: 1, max: 60 }), noTracks: fc.boolean() }), 0),
};
