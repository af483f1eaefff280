import { writeFileSync } from 'node:fs';
import path from 'node:path';
import { listModuleFiles, loadGames } from '../../src/games';
import { StoredGame } from '../../src/play/stored-game';
import type { Api } from './api';
import { ROOT, scratchDir } from './files';
import type { TestServer } from './server';

export const ICE = path.join(ROOT, 'examples/games/ice.js');
/** A game with chance, which changes its ground and mutates its state. */
export const COINS = path.join(ROOT, 'tests/games/added/fixtures/coins.js');

/** Adds games for the rest of the test file. Call it before `useServer`. */
export function useGames(...files: string[]) {
  const isNew = (file: string) => !listModuleFiles().some((loaded) => loaded.path === file);
  beforeAll(() => loadGames(files.filter(isNew)));
}

/** The source of a corridor in which `dd` wins, with `members` in place of its own. */
export function corridorSource(members = '', exporting = 'module.exports =') {
  return `${exporting} {
    kind: 'corridor', title: 'Corridor', description: 'Walk to the right.',
    tiles: { floor: { glyph: '.', background: '#eee' }, player: { glyph: 'P', svg: '<circle r="9"/>' } },
    deal: () => ({ col: 0 }),
    step: ({ col }, key) => (key === 'd' ? { col: col + 1 } : null),
    status: ({ col }) => (col === 2 ? 'won' : 'playing'),
    scene: ({ col }) => ({ board: ['...'], player: { row: 0, col } }),
    ${members}
  };`;
}

export function writeModule(source: string, name = 'game.js') {
  const file = path.join(scratchDir(), name);
  writeFileSync(file, source);
  return file;
}

/** Plays a practice game by its hints, and gives it as it ends. */
export async function followHints(api: Api, game) {
  while (game.status === 'playing') {
    const { key } = (await api.get(`/v1/games/${game.id}/hint?timeLimitMs=60000`).expect(200)).body;
    game = (await api.post(`/v1/games/${game.id}/moves`, { moves: key }).expect(200)).body;
  }
  return game;
}

/** The keys that the game's own hints would win a stored game by, which no route tells for a graded one. */
export async function winningKeys({ services }: TestServer, gameId: string) {
  const { definition, start } = StoredGame.fromRecord(await services.store.games.find(gameId));
  let [position, line] = [start, ''];
  while (position.status === 'playing') {
    const step = position.step(definition.hint({ start, position, line, turn: line.length }, 10_000).key);
    [position, line] = [step.position, line + step.logged];
  }
  return line.toLowerCase();
}
