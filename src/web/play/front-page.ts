import { page, tabs } from '../ui/components.js';
import type { Child } from '../ui/dom.js';

const GAMES = {
  'Boxed In': 'Push a box onto every target. Boxes cannot be pulled, so think ahead.',
  CHASER: 'Arrest every target before your energy runs out.',
};

/** The frame of the two pages on which a game is chosen. */
export function frontPage(game: keyof typeof GAMES, ...content: Child[]): HTMLElement {
  const aside = tabs(game, ['Boxed In', '#/play'], ['CHASER', '#/play/chaser']);
  return page({ title: `Play ${game}`, note: GAMES[game], aside }, ...content);
}
