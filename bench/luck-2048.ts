// Marks attempts at the example assignment for 2048, by random play and by three simple strategies.
// Usage: npx tsx bench/luck-2048.ts [ATTEMPTS] [STRATEGY...]
import { readFileSync } from 'node:fs';
import { readAssignment } from '../dist/course/assignments/read';
import { deal } from '../dist/course/attempts/jobs';
import { scoreOf } from '../dist/course/attempts/marks';
import { Direction } from '../dist/engine/keys';
import { Status } from '../dist/engine/position';
import { openRng } from '../dist/engine/random';
import type { WithPar } from '../dist/engine/task-definition';
import { loadGames } from '../dist/games';
import type { AddedPosition } from '../dist/games/added/position';
import { judgePlay, type PlayGameResult, playResult } from '../dist/games/added/task/marks';
import { packagePath } from '../dist/platform/paths';
import { mean, print, quantile } from './support/figures';
import { main } from './support/main';

/** The tiles' numbers in reading order, with 0 for an empty cell. */
type Tiles = readonly number[];
interface Slide {
  readonly key: Direction;
  readonly tiles: Tiles;
  readonly points: number;
}
type Strategy = (slides: Slide[]) => Slide;

const ATTEMPTS = Number(process.argv.at(2) ?? 100);
const SIDE = 4;
const PLACES = [...Array(SIDE).keys()];

/** For each key, the cells of every line, from the edge that the tiles slide to. */
const LINES = new Map<Direction, number[][]>([
  [Direction.Left, PLACES.map((row) => PLACES.map((col) => SIDE * row + col))],
  [Direction.Down, PLACES.map((col) => PLACES.map((row) => SIDE * row + col).reverse())],
  [Direction.Right, PLACES.map((row) => PLACES.map((col) => SIDE * row + col).reverse())],
  [Direction.Up, PLACES.map((col) => PLACES.map((row) => SIDE * row + col))],
]);

/** The slides that move a tile, as a student would work them out. It shares no code with the module. */
function slidesOf(before: Tiles): Slide[] {
  const slides = [...LINES].map(([key, lines]) => {
    const tiles = before.map(() => 0);
    let points = 0;
    for (const line of lines) {
      let at = 0;
      for (const cell of line.filter((each) => before[each] > 0)) {
        if (tiles[line[at]] > 0 && tiles[line[at]] !== before[cell]) at++;
        tiles[line[at]] += before[cell];
        if (tiles[line[at]] > before[cell]) points += tiles[line[at++]];
      }
    }
    return { key, tiles, points };
  });
  return slides.filter(({ tiles }) => tiles.some((value, cell) => value !== before[cell]));
}

/** The most points that `depth` moves can score, starting with `slide`, if no new tile appears. */
function pointsAhead(slide: Slide, depth: number): number {
  const later = depth > 1 ? slidesOf(slide.tiles).map((next) => pointsAhead(next, depth - 1)) : [];
  return slide.points + Math.max(0, ...later);
}

function lookingAhead(depth: number): Strategy {
  return (slides) => {
    const points = slides.map((slide) => pointsAhead(slide, depth));
    return slides[points.indexOf(Math.max(...points))];
  };
}

const dice = openRng({ seed: 1 });
const STRATEGIES: Record<string, Strategy> = {
  random: (slides) => slides[dice.below(slides.length)],
  'fixed-order': (slides) => slides[0],
  'one-ahead': lookingAhead(1),
  'two-ahead': lookingAhead(2),
};
const CHOSEN = process.argv.length > 3 ? process.argv.slice(3) : Object.keys(STRATEGIES);

function play(start: AddedPosition, strategy: Strategy): WithPar<PlayGameResult> {
  let [end, turn] = [start, 0];
  for (; end.status === Status.Playing; turn++) {
    const tiles = Array<number>(SIDE * SIDE).fill(0);
    for (const { row, col, text } of end.layout.labels ?? []) tiles[SIDE * row + col] = Number(text);
    end = end.step(strategy(slidesOf(tiles)).key).position;
  }
  return { ...judgePlay(end, { status: end.status, turn }), par: null };
}

main(async () => {
  const [game] = await loadGames([packagePath('examples/games/2048.js')]);
  const [written] = readAssignment(readFileSync(packagePath('examples/games/2048.yaml'))).tasks;
  // An upload would add this.
  const task = { ...written, hasScore: true };
  const attempts = Array.from({ length: ATTEMPTS }, (_, key) =>
    deal({ task, key: String(key) }).map((each) => game.load(each.deal)),
  );
  print(
    ['strategy', 'mean score', 'mean %', '5th percentile %', '95th percentile %', 'attempts with full marks'],
    CHOSEN.map((name) => {
      const results = attempts.map((games) =>
        playResult(games.map((start) => play(start, STRATEGIES[name]))),
      );
      const marks = results.map((result) => (100 * scoreOf(task, result)) / task.points);
      return [
        name,
        mean(results.map(({ meanScore = 0 }) => meanScore)),
        mean(marks),
        quantile(marks, 0.05),
        quantile(marks, 0.95),
        `${marks.filter((each) => each === 100).length} of ${ATTEMPTS}`,
      ];
    }),
  );
});
