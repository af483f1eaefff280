// Right. It waits in an event loop, and with "all-at-once" it reads all of its keys before it prints.
import { readFileSync } from 'node:fs';
import { createInterface } from 'node:readline';

const [rows, cols, rocks, prey, start] = process.argv.slice(2).map(Number);
const keys = process.argv.includes('all-at-once')
  ? readFileSync(0, 'utf8').split('\n').values()
  : createInterface({ input: process.stdin })[Symbol.asyncIterator]();
const below = (n) => Math.floor(Math.random() * n);
const grid = Array.from({ length: rows }, () => Array(cols).fill('.'));
let [row, col, energy, targets] = [0, 0, start, prey];
for (const glyph of `${'#'.repeat(rocks)}${'T'.repeat(prey)}P`) {
  do [row, col] = [below(rows), glyph === 'P' ? 0 : below(cols)];
  while (grid[row][col] !== '.');
  grid[row][col] = glyph;
}

while (energy > 0 && targets > 0) {
  process.stdout.write(`${grid.map((line) => line.join(' ')).join('\n')}\nEnergy: ${energy}\nMove: `);
  const key = ((await keys.next()).value ?? 'q').toLowerCase();
  if (key === 'q') break;
  const [r, c] = [row + (key === 's') - (key === 'w'), col + (key === 'd') - (key === 'a')];
  energy--;
  if (grid[r]?.[c] === 'T') [energy, targets] = [energy + 10, targets - 1];
  if ((grid[r]?.[c] ?? '#') !== '#') [grid[row][col], grid[r][c], row, col] = ['.', 'P', r, c];
  for (const [y, x] of grid.flatMap((line, y) => line.flatMap((cell, x) => (cell === 'T' ? [[y, x]] : [])))) {
    const [toY, toX] = [y + below(3) - 1, x + below(3) - 1];
    if (below(2) && grid[toY]?.[toX] === '.') [grid[y][x], grid[toY][toX]] = ['.', 'T'];
  }
}
process.stdin.destroy();
