import fc from 'fast-check';
import { OFF_GRID } from '../../src/engine/grid';
import { ControlKey } from '../../src/engine/keys';
import { writeLine } from '../../src/engine/line';
import { Outcome, type Position, Status } from '../../src/engine/position';
import { START, Timeline } from '../../src/engine/timeline';
import { findAddedGame, gameDefinition } from '../../src/games';
import { SUBJECTS } from './deals';

/** Short, so that even a brief game passes several checkpoints. */
const INTERVAL = 3;

const sceneOf = (position: Position) => gameDefinition(position.kind).scene(position);

/** As one string, because thousands are compared. */
function factsOf(position: Position) {
  const { status, player } = position;
  return JSON.stringify([status, player, position.text(true), sceneOf(position), position.saveDeal()]);
}

function piecesOf(position: Position) {
  return sceneOf(position).pieces.flatMap(({ tile, cells }) => cells.map((cell) => `${tile} ${cell}`));
}

function checkStorage(rules, start: Position, before: Position, move) {
  for (const copy of [start.restore(before.save()), rules.load(before.saveDeal())]) {
    expect(factsOf(copy)).toBe(factsOf(before));
    expect(factsOf(copy.step(move).position)).toBe(factsOf(before.step(move).position));
  }
}

function checkScene(rules, before: Position, move) {
  const after = before.step(move).position;
  const { rows, cols, player, ground, pieces, labels = [] } = sceneOf(after);
  const layers = [...ground, ...pieces];
  expect(sceneOf(before).ground).toEqual(ground);
  expect([rows, cols, player]).toEqual([after.board().length, after.board()[0].length, after.player]);
  expect(layers.filter(({ tile }) => !(tile in rules.tiles))).toEqual([]);
  expect(layers.flatMap(({ cells }) => cells).filter((cell) => !(cell >= 0 && cell < rows * cols))).toEqual(
    [],
  );
  expect(labels.filter(({ row, col }) => after.board()[row]?.[col] === undefined)).toEqual([]);
  expect(player === OFF_GRID).toBe(before.player === OFF_GRID);
  if (player !== OFF_GRID) expect(pieces.at(-1).cells).toEqual([player]);
}

/** A move is listed exactly if it is not blocked. Only a hidden game of keys lists all four, to give nothing away. */
function checkActions(before: Position, move) {
  if (move === ControlKey.Quit) return;
  const { hidesState, actions } = findAddedGame(before.kind)?.rules.module ?? {};
  const isListed = (hidesState && !actions) || before.step(move).outcome !== Outcome.Blocked;
  expect(before.actions().includes(writeLine(move))).toBe(isListed);
}

/** In the built-in games, no piece shares a cell with another or with a wall, and only an arrest removes one. */
function checkSolidPieces(before: Position, move) {
  const { position: after, outcome } = before.step(move);
  const { ground, pieces } = sceneOf(after);
  const walls = ground.filter(({ tile }) => ['wall', 'obstacle'].includes(tile));
  const cells = [...walls, ...pieces].flatMap((layer) => layer.cells);
  expect(piecesOf(after)).toHaveLength(piecesOf(before).length - Number(outcome === Outcome.Arrested));
  expect(new Set(cells).size).toBe(cells.length);
}

function checkMotions(before: Position, move) {
  const pieces = new Set(piecesOf(before));
  for (const { tile, from, to, becomes = tile } of gameDefinition(before.kind).motions(before, move)) {
    expect([from === OFF_GRID || pieces.delete(`${tile} ${from}`), pieces.has(`${becomes} ${to}`)]).toEqual([
      true,
      false,
    ]);
    if (to !== OFF_GRID) pieces.add(`${becomes} ${to}`);
  }
  expect([...pieces].sort().join()).toBe(piecesOf(before.step(move).position).sort().join());
}

/** Leaves the timeline after `move`, having played it twice. */
function checkUndo(timeline: Timeline, move) {
  const { step } = timeline.cursor;
  const before = factsOf(timeline.position);
  timeline.press(move);
  const after = factsOf(timeline.position);
  if (timeline.cursor.step > step) expect(timeline.press(ControlKey.Undo)).toBe(Outcome.Undone);
  expect(factsOf(timeline.position)).toBe(before);
  timeline.press(move);
  expect(factsOf(timeline.position)).toBe(after);
}

function checkNotation(rules, start: Position, timeline: Timeline, notation) {
  const text = rules.formatLine(timeline.movesBetween(0, timeline.cursor.step), notation);
  const again = Timeline.from(start);
  again.play(rules.parseMoves(text, notation));
  expect(factsOf(again.position)).toBe(factsOf(timeline.position));
  expect(rules.formatLine(again.movesBetween(0, again.cursor.step), notation)).toBe(text);
}

/** Each position that the timeline has passed is found again from its checkpoints alone. */
function checkCheckpoints(start: Position, timeline: Timeline, facts: string[]) {
  const parts = {
    start,
    interval: INTERVAL,
    cursor: timeline.cursor,
    checkpoints: timeline.newCheckpoints(),
  };
  expect(parts.checkpoints).toHaveLength(Math.floor(timeline.cursor.length / INTERVAL));
  const stored = new Timeline(parts);
  for (const [step, expected] of facts.entries()) {
    stored.seek(step);
    expect(factsOf(stored.position)).toBe(expected);
  }
}

/** Plays random lines of a game, and checks at each move all that gridref relies on. */
export function checkPromises(name: string, numRuns: number) {
  const { kind, deals, moves, notations } = SUBJECTS[name];
  const rules = gameDefinition(kind);
  const choices = fc.array(fc.noBias(fc.nat()), { maxLength: 70, size: 'max' });
  const promises = fc.property(deals, choices, (start, line) => {
    const timeline = new Timeline({ start, interval: INTERVAL, cursor: START, position: start });
    const facts = [factsOf(start)];
    for (const choice of line) {
      const { position } = timeline;
      if (position.status !== Status.Playing) break;
      const tried = moves(position);
      const move = tried[choice % tried.length];
      checkStorage(rules, start, position, move);
      checkScene(rules, position, move);
      checkActions(position, move);
      if (!findAddedGame(kind)) checkSolidPieces(position, move);
      checkMotions(position, move);
      checkUndo(timeline, move);
      facts[timeline.cursor.step] = factsOf(timeline.position);
    }
    expect(factsOf(start.restore(timeline.position.save()))).toBe(factsOf(timeline.position));
    checkCheckpoints(start, timeline, facts);
    for (const notation of notations) checkNotation(rules, start, timeline, notation);
  });
  fc.assert(promises, { numRuns });
}
