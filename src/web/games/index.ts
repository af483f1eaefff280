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

/** The example on the upload page. */
export const EXAMPLE_ASSIGNMENT = `id: lab1
title: Boxes and chases
attempts: 3
tasks:
  - id: first
    type: solve
    points: 10
    level: starter/1
  - id: hunt
    type: chase
    points: 20
    games: 10`;
