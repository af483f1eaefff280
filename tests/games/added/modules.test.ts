import { listGames, loadGames } from '../../../src/games';
import { Refusal } from '../../../src/platform/errors';
import { corridorSource, ICE, writeModule } from '../../support/added-games';

const FLOOR = "floor: { glyph: '.', background: '#eee' }";
const player = (tile: string) => `tiles: { ${FLOOR}, player: { ${tile} } }`;
const art = (svg: string) => player(`glyph: 'P', svg: '${svg}'`);
const scene = (parts: string) =>
  `scene: ({ col }) => ({ board: ['...'], player: { row: 0, col }, ${parts} })`;

async function refusalOf(file: string) {
  const before = listGames().length;
  const error = await loadGames([file]).catch((thrown) => thrown);
  expect(error).toBeInstanceOf(Refusal);
  expect(error.message).toContain(file);
  expect(listGames()).toHaveLength(before);
  return error.message;
}

test.each([
  ['step: undefined', 'step: is required, and must be a function'],
  ['figure: () => ({})', 'figure: is not a known field; did you mean figures?'],
  ["title: ''", 'title: must be one line'],
  ["kind: 'My Game'", 'kind: must be up to 32 lower-case letters'],
  ["kind: 'chaser'", '"chaser" is already the kind of another game'],
  ["kind: 'games'", '"games" is reserved'],
  ["kind: 'help'", '"help" is reserved'],
  ['rulesVersion: 1.5', 'rulesVersion: must be a whole number'],

  ['settings: { size: 3 }', 'settings.size: must be an object, such as'],
  ['settings: { size: { default: 3 } }', 'settings.size.min: is required'],
  [
    'settings: { size: { default: 9, min: 1, max: 5 } }',
    'settings.size.default: must be a whole number from 1 to 5',
  ],
  ["settings: { mode: { default: 'x', choices: ['a', 'b'] } }", 'settings.mode.default: must be a or b'],
  ['settings: { seed: { default: true } }', 'settings.seed: is a name that gridref uses'],
  ["checkSettings: () => ({ size: 'is odd' })", 'checkSettings refuses the defaults. size: is odd'],
  ["checkSettings: () => 'no'", "checkSettings: it returned 'no'"],

  [`tiles: { ${FLOOR} }`, 'so tiles needs a tile named player'],
  ["tiles: { player: { glyph: 'P', background: 'red' } }", 'tiles: needs a tile with a background'],
  [`tiles: { ${FLOOR}, 'thin-ice': {} }`, 'tiles.thin-ice: needs another name'],
  [player("glyph: '.', background: 'red'"), 'tiles.player.glyph: is already the glyph of floor'],
  [player("glyph: '😀', background: 'red'"), 'tiles.player.glyph: must be one ASCII character'],
  [player("glyph: 'P'"), 'tiles.player: needs a background, an svg or both'],
  [player(`glyph: 'P', background: 'a"b'`), 'tiles.player.background: must be a colour'],
  [art('<circle r="9">'), 'tiles.player.svg: is not well-formed SVG'],
  [art('<text>P</text>'), 'tiles.player.svg: holds <text>'],
  [art('<circle style="fill: red"/>'), 'has the attribute style'],
  [player("glyph: 'P', background: 'brwn'"), 'tiles.player.background: must be a colour'],
  [art('<circle r="9" fill="brwn"/>'), 'tiles.player.svg: uses "brwn", which is not a colour'],
  [art('red'), 'tiles.player.svg: holds text'],

  ['deal: () => {}', 'deal: it returned nothing'],
  ['deal: async () => ({ col: 0 })', 'deal: state is Promise'],
  ['deal: () => ({ col: 0, seen: new Set() })', 'deal: state.seen is Set'],
  ['deal: () => ({ col: 0, costs: [1, NaN] })', 'state.costs[1] is NaN'],
  ['deal() { const state = { col: 0 }; state.me = state; return state; }', 'contains itself'],
  ['deal: () => ({ col: 0, luck: Math.random() })', 'deal: it calls Math.random'],
  ['deal: ((n) => () => ({ col: 0, n: n++ }))(0)', 'deal: it gave two different answers'],
  ['deal: (_, random) => ({ col: random() })', 'random(n) takes a whole number from 1 up, not undefined'],
  ['step: ((n) => ({ col }) => ({ col, n: n++ }))(0)', 'step: it gave two different answers'],
  ['step(state) { state.col++; }', 'step: it returned undefined'],
  ['step: (_, key, random) => ({ col: random(2) })', 'needs hasChance: true'],
  [
    "step() { throw new Error('oops'); }",
    'step: oops (game.js, line 8)\nIt happened with seed 0, on the keys w.',
  ],
  ["status: () => 'over'", "status: it returned 'over'"],
  ['figures: () => ({ exit: { row: 0 } })', 'figures: exit is { row: 0 }'],

  ['step: ({ col }) => ({ col: col - 1 })', 'player is at row 0, col -1, which is off the 1 × 3 board'],
  [scene("board: ['..?']"), "scene: board holds '?', which is not in tiles"],
  [scene("board: ['P..']"), 'leave the player out'],
  [scene("board: ['...', '..']"), 'board[1] has 2 cells'],
  [scene("board: [['.', '.', '.']]"), 'not a list of rows that are each one string'],
  [scene("board: ['...' + '.'.repeat(col)]"), 'board is 1 × 4, but was dealt as 1 × 3'],
  [scene("pieces: [{ tile: 'gem', row: 0, col: 0 }]"), "pieces[0] has the tile 'gem', which is not in tiles"],
  [scene("pieces: [{ tile: 'floor', x: 0, y: 0 }]"), 'it needs a row and a col'],
  [scene('piece: []'), 'piece is not part of a scene'],
])('a module with %s is refused', async (members, cause) => {
  expect(await refusalOf(writeModule(corridorSource(members)))).toContain(cause);
});

test('a kind can be loaded only once', async () => {
  await loadGames([ICE]);
  expect(await refusalOf(ICE)).toContain('"ice" is already the kind of another game');
});

test('the module that the faults are put into is sound', async () => {
  await loadGames([writeModule(corridorSource())]);
  expect(listGames().map(({ kind }) => kind)).toContain('corridor');
});
