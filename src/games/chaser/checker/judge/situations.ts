import { OFF_GRID } from '../../../../engine/grid';
import { type Direction, DIRECTIONS } from '../../../../engine/keys';
import type { End } from './ending';
import type { ChaserPart } from './game';
import type { KeyPress } from './turn';

/** Something that must happen in some game before a part can be said to be right. */
export type Situation =
  `${'edge' | 'obstacle'} ${Direction}` | 'arrest' | 'last arrest' | 'blocked loss' | End;

export interface Requirement {
  readonly part: ChaserPart;
  /** As in "too little evidence to judge a win". */
  readonly name: string;
  readonly situations: readonly Situation[];
}

export const EDGES = DIRECTIONS.map((way) => `edge ${way}` as const);
export const OBSTACLES = DIRECTIONS.map((way) => `obstacle ${way}` as const);

export const REQUIREMENTS: readonly Requirement[] = [
  { part: 'player-movement', name: 'a move into each edge', situations: EDGES },
  { part: 'player-movement', name: 'a move into an obstacle from each side', situations: OBSTACLES },
  { part: 'target-movement', name: 'an arrest', situations: ['arrest'] },
  { part: 'ending', name: 'a win', situations: ['win'] },
  { part: 'ending', name: 'a loss', situations: ['loss'] },
  { part: 'ending', name: 'a loss on a blocked move', situations: ['blocked loss'] },
  { part: 'ending', name: 'a quit', situations: ['quit'] },
  { part: 'ending', name: 'an arrest on the last unit of energy', situations: ['last arrest'] },
];

/** What a key brings about, if it is pressed with this much energy. */
export function situationsOf(
  { key, before, ahead, isBlocked, due }: KeyPress,
  energy: number | undefined,
): Situation[] {
  if (isBlocked) {
    const bump = ahead === OFF_GRID ? (`edge ${key}` as const) : (`obstacle ${key}` as const);
    return energy === 1 ? [bump, 'blocked loss'] : [bump];
  }
  if (!before.targets.includes(due) || before.targets.length === 1) return [];
  return energy === 1 ? ['arrest', 'last arrest'] : ['arrest'];
}
