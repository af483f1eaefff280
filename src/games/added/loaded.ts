// The added games belong to the whole process, and are loaded before anything else runs.
import type { GameKind } from '../../engine/position';
import { listGames, notLoaded, registerGame, registerLostModule } from '../../play/registry';
import type { AddedGame } from '.';
import type { ModuleFile } from './load';

const added = new Map<GameKind, AddedGame>();
const moduleFiles: ModuleFile[] = [];

function add(game: AddedGame): void {
  added.set(game.kind, game);
  registerGame(game);
}

/** Adds the game of each module, or refuses the first faulty one with the cause. */
export async function loadGames(files: readonly string[]): Promise<AddedGame[]> {
  const { loadModule } = await import('./load.js');
  for (const file of files) {
    const { game, source } = await loadModule(
      file,
      listGames().map(({ kind }) => kind),
    );
    add(game);
    moduleFiles.push(source);
  }
  return listAddedGames();
}

/** For a worker thread. A module that has since changed or gone is left out, and the other games still work. */
export async function reloadGames(sources: readonly ModuleFile[]): Promise<void> {
  const { reloadModule } = await import('./load.js');
  for (const source of sources) {
    const game = await reloadModule(source).catch(() => undefined);
    if (game) add(game);
    else registerLostModule(source.kind);
    moduleFiles.push(source);
  }
}

/** What to give `reloadGames` in each worker thread. */
export function listModuleFiles(): readonly ModuleFile[] {
  return moduleFiles;
}

export function listAddedGames(): AddedGame[] {
  return [...added.values()];
}

export function findAddedGame(kind: GameKind): AddedGame | undefined {
  return added.get(kind);
}

export function addedGame(kind: GameKind): AddedGame {
  const game = added.get(kind);
  if (!game) throw notLoaded(kind);
  return game;
}
