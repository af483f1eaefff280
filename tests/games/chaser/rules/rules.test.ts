import { pointOf } from '../../../../src/engine/grid';
import { Direction } from '../../../../src/engine/keys';
import { dealChaser } from '../../../../src/games/chaser/rules/deal';
import { Chaser } from '../../../../src/games/chaser/rules/position';
import { TargetMovement } from '../../../../src/games/chaser/rules/turn';

const OPEN_GROUND = ['P....', '.....', '.....', '...T.', '.....'];
const TURNS = 18_000;

/** How often each offset is seen, along one stream, with the target put back after every turn. */
function tallyOffsets(targetMovement: TargetMovement, chance) {
  let position = dealChaser({ board: OPEN_GROUND, targetMovement }, chance);
  const { state } = position;
  const tally = new Map<string, number>();
  for (let turn = 0; turn < TURNS; turn++) {
    const { targets, draws } = position.step(Direction.Up).position.state;
    const { row, col } = pointOf(targets[0], 5);
    const offset = `${row - 3},${col - 3}`;
    tally.set(offset, (tally.get(offset) ?? 0) + 1);
    position = new Chaser(position.field, { ...state, draws });
  }
  return tally;
}

function deviations(count: number, share: number) {
  return Math.abs(count - TURNS * share) / Math.sqrt(TURNS * share * (1 - share));
}

describe.each([
  ['a seed', { seed: 7 }],
  ['a secret', { secret: '5a'.repeat(32) }],
])('with %s, a target on open ground', (_source, chance) => {
  test.each([
    ['1/2', TargetMovement.Neighbours, 1 / 2],
    ['4/9', TargetMovement.Offsets, 4 / 9],
  ])('moves on %s of turns by %s, evenly in eight directions', (_rate, movement, share) => {
    const tally = tallyOffsets(movement, chance);
    expect(deviations(TURNS - tally.get('0,0'), share)).toBeLessThan(4);
    tally.delete('0,0');
    expect([...tally.keys()].sort().join(' ')).toBe('-1,-1 -1,0 -1,1 0,-1 0,1 1,-1 1,0 1,1');
    for (const count of tally.values()) expect(deviations(count, share / 8)).toBeLessThan(4);
  });
});

test.each([
  [1, 2],
  [2, 1],
  [5, 5],
])('a full %d × %d board keeps a cell of column 0 for the player', (rows, cols) => {
  for (let seed = 0; seed < 20; seed++) {
    const position = dealChaser({ rows, cols, obstacles: rows * cols - 2, targets: 1 }, { seed });
    expect(position.board().join('')).not.toContain('.');
    expect(position.player % cols).toBe(0);
  }
});

test('a given board orders its targets as read, and draws nothing', () => {
  const { state } = dealChaser({ board: ['.T#', 'TPT'] }, { seed: 0 });
  expect(state).toMatchObject({ targets: [1, 3, 5], player: 4, draws: 0, energy: 20 });
});

test('an arrest on the last unit of energy leaves 10', () => {
  const start = dealChaser({ board: ['PT#T', '####'], energy: 2 }, { seed: 0 });
  const { position } = start.step(Direction.Up).position.step(Direction.Right);
  expect(position.text()).toBe('.P#T\n####\nEnergy: 10\n');
});
