import { cellsOf, OFF_GRID } from '../../engine/grid';
import type { KeyMove } from '../../engine/keys';
import { type GameView, layersOf, type Motion, type Scene, type Tiles } from '../../engine/scene';
import { body, character, eyes, gridLines, groundTile, HEAD } from '../../render/art';
import type { Chaser } from './rules/position';
import { GLYPH } from './rules/turn';

/** The tiles' ids in pictures. Another game has taken `target`. */
const TARGET = 'quarry';
const PLAYER = 'chaser';

const TILES: Tiles = {
  grass: groundTile('#dcedc8', gridLines('#cde3b4')),
  obstacle: {
    svg:
      '<path d="M3 30l3-17 11-9 14 3 6 13-1 13-9 4H9z" fill="#6b7891" stroke="#454f63" stroke-width="2" ' +
      'stroke-linejoin="round"/><path d="M7.5 13.5L17.5 5.5l12.5 2.5 2 6-12 6z" fill="#8f9bb2"/>' +
      '<path d="M20 20l12-6 4 6.5-1 12-8 3.5h-4z" fill="#5a667d"/>',
  },
  [TARGET]: {
    svg: character(
      '<path d="M6 5l9 6h10l9-6-1 14 3 6-16 10L4 25l3-6z" fill="#f0742a"/>' +
        '<path d="M5.5 25l9-1 5.5 6 5.5-6 9 1L20 34z" fill="#fff" stroke="none"/>' +
        '<path d="M14.5 20v1m11-1v1M19.5 32h1" stroke-width="3" stroke-linecap="round"/>',
    ),
  },
  [PLAYER]: {
    svg: character(
      body('#2f74e0') +
        HEAD +
        eyes(18) +
        '<path d="M12 14L9.5 8 20 3.5 30.5 8 28 14z" fill="#1f4fa3"/>' +
        '<path d="M20 6.5l2.5 2.5-2.5 2.5L17.5 9zm0 20l3 3-3 3-3-3z" fill="#ffc629" stroke="none"/>',
    ),
  },
};

function scene({ field: { rows, cols, ground }, state: { player, targets, energy } }: Chaser): Scene {
  return {
    rows,
    cols,
    player,
    ground: layersOf(TILES, {
      grass: Array.from(ground, (_, cell) => cell),
      obstacle: cellsOf(ground, GLYPH.obstacle),
    }),
    pieces: layersOf(TILES, { [TARGET]: targets.toSorted((a, b) => a - b), [PLAYER]: [player] }),
    figures: [
      { label: 'Energy', value: String(energy) },
      { label: 'Targets left', value: String(targets.length) },
    ],
  };
}

function motions(position: Chaser, move: KeyMove): Motion[] {
  const after = position.step(move).position.state;
  const { player, targets } = position.state;
  const arrested = targets.filter((from) => from === after.player);
  const free = targets.filter((from) => from !== after.player);
  return [
    ...arrested.map((from) => ({ tile: TARGET, from, to: OFF_GRID })),
    { tile: PLAYER, from: player, to: after.player },
    ...free.map((from, index) => ({ tile: TARGET, from, to: after.targets[index] })),
  ].filter(({ from, to }) => from !== to);
}

export const chaserView: GameView<Chaser> = { tiles: TILES, scene, motions };
