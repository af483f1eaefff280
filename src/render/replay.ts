import { ControlKey, type Move } from '../engine/keys';
import type { Position } from '../engine/position';
import type { GameView, Label, Motion } from '../engine/scene';
import { groupBy } from '../platform/group-by';
import { cellPixels } from './board';
import { Canvas } from './canvas';
import { Clock, type Frame } from './clock';
import { LabelTiles } from './labels';
import { PROGRESS_HEIGHT, PROGRESS_MIN_WIDTH, progressStrip } from './progress';
import { svgDocument } from './svg';
import { FADE_TURNS, isAnimated, type Track, Tracks } from './tracks';

const MAX_TURNS = 10_000;
const MAX_PIECE_TURNS = 50_000;
/** A replay ends early at this size. Only an added game can reach it, as its scene may change far more in a turn than its state does. */
const MAX_BYTES = 10_000_000;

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
  const labels = new LabelTiles(scene.cols);
  const tracks = new Tracks([...scene.pieces, ...labels.layers(scene.labels)]);
  for (const motions of turnsOf(view, labels, start, moves)) {
    if (tracks.bytes > MAX_BYTES) {
      title += `, cut short at turn ${firstTurn + tracks.turns}`;
      break;
    }
    tracks.addTurn(motions);
  }
  const clock = new Clock(tracks.turns);

  const tiles = { ...view.tiles, ...labels.tiles };
  const byTile = groupBy(tracks.all, ({ stops }) => stops[0].tile);
  const canvas = new Canvas(tiles, scene.cols);
  canvas.draw(scene.ground);
  for (const tile of Object.keys(tiles)) {
    const ofTile = byTile.get(tile) ?? [];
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

/** Plays `moves`, and gives what changes in each turn. A move that takes no turn is passed over. */
function* turnsOf(
  view: GameView,
  labels: LabelTiles,
  start: Position,
  moves: readonly Move[],
): Generator<Motion[]> {
  const labelsOf = (position: Position): Label[] => view.labels?.(position) ?? [];
  let before = start;
  for (const move of moves) {
    const { position: after, logged } = before.step(move);
    if (move === ControlKey.Quit || logged === '') continue;
    const motions = view.motions(before, move, after);
    yield [...motions, ...labels.motions(labelsOf(before), labelsOf(after), motions)];
    before = after;
  }
}

/** Its own attributes are those of turn 0, which a viewer that cannot animate shows. */
function animatedPiece(canvas: Canvas, clock: Clock, track: Track): string {
  const path = track.stops.map(({ turn, cell }) => ({ turn, value: canvas.place(cell) }));
  const moving = path.length > 1 ? clock.translate('linear', path) : '';
  const parts = tileChanges(canvas, clock, track) + moving + fading(clock, track);
  return `<g transform="translate(${path[0].value})"${path[0].turn > 0 ? ' opacity="0"' : ''}>${parts}</g>`;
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

function fading(clock: Clock, { fades }: Track): string {
  const frames = fades.flatMap(({ turn, isShown }): Frame[] => [
    { turn: turn - FADE_TURNS, value: Number(!isShown) },
    { turn, value: Number(isShown) },
  ]);
  return frames.length > 0 ? clock.animate('opacity', 'linear', frames) : '';
}
