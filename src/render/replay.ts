import type { Move } from '../engine/keys';
import type { Position } from '../engine/position';
import type { GameView } from '../engine/scene';
import { cellPixels } from './board';
import { Canvas } from './canvas';
import { Clock, type Frame } from './clock';
import { PROGRESS_HEIGHT, PROGRESS_MIN_WIDTH, progressStrip } from './progress';
import { svgDocument } from './svg';
import { followPieces, type Track } from './tracks';

const MAX_TURNS = 10_000;
const MAX_PIECE_TURNS = 50_000;

export interface ReplayOptions {
  readonly title: string;
  /** The turn at which `start` stands, for the counter. */
  readonly firstTurn: number;
}

/** The most turns that one replay from `start` may show. A longer game is shown a range at a time. */
export function maxReplayTurns(start: Position): number {
  return Math.min(MAX_TURNS, Math.floor(MAX_PIECE_TURNS / start.turnCost));
}

/** The board is drawn once, and each piece that moves carries its own path. */
export function replaySvg(
  view: GameView,
  start: Position,
  moves: readonly Move[],
  { title, firstTurn }: ReplayOptions,
): string {
  const scene = view.scene(start);
  const { tracks, turns } = followPieces(view, start, scene.pieces, moves);
  const clock = new Clock(turns);

  const canvas = new Canvas(view.tiles, scene.cols);
  canvas.draw(scene.ground);
  for (const tile of Object.keys(view.tiles)) {
    const ofTile = tracks.filter(({ stops }) => stops[0].tile === tile);
    const cells = ofTile.filter((track) => !isAnimated(track)).map(({ stops }) => stops[0].cell);
    if (cells.length > 0) canvas.draw([{ tile, cells }]);
    for (const track of ofTile.filter(isAnimated)) canvas.add(animatedPiece(canvas, clock, track));
  }

  const pixels = cellPixels(scene);
  const width = Math.max(PROGRESS_MIN_WIDTH, scene.cols * pixels);
  const bottom = scene.rows * pixels;
  const board = canvas.markup(pixels, Math.floor((width - scene.cols * pixels) / 2));
  const extent = { width, height: bottom + PROGRESS_HEIGHT };
  return svgDocument(extent, title, board + progressStrip(clock, firstTurn, width, bottom));
}

function isAnimated({ stops, leavesAt }: Track): boolean {
  return stops.length > 1 || stops[0].turn > 0 || leavesAt !== undefined;
}

function animatedPiece(canvas: Canvas, clock: Clock, track: Track): string {
  const path = track.stops.map(({ turn, cell }) => ({ turn, value: canvas.place(cell) }));
  const parts = tileChanges(canvas, clock, track) + clock.translate('linear', path) + fading(clock, track);
  return `<g transform="translate(${path[0].value})">${parts}</g>`;
}

/** Each tile that the piece ever has, shown only while it does. It changes just before the piece lands. */
function tileChanges(canvas: Canvas, clock: Clock, { stops }: Track): string {
  const changes = stops
    .map(({ turn, tile }) => ({ turn: Math.max(0, turn - 0.25), tile }))
    .filter(({ tile }, index, all) => index === 0 || tile !== all[index - 1].tile);
  if (changes.length === 1) return canvas.use(changes[0].tile);
  const layers = [...new Set(changes.map(({ tile }) => tile))].map((shown) => {
    const frames = changes.map(({ turn, tile }) => ({ turn, value: Number(tile === shown) }));
    return `<g opacity="${frames[0].value}">${canvas.use(shown)}${clock.animate('opacity', 'discrete', frames)}</g>`;
  });
  return layers.join('');
}

function fading(clock: Clock, { stops: [{ turn: appearsAt }], leavesAt }: Track): string {
  const fade = (turn: number, to: number): Frame[] => [
    { turn: turn - 0.5, value: 1 - to },
    { turn, value: to },
  ];
  const frames = [...(appearsAt > 0 ? fade(appearsAt, 1) : []), ...(leavesAt ? fade(leavesAt, 0) : [])];
  return frames.length > 0 ? clock.animate('opacity', 'linear', frames) : '';
}
