import type { GameCommands, GameDefinition } from '../../engine/game-definition';
import { ControlKey, DIRECTIONS, type Key, keyTable } from '../../engine/keys';
import { writeLine } from '../../engine/line';
import { Notation, parseActions, parseKeys } from '../../engine/notation';
import { hintBySearch } from '../../engine/search';
import { invalid } from '../../platform/errors';
import { AddedPosition } from './position';
import type { Rules } from './rules';
import { labels, motions, scene } from './view';

/** A game that the operator has added with `--game`. */
export interface AddedGame extends GameDefinition<AddedPosition> {
  readonly commands: GameCommands;
  readonly rules: Rules;
}

const KEYS = keyTable<Key>([...DIRECTIONS, ControlKey.Undo]);

/** Supplies all that a module leaves out of a game's definition. */
export function defineGame(rules: Rules): AddedGame {
  const { kind, title, description, rulesVersion = 1, hasChance, hidesState, players } = rules.module;
  const requireKeysNotation = (notation: Notation): void => {
    if (notation !== Notation.Keys) throw invalid('notation', `${notation} is not for ${title}; use keys`);
  };
  return {
    rules,
    kind,
    title,
    description,
    settings: rules.module.settings,
    hasOwnActions: rules.hasOwnActions,
    rulesVersion,
    undoReveals: [hasChance, hidesState, players === 2].includes(true),
    opponents: rules.opponents,
    whyNoHints: rules.whyNoSearch,
    hintsBySearch: true,
    tasks: [],
    commands: {
      play: async () => (await import('./commands/play.js')).playAddedCommand(rules),
      check: async () => (await import('./checks/command.js')).checkAddedCommand(rules),
      exportTests: async () => (await import('./export/command.js')).exportTestsCommand(rules),
    },
    tiles: rules.tiles.art,
    scene,
    labels,
    motions,

    snapshots: {
      take: (position) => position.withSnapshot(),
      has: ({ snapshotBy }) => snapshotBy !== undefined,
      isCurrent: ({ snapshotBy }) => snapshotBy === rules.digest,
    },

    load: (deal) => AddedPosition.loadDeal(rules, deal),
    parseMoves(text, notation) {
      requireKeysNotation(notation);
      return rules.hasOwnActions ? parseActions(text) : parseKeys(text, KEYS);
    },
    formatLine(line, notation) {
      requireKeysNotation(notation);
      return writeLine(line);
    },
    details: ({ details, layout, score, setup, replies }) => ({
      labels: layout.labels,
      score,
      ...setup.seating,
      replies,
      details,
    }),
    hint(game, timeLimitMs) {
      const deadline = performance.now() + timeLimitMs;
      return hintBySearch(game, { isOutOfTime: () => performance.now() > deadline });
    },
  };
}
