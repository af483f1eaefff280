import path from 'node:path';
import { SaxesParser } from 'saxes';
import { OFF_GRID } from '../../src/engine/grid';
import { Direction } from '../../src/engine/keys';
import { actionMove } from '../../src/engine/line';
import { openRng } from '../../src/engine/random';
import { gameDefinition, loadGames } from '../../src/games';
import { addedGame } from '../../src/games/added/loaded';
import { AddedPosition } from '../../src/games/added/position';
import { boardSvg } from '../../src/render/board';
import { boardPng } from '../../src/render/png';
import { replaySvg } from '../../src/render/replay';
import { corridorSource, useGames, writeModule } from '../support/added-games';
import { ROOT } from '../support/files';

const EXAMPLES = ['2048', 'minesweeper', 'connect-four'];
useGames(...EXAMPLES.map((kind) => path.join(ROOT, `examples/games/${kind}.js`)));

const deal = (kind: string, request = {}) =>
  AddedPosition.dealRequest(addedGame(kind).rules, request, { seed: 5 });

let modules = 0;
async function corridorWith(members: string) {
  const kind = `corridor-${++modules}`;
  await loadGames([writeModule(corridorSource(`kind: '${kind}', ${members}`))]);
  return deal(kind);
}

const labelled = (texts: string[], rest = '') =>
  corridorWith(`scene: () => ({
    board: ['...', '...'], ${rest}
    labels: ${JSON.stringify(texts)}.map((text, cell) => ({ row: Math.floor(cell / 3), col: cell % 3, text })),
  })`);

const replay = (start, moves) =>
  replaySvg(gameDefinition(start.kind), start, moves, { title: 'Game', firstTurn: 0 });

/** Every element, with its children and text. Throws unless `svg` is well-formed. */
function elementsOf(svg: string) {
  const [all, open] = [[], []];
  const parser = new SaxesParser();
  parser.on('opentag', ({ name, attributes }) => {
    const element = { name, ...attributes, children: [], text: '' };
    for (const list of [open.at(-1)?.children, all, open]) list?.push(element);
  });
  parser.on('text', (text) => open.length > 0 && (open.at(-1).text += text));
  parser.on('closetag', () => open.pop());
  parser.write(svg).close();
  return all;
}

