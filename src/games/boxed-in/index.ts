import type { Rules } from '../../engine/position';
import { formatLine, parseMoves } from './rules/notation';
import { BoxedIn } from './rules/position';

export const boxedInRules: Rules = {
  version: 1,
  loadDeal: (deal) => BoxedIn.loadDeal(deal),
  parseMoves,
  formatLine,
};
