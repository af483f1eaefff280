import { Notation } from '../../../engine/notation';
import { Status } from '../../../engine/position';
import type { GameConsole } from '../../../play/commands/console';
import { formatLine } from '../../boxed-in/rules/notation';

const QUIT = 'You quit. Goodbye.';

export function boxedInConsole(title: string): GameConsole {
  return {
    heading: title === '' ? 'Boxed In' : `Boxed In: ${title}`,
    statusLine: ({ cursor }) => `Moves: ${cursor.step}\n`,
    ending(timeline) {
      const line = formatLine(timeline.movesBetween(0, timeline.cursor.step), Notation.Course);
      const verdict = timeline.position.status === Status.Won ? 'You win! Every target holds a box.' : QUIT;
      return line === '' ? verdict : `${verdict}\nYour moves: ${line}`;
    },
  };
}

export function chaserConsole(seed: number): GameConsole {
  return {
    heading: `CHASER, seed ${seed}`,
    // The board's own text ends with the energy.
    statusLine: () => '',
    ending({ position: { status } }) {
      if (status === Status.Won) return 'You win! Every target is arrested.';
      return status === Status.Lost ? 'You lose: you are out of energy.' : QUIT;
    },
  };
}