/** What a replay shows at the end of each turn, as `tile col row` or `text col row`. */
function framesOf(svg: string, turns: number) {
  const all = elementsOf(svg);
  const timesOf = ({ keyTimes }) => keyTimes.split(';').map(Number);
  const [, first, last] = timesOf(all.find(({ attributeName }) => attributeName === 'width'));
  const pieces = all.filter(
    ({ transform, children }) => /^translate\(\d+ \d+/.test(transform) && children[0]?.href,
  );
  return Array.from({ length: turns + 1 }, (_, turn) => {
    const time = first + ((turn + 0.1) * (last - first)) / turns;
    const valueOf = ({ children }, attribute: string) => {
      const animation = children.find(({ attributeName }) => attributeName === attribute);
      return animation?.values.split(';')[timesOf(animation).findLastIndex((each) => each <= time)];
    };
    const describe = (piece) => {
      const tile = all.find(({ id }) => `#${id}` === piece.children[0].href);
      const place = valueOf(piece, 'transform') ?? /\((.*)\)/.exec(piece.transform)[1];
      return `${tile.children[0].text || tile.id} ${place}`;
    };
    return pieces
      .filter((piece) => valueOf(piece, 'opacity') !== '0')
      .map(describe)
      .sort();
  });
}

function frameOf(position) {
  const { pieces, labels = [], cols } = gameDefinition(position.kind).scene(position);
  return [
    ...pieces.flatMap(({ tile, cells }) =>
      cells.map((at) => `${tile} ${at % cols} ${Math.floor(at / cols)}`),
    ),
    ...labels.map(({ text, row, col }) => `${text} ${col} ${row}`),
  ].sort();
}

function playAtRandom(start: AddedPosition) {
  const rng = openRng({ seed: 3 });
  const [positions, moves] = [[start], []];
  while (positions.at(-1).status === 'playing') {
    const choices = positions.at(-1).movesToTry();
    const { position, logged } = positions.at(-1).step(choices[rng.below(choices.length)]);
    if (logged === '') continue;
    positions.push(position);
    moves.push(logged);
  }
  return { positions, moves };
}

describe('the text board', () => {
  test('sets labels in columns of one width, and keeps the player in sight', async () => {
    const position = await labelled(['7', '', '2048', '猫', 'e\u0301'], 'player: { row: 0, col: 0 },');
    expect(position.text()).toBe('  P7    . 2048\n  猫    e\u0301    .\n');
    expect(position.board()).toEqual(['P..', '...']);
  });

  test('is spaced before the first label appears, but not in a game that has none', async () => {
    expect((await labelled([])).text()).toBe('. . .\n. . .\n');
    expect((await corridorWith('')).text()).toBe('P..\n');
  });
});

describe('a picture', () => {
  test('shows ground that has spread since the deal, as it would if it had been dealt so', async () => {
    const fog = (first: number) =>
      corridorWith(`deal: () => ({ col: ${first} }),
        tiles: { lit: { glyph: '.', background: '#eee' }, dark: { glyph: '?', background: '#333' } },
        scene: ({ col }) => ({ board: ['.'.repeat(col + 1).padEnd(3, '?')] })`);
    const pngOf = (position: AddedPosition) => {
      const game = gameDefinition(position.kind);
      return Buffer.from(boardPng(game.tiles, game.scene(position))).toString('hex');
    };
    const start = await fog(0);
    const spread = pngOf(start.step(Direction.Right).position);
    expect(spread).not.toBe(pngOf(start));
    expect(spread).toBe(pngOf(await fog(1)));
  });

  test('keeps every label as text', async () => {
    const texts = ['<b>', '&amp;', '"\'/>', ']]>', '$&', '💣'];
    const position = await labelled(texts);
    const game = gameDefinition(position.kind);
    for (const svg of [boardSvg(game.tiles, game.scene(position), ''), replay(position, [])]) {
      const labels = elementsOf(svg).filter(({ name, stroke }) => name === 'text' && stroke);
      expect(labels.map(({ text }) => text)).toEqual(texts);
    }
  });

  test.each(['#fff', '#000'])(
    'as a PNG, shows each label on %s with no font of the machine',
    (background) => {
      const ground = [{ tile: 'floor', cells: [0], fills: true }];
      const pngOf = (text: string) => {
        const labels = text ? [{ row: 0, col: 0, text }] : [];
        const scene = { rows: 1, cols: 1, player: OFF_GRID, ground, pieces: [], figures: [], labels };
        return Buffer.from(boardPng({ floor: { svg: '', background } }, scene)).toString('hex');
      };
      const texts = ['', '1', '7', '131072', '131073', 'é', 'è', 'Ж', 'Ω', '♠', '<&>'];
      expect(new Set(texts.map(pngOf)).size).toBe(texts.length);
    },
  );
});

describe('a replay', () => {
  test.each(EXAMPLES)('of %s shows the pieces and labels of every turn', (kind) => {
    const { positions, moves } = playAtRandom(deal(kind));
    expect(moves.length).toBeGreaterThan(2);
    expect(framesOf(replay(positions[0], moves), moves.length)).toEqual(positions.map(frameOf));
  });

  test('of 2048 slides tiles only the way of the key, and uses them again', () => {
    const { positions, moves } = playAtRandom(deal('2048'));
    const WAYS = { w: [-4, -8, -12], a: [-1, -2, -3], s: [4, 8, 12], d: [1, 2, 3] };
    const slides = moves.flatMap((move, turn) =>
      gameDefinition('2048')
        .motions(positions[turn], move)
        .filter(({ from, to }) => from !== OFF_GRID && to !== OFF_GRID)
        .map(({ from, to }) => WAYS[move].includes(to - from)),
    );
    expect(new Set(slides)).toEqual(new Set([true]));
    expect(replay(positions[0], moves).split('attributeName="opacity"').length).toBeLessThan(moves.length);
  });

  test('moves a label with its piece, and no other', async () => {
    const start = await corridorWith(`scene: ({ col }) => ({
      board: ['...', '...'], player: { row: 0, col }, labels: [{ row: 0, col, text: 'me' }, { row: 1, col, text: 'it' }],
    })`);
    const all = elementsOf(replay(start, [Direction.Right]));
    const animationsOf = (text: string) => {
      const { id } = all.find(({ children }) => children[0]?.text === text);
      const pieces = all.filter(({ children }) => children[0]?.href === `#${id}`);
      return pieces.map(({ children }) => children.slice(1).map(({ attributeName }) => attributeName));
    };
    expect(animationsOf('me')).toEqual([['transform']]);
    expect(animationsOf('it')).toEqual([['opacity'], ['opacity']]);
  });

  test('does not slide discs that are turned over', async () => {
    const start = await corridorWith(`
      tiles: { floor: { glyph: '.', background: 'tan' }, disc: { glyph: 'O', svg: '<circle r="9"/>' } },
      actions: () => ['turn', 'shift'],
      step: (_, action) => ({ col: 1, row: action === 'turn' ? '.OO' : '..O' }),
      scene: ({ row = 'O..' }) => ({ board: [row] })`);
    const paths = (action: string) =>
      gameDefinition(start.kind)
        .motions(start, actionMove(action))
        .map(({ from, to }) => `${from} to ${to}`);
    expect(paths('turn')).toEqual(['0 to -1', '-1 to 1', '-1 to 2']);
    expect(paths('shift')).toEqual(['0 to 2']);
  });

  test('asks the module for each step once', () => {
    const { positions, moves } = playAtRandom(deal('2048'));
    const step = jest.spyOn(positions[0].rules, 'step');
    replay(positions[0], moves);
    expect(step).toHaveBeenCalledTimes(moves.length);
    step.mockRestore();
  });

  test('ends early, and says so, if the scene changes too much', async () => {
    const start = await corridorWith(`status: () => 'playing', scene: ({ col: turn }) => ({
      board: ['.'.repeat(200)],
      labels: Array.from({ length: 200 }, (_, col) => ({ row: 0, col, text: 200 * turn + col })),
    })`);
    const svg = replay(start, Array(1000).fill(Direction.Right));
    expect(svg.slice(0, 200)).toMatch(/<title>Game, cut short at turn \d+</);
    expect(svg.length).toBeLessThan(15_000_000);
  });
});
