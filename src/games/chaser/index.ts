import { ControlKey, DIRECTIONS, type Key, keyTable } from '../../engine/keys';
import { Notation, parseKeys } from '../../engine/notation';
import type { Rules } from '../../engine/position';
import { invalid } from '../../platform/errors';
import { Chaser } from './rules/position';

const KEYS = keyTable<Key>([...DIRECTIONS, ControlKey.Undo, ControlKey.Quit]);

function requireKeysNotation(notation: Notation): void {
  if (notation !== Notation.Keys) throw invalid('notation', `${notation} is for Boxed In; CHASER takes keys`);
}

export const chaserRules: Rules = {
  version: 1,
  loadDeal: (deal) => Chaser.loadDeal(deal),

  parseMoves(text, notation) {
    requireKeysNotation(notation);
    return parseKeys(text, KEYS);
  },

  formatLine(line, notation) {
    requireKeysNotation(notation);
    return line.toLowerCase();
  },
};
