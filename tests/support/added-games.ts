import path from 'node:path';
import { listModuleFiles, loadGames } from '../../src/games';
import { ROOT } from './files';

export const ICE = path.join(ROOT, 'examples/games/ice.js');
/** A game with chance, which changes its ground and mutates its state. */
export const COINS = path.join(ROOT, 'tests/games/added/fixtures/coins.js');

/** Adds games for the rest of the test file. Call it before `useServer`. */
export function useGames(...files: string[]) {
  const isNew = (file: string) => !listModuleFiles().some((loaded) => loaded.path === file);
  beforeAll(() => loadGames(files.filter(isNew)));
}
