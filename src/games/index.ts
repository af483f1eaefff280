import { GameKind, type Rules } from '../engine/position';
import { boxedInRules } from './boxed-in/index';
import { chaserRules } from './chaser/index';

export const RULES: Readonly<Record<GameKind, Rules>> = {
  [GameKind.BoxedIn]: boxedInRules,
  [GameKind.Chaser]: chaserRules,
};
