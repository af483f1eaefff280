import type { Move } from '../../../../engine/keys';
import type { LocalRun } from '../run';
import { sameBoard } from '../transcript/boards';
import { readTranscript, type Screen } from '../transcript/read';
import type { ChaserPart, GameReading } from './game';
import { type Replay, replay } from './replay';

/** Boards to read beyond two a key: enough to see a game go on after its end. */
const SPARE_BOARDS = 20;
/** A very long transcript is read only in its likeliest ways. */
const READINGS = { atLeast: 2, characters: 2_000_000 };
/** Follows a run in the reading that finds the fewest faults. Undefined if it shows no board. */
export function bestReplay(run: LocalRun, title: string, keys: readonly Move[]): Replay | undefined {
  let best: Replay | undefined;
  let readingsLeft = Math.max(READINGS.atLeast, READINGS.characters / run.transcript.length);
  for (const reading of readTranscript(run.transcript, 2 * keys.length + SPARE_BOARDS)) {
    const endsWithoutAsking = run.dialogue?.endsAfterBoard ?? reading.endsWithoutAsking;
    const candidate = atBestPace({ ...reading, endsWithoutAsking, run, title, keys, pace: 'steady' });
    if (!best || hasFewerFaults(candidate, best)) best = candidate;
    if (best.faults.length === 0 || --readingsLeft <= 0) break;
  }
  return best;
}

function atBestPace(game: GameReading): Replay {
  const steady = replay(game);
  if (steady.faults.length === 0) return steady;
  if (asksWithoutBoard(game)) {
    const skipping = replay({ ...game, pace: 'skips-blocked' });
    if (!partsOf(skipping).has('player-movement')) return skipping;
  }
  const screens = withoutRepeats(game.screens);
  if (screens.length < game.screens.length) {
    const repeating = replay({ ...game, screens, pace: 'repeats' });
    if (hasFewerFaults(repeating, steady)) return repeating;
  }
  if (game.run.dialogue || !partsOf(steady).has('player-movement')) return steady;
  const skipping = replay({ ...game, pace: 'skips-blocked' });
  const isInStep = !partsOf(skipping).has('player-movement') && !partsOf(skipping).has('ending');
  return isInStep && skipping.end !== undefined ? skipping : steady;
}

function asksWithoutBoard({ run, screens, keys }: GameReading): boolean {
  const shown = new Set(screens.map(({ keysBefore }) => keysBefore));
  const taken = (run.dialogue?.asksAfter.length ?? 0) - 1;
  return keys.some((_, count) => count < taken && !shown.has(count));
}

/** Every turn changes the energy, so a screen just like the one before is the same one shown again. */
function withoutRepeats(screens: readonly Screen[]): Screen[] {
  const kept: Screen[] = [];
  for (const screen of screens) {
    const last = kept.at(-1);
    if (last && last.energy === screen.energy && sameBoard(last, screen)) {
      kept[kept.length - 1] = { ...last, isPrompted: last.isPrompted || screen.isPrompted };
    } else kept.push(screen);
  }
  return kept;
}

function partsOf({ faults }: Replay): Set<ChaserPart> {
  return new Set(faults.map(({ part }) => part));
}

function losesPlayer({ turns }: Replay): boolean {
  return (turns.at(-1)?.after.players.length ?? 1) !== 1;
}

/** A misreading adds to a program's own faults, so one that merely trades them for others is no better. */
function hasFewerFaults(a: Replay, b: Replay): boolean {
  if (losesPlayer(a) !== losesPlayer(b)) return losesPlayer(b) && a.turns.length >= b.turns.length;
  const [partsA, partsB] = [partsOf(a), partsOf(b)];
  const isWithin = [...partsA].every((part) => partsB.has(part));
  return isWithin && (partsA.size < partsB.size || a.faults.length < b.faults.length);
}
