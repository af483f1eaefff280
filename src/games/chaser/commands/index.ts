import type { GameCommands } from '../../../engine/game-definition';

export const chaserCommands: GameCommands = {
  play: async () => (await import('./play.js')).playChaserCommand(),
  check: async () => (await import('./check.js')).checkChaserCommand(),
};
