import type { GameDefinition } from '../../engine/game-definition';
import { importLevelFiles } from './levels/level-files';
import { Collections } from './levels/service';
import { protocolTask } from './protocol';
import { formatLine, parseMoves } from './rules/notation';
import { BOXED_IN, BoxedIn } from './rules/position';
import { makeXsb } from './rules/xsb';
import { hintBoxedIn } from './solver/hint';
import { solveTask } from './task';
import { boxedInView } from './view';
import type { BoxedInDetails } from './wire';

export const boxedIn: GameDefinition<BoxedIn> = {
  kind: BOXED_IN,
  title: 'Boxed In',
  description: 'Push a box onto every target. It is the puzzle also known as Sokoban.',
  rulesVersion: 1,
  undoReveals: false,
  hintsBySearch: true,
  tasks: [solveTask, protocolTask],
  ...boxedInView,

  load: (deal) => BoxedIn.loadDeal(deal),
  parseMoves,
  formatLine,
  formatBoard(position, format) {
    if (format === 'xsb') return `${makeXsb(position.room())}\n`;
    return format === 'layout' ? position.room().layout : undefined;
  },
  details: (position): { boxedIn: BoxedInDetails } => ({
    boxedIn: { layout: position.room().layout, pushes: position.pushes, targetsLeft: position.targetsLeft },
  }),
  hint: ({ start, line }, timeLimitMs) => hintBoxedIn(start.room(), line, timeLimitMs),

  install: (context) => new Collections(context).installStarter(),
  importLevelFiles,
  starters: {
    'boxed-in-tests.c': async () => (await import('./checker/export/tester.js')).cTests(),
  },
};
