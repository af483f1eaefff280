import type { GameCommands } from '../../../engine/game-definition';

export const boxedInCommands: GameCommands = {
  play: async () => (await import('./play.js')).playBoxedInCommand(),
  check: async () => (await import('./check.js')).checkBoxedInCommand(),
  otherExports: async () => (await import('./export.js')).exportCommands(),
  others: {
    levels: async (course) => (await import('./levels.js')).levelsCommand(course),
    solve: async () => (await import('./solve.js')).solveCommand(),
    generate: async () => (await import('./generate.js')).generateCommand(),
  },
};
