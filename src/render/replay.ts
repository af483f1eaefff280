import { ControlKey, type Move } from '../engine/keys';
import { formatCount } from '../engine/limits';
import type { Position } from '../engine/position';
import { ErrorCode, Refusal } from '../platform/errors';
import { cellPixels, drawScene, tileOf } from './board';
import type { Canvas } from './canvas';
import { Clock } from './clock';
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
  start: Position,
  moves: readonly Move[],
  { title, firstTurn }: ReplayOptions,
): string {
  requireShortEnough(start, moves);
  const scene = start.scene();
  const { tracks, turns } = followPieces(start, scene.pieces, moves);
  const clock = new Clock(turns);
  const goals = new Set(scene.goals);

  const still = tracks.filter((track) => !isAnimated(track)).map(({ piece }) => piece);
  const canvas = drawScene(scene, still);
  for (const track of tracks.filter(isAnimated)) canvas.add(actor(canvas, clock, track, goals));

  const pixels = cellPixels(scene);
  const width = Math.max(PROGRESS_MIN_WIDTH, scene.cols * pixels);
  const bottom = scene.rows * pixels;
  const board = canvas.markup(pixels, Math.floor((width - scene.cols * pixels) / 2));
  const extent = { width, height: bottom + PROGRESS_HEIGHT };
  return svgDocument(extent, title, board + progressStrip(clock, firstTurn, width, bottom));
}

function requireShortEnough(start: Position, moves: readonly Move[]): void {
  const most = maxReplayTurns(start);
  if (moves.filter((move) => move !== ControlKey.Quit).length <= most) return;
  const detail = `A replay of this game shows at most ${formatCount(most)} turns; ask for a range of turns.`;
  throw new Refusal(ErrorCode.InvalidInput, detail);
}

function isAnimated({ stops, leavesAt }: Track): boolean {
  return stops.length > 1 || leavesAt !== undefined;
}

function actor(canvas: Canvas, clock: Clock, track: Track, goals: ReadonlySet<number>): string {
  const path = track.stops.map(({ turn, cell }) => ({ turn, value: canvas.place(cell) }));
  const parts = looks(canvas, clock, track, goals) + clock.translate('linear', path) + fading(clock, track);
  return `<g transform="translate(${path[0].value})">${parts}</g>`;
}

/** Each tile that the piece ever wears, shown only while it does. It changes just before the piece lands. */
function looks(canvas: Canvas, clock: Clock, { piece, stops }: Track, goals: ReadonlySet<number>): string {
  const changes = stops
    .map(({ turn, cell }) => ({ turn: Math.max(0, turn - 0.25), tile: tileOf({ ...piece, cell }, goals) }))
    .filter(({ tile }, index, all) => index === 0 || tile !== all[index - 1].tile);
  if (changes.length === 1) return canvas.use(changes[0].tile);
  const layers = [...new Set(changes.map(({ tile }) => tile))].map((worn) => {
    const frames = changes.map(({ turn, tile }) => ({ turn, value: Number(tile === worn) }));
    return `<g opacity="${frames[0].value}">${canvas.use(worn)}${clock.animate('opacity', 'discrete', frames)}</g>`;
  });
  return layers.join('');
}

function fading(clock: Clock, { leavesAt }: Track): string {
  if (leavesAt === undefined) return '';
  return clock.animate('opacity', 'linear', [
    { turn: leavesAt - 0.5, value: 1 },
    { turn: leavesAt, value: 0 },
  ]);
}
