import type { Verdict } from '../../../autograder/parts';
import { plural } from '../../../engine/feedback';
import type { ChaserPart, Fault } from './judge/game';
import { ENOUGH_SAMPLES } from './judge/randomness';
import type { Replay } from './judge/replay';
import { type Requirement, REQUIREMENTS } from './judge/situations';

/** A part's verdict, with what the class's summary needs. */
export interface PartVerdict extends Verdict {
  /** The commonest mistake, in a few words. */
  readonly fault?: string;
  /** What a part that passed had too little evidence for. */
  readonly unjudged?: readonly string[];
}

/** How much of the rules the games tested. */
export interface Coverage {
  readonly replays: readonly Replay[];
  readonly samples: number;
  readonly isStartJudged: boolean;
}

export const EXPECTED_OUTPUT = `Before each turn, print on standard output the board, one line a row, with P for the player, T for a target,
# for an obstacle and . (or - or _ or a space) for an empty cell; then the energy and a prompt. For example:
  . . # . T
  P . . . .
  . # . T .
  Energy: 20
  Move (W/A/S/D, Q to quit):`;

const MAX_MISTAKES = 3;
/** A program that chooses its own counts cannot get them wrong, so nobody need look. */
const COUNTS = 'the counts';

/** Shows each kind of mistake once, the commonest first. */
export function failedVerdict(faults: readonly Fault[]): PartVerdict {
  const kinds = new Map<string, { first: Fault; count: number }>();
  for (const fault of faults) {
    const { first, count } = kinds.get(fault.mistake) ?? { first: fault, count: 0 };
    kinds.set(fault.mistake, { first, count: count + 1 });
  }
  const shown = [...kinds.values()].sort((a, b) => b.count - a.count).slice(0, MAX_MISTAKES);
  const paragraphs = shown.map(
    ({ first, count }) =>
      `${first.mistake}${count > 1 ? ` (Seen ${count} times.)` : ''}\n${first.evidence()}`,
  );
  return { passed: false, fault: shown[0].first.mistake.split('.')[0], feedback: paragraphs.join('\n\n') };
}

/** Says what was seen to be right, and notes what there was too little evidence for. */
export function passedVerdict(part: ChaserPart, coverage: Coverage): PartVerdict {
  const { seen, unseen } = summarise(part, coverage);
  const unmet = unmetRequirements(coverage.replays).filter((requirement) => requirement.part === part);
  const missing = [...Object.keys(unseen).filter((what) => unseen[what]), ...unmet.map(({ name }) => name)];
  const note = missing.length > 0 ? ` Note: too little evidence to judge ${missing.join(', or ')}.` : '';
  return {
    passed: true,
    unjudged: missing.filter((what) => what !== COUNTS),
    feedback: `No fault in ${seen}.${note}`,
  };
}

/** The requirements that are still open, each with only the situations that no game has shown. */
export function unmetRequirements(replays: readonly Replay[]): Requirement[] {
  return REQUIREMENTS.map((requirement) => ({
    ...requirement,
    situations: requirement.situations.filter(
      (one) => !replays.some(({ situations }) => situations.has(one)),
    ),
  })).filter(({ situations }) => situations.length > 0);
}

function summarise(
  part: ChaserPart,
  { replays, samples, isStartJudged }: Coverage,
): { seen: string; unseen: Record<string, boolean> } {
  const games = plural(replays.length, 'game');
  const turns = replays.flatMap((replay) => replay.turns);
  const withEnergy = turns.filter(
    ({ before, after }) => before.energy !== undefined && after.energy !== undefined,
  );
  const isNeverGiven = (name: 'obstacles' | 'targets'): boolean =>
    replays.every(({ game }) => game.run.settings?.[name] === undefined);
  switch (part) {
    case 'setup': {
      const counts = isNeverGiven('obstacles') || isNeverGiven('targets');
      return { seen: games, unseen: { [COUNTS]: counts, 'whether the start is random': !isStartJudged } };
    }
    case 'interaction':
    case 'ending':
      return { seen: games, unseen: {} };
    case 'player-movement':
      return { seen: plural(turns.length, 'turn'), unseen: {} };
    case 'energy': {
      const unseen = {
        'blocked moves': !withEnergy.some((turn) => turn.isBlocked),
        arrests: !withEnergy.some((turn) => turn.isArrest),
      };
      return { seen: plural(withEnergy.length, 'turn'), unseen };
    }
    case 'target-movement':
      return {
        seen: plural(turns.length, 'turn'),
        unseen: { 'the rate and directions': samples < ENOUGH_SAMPLES },
      };
  }
}
