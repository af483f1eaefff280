import { createHash } from 'node:crypto';
import { cellsOf } from '../../../../src/engine/grid';
import { DIRECTIONS } from '../../../../src/engine/keys';
import { findFairDeal } from '../../../../src/games/chaser/player/fair-deal';
import { hintChaser } from '../../../../src/games/chaser/player/hint';
import { nearestMove } from '../../../../src/games/chaser/player/naive-players';
import { playOut, viewOf } from '../../../../src/games/chaser/player/play-out';
import { referenceMove } from '../../../../src/games/chaser/player/player';
import { dealChaser } from '../../../../src/games/chaser/rules/deal';
import { TargetMovement } from '../../../../src/games/chaser/rules/turn';

const view = (board: string[], energy = 20) => ({
  rows: board.length,
  cols: board[0].length,
  ground: board.join('').replace(/[PT]/g, '.'),
  player: board.join('').indexOf('P'),
  targets: cellsOf(board.join(''), 'T'),
  energy,
  targetMovement: TargetMovement.Neighbours,
});

function wins(strategy, settings, seeds: number) {
  const ends = Array.from({ length: seeds }, (_, seed) => playOut(dealChaser(settings, { seed }), strategy));
  return ends.filter(({ status }) => status === 'won').length;
}

function seedsFrom(first: number) {
  let seed = first;
  return () => ({ seed: seed++ });
}

describe.each([nearestMove, referenceMove])('%p', (strategy) => {
  test.each([
    ['arrests a target beside it', ['T..', '.PT', '...'], 'd'],
    ['walks round an obstacle', ['P#T', '.#.', '...'], 's'],
    ['passes over a target that is walled in', ['T#P....T', '##......'], 'd'],
    ['does not step off one edge onto another', ['..P', 'T##'], 'a'],
    ['keeps moving when nothing can be reached', ['.P#T'], 'a'],
  ])('%s', (_, board, key) => {
    expect(strategy(view(board))).toBe(key);
  });

  test('clears a large board', () => {
    expect(wins(strategy, { rows: 256, cols: 256, obstacles: 500, targets: 3, energy: 5000 }, 1)).toBe(1);
  });
});

describe('the reference player', () => {
  test('sees the board, the energy and the rule of movement, and no more', () => {
    expect(viewOf(dealChaser({ board: ['P.T'], energy: 7 }, { seed: 1 }))).toEqual(view(['P.T'], 7));
  });

  test('steps so as to keep two targets in reach', () => {
    expect(referenceMove(view(['T....', '.....', '.....', '.P...', '.....', '...T.', 'T....'], 4))).toBe('s');
  });

  test.each([
    [{ energy: 5 }, 3000],
    [
      { rows: 16, cols: 16, obstacles: 30, targets: 4, energy: 12, targetMovement: TargetMovement.Offsets },
      400,
    ],
  ])('beats chase-the-nearest on %j', (settings, seeds) => {
    expect(wins(referenceMove, settings, seeds)).toBeGreaterThan(wins(nearestMove, settings, seeds));
  });
});

test('playOut stops a game that goes nowhere', () => {
  const end = playOut(dealChaser({ board: ['P.#T'], energy: 1_000_000 }, { seed: 1 }), nearestMove);
  expect(end.status).toBe('playing');
  expect(end.state.energy).toBeGreaterThan(990_000);
});

describe('hintChaser', () => {
  test.each([
    ['a target in reach', ['P..T'], 5, 'solved', 'd'],
    ['a target that might come just near enough', ['P....T'], 3, 'solved', 'd'],
    ['a won game', ['P.'], 5, 'solved', null],
    ['a lost game', ['PT'], 0, 'unsolvable', null],
    ['a target too far for any luck', ['P.....T'], 3, 'unsolvable', null],
    ['a target that is walled in', ['PT#T'], 50, 'unsolvable', null],
    ['a player who is walled in', ['P#', '#T'], 50, 'unsolvable', null],
    ['a target that may slip out', ['P.#', '.#T'], 50, 'gave-up', null],
  ])('%s', (_, board, energy, status, key) => {
    expect(hintChaser(view(board, energy))).toEqual({ status, key });
  });

  test('never calls a game unsolvable that some moves win', () => {
    const canWin = (position, turns: number) =>
      position.status === 'won' ||
      (position.status === 'playing' &&
        turns > 0 &&
        DIRECTIONS.some((key) => canWin(position.step(key).position, turns - 1)));
    const settings = { rows: 5, cols: 6, obstacles: 9, targets: 1, energy: 3 };
    const deals = Array.from({ length: 500 }, (_, seed) => dealChaser(settings, { seed }));
    const hopeless = deals.filter((deal) => hintChaser(viewOf(deal)).status === 'unsolvable');
    expect(hopeless.length).toBeGreaterThan(20);
    expect(hopeless.filter((deal) => canWin(deal, settings.energy))).toEqual([]);
  });
});

describe('findFairDeal', () => {
  test('deals fresh games that the reference player wins', () => {
    const newChance = seedsFrom(0);
    for (let game = 0; game < 100; game++) {
      const deal = findFairDeal({ energy: 5, obstacles: 25 }, newChance);
      expect(deal.save()).toBe(dealChaser({ energy: 5, obstacles: 25 }, deal.field.randomSeed).save());
      expect(playOut(deal, referenceMove).status).toBe('won');
    }
  });

  // One different move by the reference player would sooner or later accept another deal.
  test.each([
    [{ rows: 14, cols: 14, obstacles: 70, targets: 8, energy: 12 }, '9136e19ac055639652b6baaf959c8aef'],
    [{ energy: 5 }, '12d147756ea7053935f9bc69fcc8951f'],
    [
      { rows: 3, cols: 30, obstacles: 9, targets: 2, energy: 14, targetMovement: TargetMovement.Offsets },
      'f41ee38ed24b18f8c6045a7d241244b8',
    ],
  ])('deals what the same secrets have always dealt, with %j', (settings, hash) => {
    let drawn = 0;
    const newSecret = () => ({ secret: String(drawn++).padStart(64, '0') });
    const deals = Array.from({ length: 60 }, () => findFairDeal(settings, newSecret).saveDeal());
    expect(createHash('md5').update(deals.join()).digest('hex')).toBe(hash);
  });

  test('never deals a target that cannot be walked to, even if it might slip out', () => {
    const settings = { board: ['P.#', '.#T'], energy: 500 };
    expect(wins(referenceMove, settings, 1)).toBe(1);
    expect(findFairDeal(settings, seedsFrom(0))).toBeNull();
  });

  test('passes on a fault in the settings', () => {
    expect(() => findFairDeal({ targets: 0 }, seedsFrom(0))).toThrow(/^targets:/);
  });
});
