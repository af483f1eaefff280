import type { KeyMove } from '../../../../engine/keys';
import type { LocalRun } from '../run';
import { sameBoard } from '../transcript/boards';
import type { Reading } from '../transcript/read';

export type ChaserPart =
  'setup' | 'interaction' | 'player-movement' | 'energy' | 'target-movement' | 'ending';

/** One reading of a run, with its keys. */
export interface GameReading extends Reading {
  readonly run: LocalRun;
  /** Names it in feedback. */
  readonly title: string;
  readonly keys: readonly KeyMove[];
  readonly redraw: Redraw;
}

/**
 * How boards go with keys: one for each; some shown more than once; or none for a blocked move,
 * as the program just asks again.
 */
export type Redraw = 'steady' | 'repeats' | 'skips-blocked';

/** A kind of fault that can cause false faults in other parts. */
export type Symptom =
  'player-strays' | 'energy-strays' | 'turns-cost-more' | 'skips-blocked' | 'targets-miscounted';

/** Something that no run of the rules explains. */
export interface Fault {
  readonly part: ChaserPart;
  /** The mistake in a sentence. Faults with the same one are reported together. */
  readonly mistake: string;
  /** Where it was seen. Most faults are never shown, so this is worked out on demand. */
  readonly evidence: () => string;
  readonly symptom?: Symptom;
  /** If any game shows one of these, the fault is taken for its result, and costs nothing. */
  readonly excusedBy?: readonly Symptom[];
}

/**
 * Groups games by their settings, and keeps one game for each first board. Two that start differently from the same
 * settings cannot have shared a seed, so the games of a group are independent.
 */
export function groupIndependentGames(games: readonly GameReading[]): GameReading[][] {
  const groups = new Map<string, GameReading[]>();
  for (const game of games) {
    const settings = JSON.stringify(Object.entries(game.run.settings ?? {}).sort());
    const group = groups.get(settings) ?? [];
    if (!group.some(({ screens }) => sameBoard(screens[0], game.screens[0]))) group.push(game);
    groups.set(settings, group);
  }
  return [...groups.values()];
}
