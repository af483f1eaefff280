import type { GameDefinition } from '../../engine/game-definition';
import { pointOf } from '../../engine/grid';
import { SolveStatus } from '../../engine/hint';
import { ControlKey, DIRECTIONS, type Key, keyTable } from '../../engine/keys';
import { Notation, parseKeys } from '../../engine/notation';
import { Status } from '../../engine/position';
import { invalid } from '../../platform/errors';
import { hintChaser } from './player/hint';
import { viewOf } from './player/play-out';
import { CHASER_SETTINGS } from './rules/deal';
import { Chaser, CHASER } from './rules/position';
import { chaseTask } from './task';
import { chaserView } from './view';
import type { ChaserDetails } from './wire';

const KEYS = keyTable<Key>([...DIRECTIONS, ControlKey.Undo, ControlKey.Quit]);

function requireKeysNotation(notation: Notation): void {
  if (notation !== Notation.Keys) throw invalid('notation', `${notation} is for Boxed In; CHASER takes keys`);
}

export const chaser: GameDefinition<Chaser> = {
  kind: CHASER,
  title: 'CHASER',
  description: 'Arrest every moving target before your energy runs out.',
  settings: CHASER_SETTINGS,
  rulesVersion: 1,
  undoReveals: true,
  hintsBySearch: false,
  tasks: [chaseTask],
  ...chaserView,

  load: (deal) => Chaser.loadDeal(deal),
  parseMoves(text, notation) {
    requireKeysNotation(notation);
    return parseKeys(text, KEYS);
  },

  formatLine(line, notation) {
    requireKeysNotation(notation);
    return line.toLowerCase();
  },

  details: ({ field, state }): { chaser: ChaserDetails } => ({
    chaser: {
      energy: state.energy,
      targetsLeft: state.targets.length,
      targets: state.targets.map((cell) => pointOf(cell, field.cols)),
      targetMovement: field.targetMovement,
      seed: 'seed' in field.randomSeed ? field.randomSeed.seed : undefined,
    },
  }),

  hint({ position }) {
    if (position.status === Status.Playing) return hintChaser(viewOf(position));
    return {
      status: position.status === Status.Won ? SolveStatus.Solved : SolveStatus.Unsolvable,
      key: null,
    };
  },
};
