import type { Move } from '../../../../engine/keys';
import type { LocalRun } from '../run';
import type { Reading } from '../transcript/read';

export type ChaserPart =
  'setup' | 'interaction' | 'player-movement' | 'energy' | 'target-movement' | 'ending';

/** One reading of a run, with its keys. */
export interface GameReading extends Reading {
  readonly run: LocalRun;
  /** Names it in feedback. */
  readonly title: string;
  readonly keys: readonly Move[];
  readonly pace: Pace;
}

/**
 * How boards go with keys: one for each; some shown more than once; or none for a blocked move,
 * as the program just asks again.
 */
export type Pace = 'steady' | 'repeats' | 'skips-blocked';

/** A way in which targets or numbers were seen to stray, which can throw other verdicts off. */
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
  /** It is put down to any of these, if seen in some game, and then costs nothing itself. */
  readonly excusedBy?: readonly Symptom[];
}
