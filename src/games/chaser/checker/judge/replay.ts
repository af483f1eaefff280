import { ControlKey } from '../../../../engine/keys';
import { type End, endOf, judgeAfterEnd, judgeStop, type GameState, unseenEnd } from './ending';
import { energyChange, FREE_BLOCKED_MOVE, judgeEnergy } from './energy';
import { drawScreens, turnTitle } from './evidence';
import type { Fault, GameReading } from './game';
import { judgeInteraction } from './interaction';
import { judgePlayer } from './player';
import { judgeFirstBoard, judgeObstacles } from './setup';
import { type Situation, situationsOf } from './situations';
import { judgeTargets } from './targets';
import { type KeyPress, keyPressOf, type Turn, turnOf } from './turn';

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

export function replay(game: GameReading): Replay {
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
    if (game.pace === 'skips-blocked' && wasAsked !== false && press.isBlocked) {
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
