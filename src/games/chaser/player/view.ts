import type { Direction } from '../../../engine/keys';
import type { Chaser } from '../rules/position';
import type { TargetMovement } from '../rules/turn';

/** What a student's program sees of a game: nothing of the random stream. */
export interface ChaserView {
  readonly board: readonly string[];
  readonly energy: number;
  readonly targetMovement: TargetMovement;
}

export type Strategy = (view: ChaserView) => Direction;

export function viewOf(position: Chaser): ChaserView {
  return {
    board: position.board(),
    energy: position.state.energy,
    targetMovement: position.field.targetMovement,
  };
}
