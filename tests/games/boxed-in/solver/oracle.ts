import { DIRECTIONS } from '../../../../src/engine/keys';
import { Outcome, Status } from '../../../../src/engine/position';
import { openRng } from '../../../../src/engine/random';
import { BoxedIn } from '../../../../src/games/boxed-in/rules/position';
import type { Room } from '../../../../src/games/boxed-in/rules/room';

/** The fewest moves or pushes by plain breadth-first search over the game's own rules; null if there is no win. */
export function fewest(room: Room, counted: 'moves' | 'pushes') {
  const seen = new Set<string>();
  let layer = [BoxedIn.fromRoom(room)];
  for (let cost = 0; layer.length > 0; cost++) {
    const next: BoxedIn[] = [];
    for (const position of layer) {
      if (position.status === Status.Won) return cost;
      const { layout } = position.room();
      if (seen.has(layout)) continue;
      seen.add(layout);
      for (const key of DIRECTIONS) {
        const step = position.step(key);
        if (step.outcome === Outcome.Blocked) continue;
        (counted === 'pushes' && step.outcome === Outcome.Moved ? layer : next).push(step.position);
      }
    }
    layer = next;
  }
  return null;
}

/** A small room with open edges. Some have spare boxes, too few boxes, no targets or walled-off parts. */
export function randomRoom(seed: number): Room {
  const rng = openRng({ seed });
  const [rows, cols] = [3 + rng.below(3), 4 + rng.below(2)];
  const cells: number[] = Array.from({ length: rows * cols }, () => (rng.below(7) === 0 ? 1 : 0));
  const anywhere = () => rng.below(rows * cols);
  // Boxes on the edge are mostly stuck, and would leave too few rooms that can be won.
  const inland = () =>
    rng.below(6) === 0 ? anywhere() : (1 + rng.below(rows - 2)) * cols + 1 + rng.below(cols - 2);
  const place = (choose: () => number, allowed: number[], change: (digit: number) => number) => {
    let cell = choose();
    while (!allowed.includes(cells[cell])) cell = choose();
    cells[cell] = change(cells[cell]);
  };
  const targets = seed % 50 === 0 ? 0 : 1 + rng.below(3);
  const boxes = Math.min(3, targets + [0, 0, 0, 0, 0, 0, 1, 1, 2, -1][rng.below(10)]);
  for (let count = 0; count < boxes; count++) place(inland, [0, 1], () => 3);
  for (let count = 0; count < targets; count++) place(anywhere, [0, 1, 3], (digit) => (digit === 3 ? 4 : 2));
  place(anywhere, [0, 1, 2], (digit) => (digit === 2 ? 6 : 5));
  return { rows, cols, layout: cells.join('') };
}

/** Plays keys, up to a win. `rooms` has the room after each turn of the logged `line`, and before the first. */
export function play(start: Room, keys: string) {
  let position = BoxedIn.fromRoom(start);
  let line = '';
  const rooms = [start];
  for (const letter of keys) {
    if (position.status === Status.Won) break;
    const step = position.step(DIRECTIONS['wasd'.indexOf(letter.toLowerCase())]);
    position = step.position;
    line += step.logged;
    if (step.logged) rooms.push(position.room());
  }
  return { line, rooms, pushes: position.pushes, isWon: position.status === Status.Won };
}

export function randomKeys(seed: number, length: number) {
  const rng = openRng({ seed });
  return Array.from({ length }, () => DIRECTIONS[rng.below(4)]).join('');
}

export function seeds(count: number) {
  return Array.from({ length: count }, (_, seed) => seed);
}

/** A square of open floor with a box in each three by three cells, one push from its target. */
export function warehouse(side: number): Room {
  const tile = ['000', '032', '000'];
  const whole = side - (side % 3);
  const rows = seeds(side).map((row) =>
    (row < whole ? tile[row % 3].repeat(whole / 3) : '').padEnd(side, '0'),
  );
  return { rows: side, cols: side, layout: `5${rows.join('').slice(1)}` };
}
