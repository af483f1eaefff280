import { cellsOf, neighbour, reachable } from '../../engine/grid';
import { ControlKey, type KeyMove } from '../../engine/keys';
import { type GameView, layersOf, type Motion, type Scene, type Tiles } from '../../engine/scene';
import { body, character, eyes, gridLines, groundTile, HEAD } from '../../render/art';
import type { BoxedIn } from './rules/position';
import { BOXES, CELL, PERSONS, TARGETS } from './rules/room';

function crate(face: string, edge: string, mark: string): string {
  return (
    '<rect x="3" y="4" width="36" height="36" rx="6" opacity=".18"/>' +
    `<rect x="2.6" y="2.6" width="34.8" height="34.8" rx="5" fill="${face}" stroke="${edge}" stroke-width="2"/>` +
    `<g fill="none" stroke-linecap="round" stroke-linejoin="round">${mark}</g>`
  );
}

// The frame reaches past any character, so a target still shows under a person.
const TARGET =
  '<rect x="3" y="3" width="34" height="34" rx="5" fill="#fad3c8"/>' +
  '<path d="M3 12V8q0-5 5-5h4m16 0h4q5 0 5 5v4m0 16v4q0 5-5 5h-4m-16 0H8q-5 0-5-5v-4" fill="none" ' +
  'stroke="#d23f31" stroke-width="2.6" stroke-linecap="round"/>' +
  '<path d="M20 13l7 7-7 7-7-7z" fill="#d23f31"/>';

const PERSON = character(
  body('#2f74e0') + HEAD + eyes(18) + '<path d="M11 14.5h1.5a7.5 9 0 0 1 15 0H29z" fill="#ffc629"/>',
);

const TILES: Tiles = {
  floor: groundTile('#f4ecda', gridLines('#eadfc7')),
  'wall-shadow': { svg: '<path d="M0 0h40v4.8H0z" fill-opacity=".16"/>' },
  wall: groundTile(
    '#6b7891',
    '<path d="M0 1h40v2H0zm0 20h40v2H0z" fill="#7f8ca5"/>' +
      '<path d="M0 0h40v1H0zm0 19h40v2H0zm0 20h40v1H0zM9 0h2v20H9zm20 20h2v20h-2z" fill="#525d73"/>',
  ),
  target: { svg: TARGET },
  box: {
    svg: crate(
      '#e3a455',
      '#84501b',
      '<path d="M10 10h20v20H10zl20 20m0-20L10 30" stroke="#9c6224" stroke-width="2.2"/>',
    ),
  },
  'box-on-target': {
    svg: crate('#2f9e5b', '#17603a', '<path d="M12 21l6 6 10-13" stroke="#fff" stroke-width="4"/>'),
  },
  person: { svg: PERSON },
  'person-on-target': { svg: TARGET + PERSON },
};

/** Empty cells that walls keep the person from are left clear, so the page shows through. */
function scene(position: BoxedIn): Scene {
  const { rows, cols, layout } = position.room();
  const { player, targetsLeft } = position;
  const isInside = new Uint8Array(layout.length);
  for (const cell of reachable({ rows, cols }, player, (next) => layout[next] !== CELL.wall)) {
    isInside[cell] = 1;
  }
  const floor = cellsOf(layout, CELL.floor + PERSONS + BOXES + TARGETS).filter(
    (cell) => layout[cell] !== CELL.floor || isInside[cell] === 1,
  );
  return {
    rows,
    cols,
    player,
    ground: layersOf(TILES, {
      floor,
      'wall-shadow': floor.filter((cell) => layout[cell - cols] === CELL.wall),
      wall: cellsOf(layout, CELL.wall),
      target: cellsOf(layout, TARGETS),
    }),
    pieces: layersOf(TILES, {
      box: cellsOf(layout, CELL.box),
      'box-on-target': cellsOf(layout, CELL.boxOnTarget),
      person: [player],
    }),
    figures: [{ label: 'Targets left', value: String(targetsLeft) }],
  };
}

function motions(position: BoxedIn, move: KeyMove): Motion[] {
  if (move === ControlKey.Quit || position.isBlocked(move)) return [];
  const ahead = neighbour(position, position.player, move);
  const walk = { tile: 'person', from: position.player, to: ahead };
  if (!BOXES.includes(position.at(ahead))) return [walk];
  const beyond = neighbour(position, ahead, move);
  const boxOn = (cell: number): string => (TARGETS.includes(position.at(cell)) ? 'box-on-target' : 'box');
  return [{ tile: boxOn(ahead), from: ahead, to: beyond, becomes: boxOn(beyond) }, walk];
}

export const boxedInView: GameView<BoxedIn> = { tiles: TILES, scene, motions };
