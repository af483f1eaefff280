import { ControlKey, type KeyMove } from '../../../../engine/keys';
import type { LocalRun } from '../run';
import { sameBoard } from '../transcript/boards';
import { readTranscript, type Screen } from '../transcript/read';
import { type End, endOf, type GameState, judgeAfterEnd, judgeStop, unseenEnd } from './ending';
import type { ChaserPart, Fault, GameReading } from './game';
import { judgeInteraction } from './interaction';
import { energyChange, FREE_BLOCKED_MOVE, judgeEnergy, judgePlayer } from './player';
import { judgeFirstBoard, judgeObstacles } from './setup';
import { type Situation, situationsOf } from './situations';
import { judgeTargets } from './targets';
import { drawScreens, type KeyPress, keyPressOf, type Turn, turnOf, turnTitle } from './turn';

/** A game, followed turn by turn. */
export interface Replay {
  readonly game: GameReading;
  readonly turns: readonly Turn[];
  readonly faults: readonly Fault[];
  readonly end?: End;
  readonly situations: ReadonlySet<Situation>;
}

interface ReplayEnd {
  readonly end?: End;
  readonly fault?: Fault;
}

function replay(game: GameReading): Replay {
  const turns: Turn[] = [];
  const faults = judgeFirstBoard(game);
  const situations = new Set<Situation>();
  const { end, fault } = follow(game, turns, faults, situations);
  if (end) situations.add(end);
  if (fault) faults.push(fault);
  return { game, turns, faults: [...faults, ...judgeInteraction(game, turns.length)], end, situations };
}

/** Adds to `turns`, `faults` and `situations` until the game is over, or keys, boards or the player run out. */
function follow(game: GameReading, turns: Turn[], faults: Fault[], situations: Set<Situation>): ReplayEnd {
  const { screens, keys } = game;
  if (screens[0].targets.length === 0) return {};
  const energy = screens[0].energy ?? game.run.settings?.energy;
  const state: GameState = { energy, energyDue: energy, areTargetsMiscounted: false };
  for (let number = 1; screens[turns.length].players.length === 1; number++) {
    const at = turns.length;
    const key = keys.at(number - 1);
    const end = endOf(screens[at], state) ?? (key === ControlKey.Quit ? 'quit' : undefined);
    if (end) return { end, fault: judgeAfterEnd(game, at, end, state) };
    if (key === undefined || key === ControlKey.Quit) break;

    const press = keyPressOf(game, number, key, screens[at]);
    const isShown = at + 1 < screens.length;
    const { dialogue } = game.run;
    // Only a dialogue tells whether the program took a key that no board follows.
    const wasAsked = dialogue && number < dialogue.asksAfter.length;
    const isPlayed =
      isShown || (wasAsked ?? (state.energy === 1 && !press.before.targets.includes(press.due)));
    if (isPlayed) for (const situation of situationsOf(press, state.energy)) situations.add(situation);
    if (game.redraw === 'skips-blocked' && wasAsked !== false && press.isBlocked) {
      faults.push(skippedTurn(press));
    } else if (isShown) {
      const turn = turnOf(press, screens[at + 1]);
      turns.push(turn);
      faults.push(...judgeTurn(turn, state));
    } else {
      return { end: unseenEnd(press, state), fault: judgeStop(press, state) };
    }
  }
  return {};
}

function judgeTurn(turn: Turn, state: GameState): Fault[] {
  const { after, isArrest, surplus } = turn;
  const player = judgePlayer(turn);
  // Without one player on the board, nobody can say whether there was an arrest.
  if (player && after.players.length !== 1) return [player];

  const add = (energy: number | undefined): number | undefined =>
    energy === undefined ? undefined : energy + energyChange(isArrest);
  state.energy = after.energy ?? add(state.energy);
  state.energyDue = add(state.energyDue);
  state.areTargetsMiscounted ||= surplus !== 0;
  const others = [judgeEnergy(turn, state.areTargetsMiscounted), judgeTargets(turn), judgeObstacles(turn)];
  return [player, ...others].filter((fault) => fault !== undefined);
}

function skippedTurn({ game, number, key, before, due }: KeyPress): Fault {
  const board = (): string => drawScreens(game.extent, { before }, due);
  return {
    part: 'energy',
    mistake: FREE_BLOCKED_MOVE,
    evidence: () =>
      `${turnTitle(game, number, key)}: the program went on to the next key without a turn.\n${board()}`,
    symptom: 'skips-blocked',
    excusedBy: ['player-strays'],
  };
}

/** Boards to read beyond two a key: enough to see a game go on after its end. */
const SPARE_BOARDS = 20;
/** Bounds the work on a long transcript: only its likeliest readings are tried. */
const READINGS = { atLeast: 2, characters: 2_000_000 };
/** Follows a run in the reading that finds the fewest faults. Undefined if it shows no board. */
export function bestReplay(run: LocalRun, title: string, keys: readonly KeyMove[]): Replay | undefined {
  let best: Replay | undefined;
  let readingsLeft = Math.max(READINGS.atLeast, READINGS.characters / run.transcript.length);
  for (const reading of readTranscript(run.transcript, 2 * keys.length + SPARE_BOARDS)) {
    const endsWithoutAsking = run.dialogue?.endsAfterBoard ?? reading.endsWithoutAsking;
    const candidate = withBestRedraw({ ...reading, endsWithoutAsking, run, title, keys, redraw: 'steady' });
    if (!best || hasFewerFaults(candidate, best)) best = candidate;
    if (best.faults.length === 0 || --readingsLeft <= 0) break;
  }
  return best;
}

function withBestRedraw(game: GameReading): Replay {
  const steady = replay(game);
  if (steady.faults.length === 0) return steady;
  if (asksWithoutBoard(game)) {
    const skipping = replay({ ...game, redraw: 'skips-blocked' });
    if (!partsOf(skipping).has('player-movement')) return skipping;
  }
  const screens = withoutRepeats(game.screens);
  if (screens.length < game.screens.length) {
    const repeating = replay({ ...game, screens, redraw: 'repeats' });
    if (hasFewerFaults(repeating, steady)) return repeating;
  }
  if (game.run.dialogue || !partsOf(steady).has('player-movement')) return steady;
  const skipping = replay({ ...game, redraw: 'skips-blocked' });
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

/** A misreading only adds faults, so a reading is better only if it fails no part that the other passes. */
function hasFewerFaults(a: Replay, b: Replay): boolean {
  if (losesPlayer(a) !== losesPlayer(b)) return losesPlayer(b) && a.turns.length >= b.turns.length;
  const [partsA, partsB] = [partsOf(a), partsOf(b)];
  const isWithin = [...partsA].every((part) => partsB.has(part));
  return isWithin && (partsA.size < partsB.size || a.faults.length < b.faults.length);
}
