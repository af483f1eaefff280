import { joinLines, setCell, splitRows } from '../../../engine/grid';
import { ControlKey, type Direction, DIRECTIONS, type KeyMove } from '../../../engine/keys';
import { Outcome, type Position, Status, type Step } from '../../../engine/position';
import { openRng } from '../../../engine/random';
import { ARREST_ENERGY, type Field, GLYPH, movePlayer, moveTargets, TargetMovement } from './turn';

export const CHASER = 'chaser';

/** What a turn can change. */
export interface ChaserState {
  readonly player: number;
  /** In the order of placing, which is the order in which they move. */
  readonly targets: readonly number[];
  readonly energy: number;
  /** The draws made so far from the game's random stream. */
  readonly draws: number;
  readonly hasQuit: boolean;
}

/** A moment of CHASER. On its line, blocked moves are capitals. */
export class Chaser implements Position {
  readonly kind = CHASER;

  constructor(
    readonly field: Field,
    readonly state: ChaserState,
  ) {}

  static loadDeal(deal: string): Chaser {
    const [cols, movement, source, value, state, ground] = deal.split('\n');
    const field: Field = {
      rows: ground.length / Number(cols),
      cols: Number(cols),
      ground,
      targetMovement: movement === 'offsets' ? TargetMovement.Offsets : TargetMovement.Neighbours,
      randomSeed: source === 'seed' ? { seed: Number(value) } : { secret: value },
    };
    return new Chaser(field, loadState(state));
  }

  get rows(): number {
    return this.field.rows;
  }

  get cols(): number {
    return this.field.cols;
  }

  get player(): number {
    return this.state.player;
  }

  get turnCost(): number {
    return this.state.targets.length;
  }

  get status(): Status {
    const { hasQuit, targets, energy } = this.state;
    if (hasQuit) return Status.Quit;
    if (targets.length === 0) return Status.Won;
    return energy === 0 ? Status.Lost : Status.Playing;
  }

  step(move: KeyMove): Step<Chaser> {
    const { field, state } = this;
    if (move === ControlKey.Quit) {
      return {
        position: new Chaser(field, { ...state, hasQuit: true }),
        outcome: Outcome.Quit,
        logged: move,
      };
    }
    const player = movePlayer(field, state.player, move);
    const survivors = state.targets.filter((target) => target !== player);
    const arrested = survivors.length < state.targets.length;
    const energy = state.energy - 1 + (arrested ? ARREST_ENERGY : 0);
    const rng = openRng(field.randomSeed, state.draws);
    const targets = moveTargets(field, survivors, player, rng);

    const position = new Chaser(field, { player, targets, energy, draws: rng.draws, hasQuit: false });
    if (player === state.player) return { position, outcome: Outcome.Blocked, logged: move.toUpperCase() };
    return { position, outcome: arrested ? Outcome.Arrested : Outcome.Moved, logged: move };
  }

  actions(): Direction[] {
    return DIRECTIONS.filter((direction) => !this.isBlocked(direction));
  }

  isBlocked(direction: Direction): boolean {
    return movePlayer(this.field, this.player, direction) === this.player;
  }

  board(): string[] {
    const rows = splitRows(this.field.ground, this.cols);
    for (const target of this.state.targets) setCell(rows, target, GLYPH.target);
    setCell(rows, this.player, GLYPH.player);
    return rows;
  }

  text(): string {
    return joinLines([...this.board(), `Energy: ${this.state.energy}`]);
  }

  saveDeal(): string {
    const { cols, targetMovement, randomSeed, ground } = this.field;
    const source = 'seed' in randomSeed ? ['seed', randomSeed.seed] : ['secret', randomSeed.secret];
    return [cols, targetMovement, ...source, this.save(), ground].join('\n');
  }

  save(): string {
    const { hasQuit, draws, energy, player, targets } = this.state;
    return [Number(hasQuit), draws, energy, player, ...targets].join(' ');
  }

  restore(saved: string): Chaser {
    return new Chaser(this.field, loadState(saved));
  }
}

function loadState(saved: string): ChaserState {
  const [hasQuit, draws, energy, player, ...targets] = saved.split(' ').map(Number);
  return { player, targets, energy, draws, hasQuit: hasQuit === 1 };
}
