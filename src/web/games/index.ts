import type { View } from '../ui/navigation.js';
import { levelPage } from './boxed-in/level-page.js';
import { pickerPage } from './boxed-in/level-picker.js';
import { chaserGamePage, dealPage } from './chaser/pages.js';

/** The pages that belong to one game. No other file outside a game's folder names one. */
export const GAME_ROUTES: Readonly<Record<string, View>> = {
  '': pickerPage,
  play: pickerPage,
  'play/boxed-in': pickerPage,
  'play/levels/*': pickerPage,
  'play/levels/*/*': levelPage,
  'play/chaser': dealPage,
  'play/chaser/game': chaserGamePage,
};
