import type { GameCommands } from '../engine/game-definition';
import { boxedInCommands } from './boxed-in/commands';
import { chaserCommands } from './chaser/commands';

/** The commands of the listed games. They stand apart so that a command need not load every definition. */
export const GAME_COMMANDS: readonly GameCommands[] = [boxedInCommands, chaserCommands];
