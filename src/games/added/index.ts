import type { GameCommands, GameDefinition } from '../../engine/game-definition';
import { ControlKey, DIRECTIONS, type Key, keyTable } from '../../engine/keys';
import { Notation, parseKeys } from '../../engine/notation';
import { hintBySearch } from '../../engine/search';
import { invalid } from '../../platform/errors';
import { AddedPosition } from './position';
import type { Rules } from './rules';
import { motions, scene } from './view';

/** A game that the operator has added with `--game`. */
export interface AddedGame extends GameDefinition<AddedPosition> {
  readonly commands: GameCommands;
  readonly rules: Rules;
}

const KEYS = keyTable<Key>([...DIRECTIONS, ControlKey.Undo]);

/** Supplies all that a module leaves out of a game's definition. */
export function defineGame(rules: Rules): AddedGame {
  const { kind, title, description, rulesVersion = 1, hasChance = false } = rules.module;
  const requireKeysNotation = (notation: Notation): void => {
    if (notation !== Notation.Keys) throw invalid('notation', `${notation} is not for ${title}; use keys`);
  };
  return {
    rules,
    kind,
    title,
    description,
    rulesVersion,
    hasChance,
    hintsBySearch: true,
    tasks: [],
    commands: { play: async () => (await import('./commands/play.js')).playAddedCommand(rules) },
    tiles: rules.tiles.art,
    scene,
    motions,

    load: (deal) => AddedPosition.loadDeal(rules, deal),
    parseMoves(text, notation) {
      requireKeysNotation(notation);
      return parseKeys(text, KEYS);
    },
    formatLine(line, notation) {
      requireKeysNotation(notation);
      return line;
    },
    details: ({ details }) => ({ details }),
    hint(game, timeLimitMs) {
      const deadline = performance.now() + timeLimitMs;
      return hintBySearch(game, { isOutOfTime: () => performance.now() > deadline });
    },
  };
}
