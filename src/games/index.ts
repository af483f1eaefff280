// The list of games. Importing it registers them. Outside a game's folder, only this file and commands.ts name one.
import { registerGame, registerTask } from '../play/registry';
import { playTask } from './added/task';
import { boxedIn } from './boxed-in';
import { chaser } from './chaser';

registerGame(boxedIn);
registerGame(chaser);
registerTask(playTask);

export { gameDefinition, listGames, listTasks, taskDefinition } from '../play/registry';
export type { ModuleFile } from './added/load';
export { addedGame, findAddedGame, listModuleFiles, loadGames, reloadGames } from './added/loaded';
export { ADDED_GAME_PATH, withAddedGames } from './added/routes';
