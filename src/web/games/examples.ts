// Assignments to start from. None draws a warning from the server.

import type { Example } from '../course/new-assignment.js';
import { CHASE, NEW_ROOM, PROTOCOL, SOLVE } from './tasks.js';

export const EXAMPLES: readonly Example[] = [
  {
    name: 'rooms',
    title: 'First steps in Boxed In',
    about: 'Five small rooms, the same for everyone. It suits a first program that calls a web service.',
    description: 'Write a client that pushes every box onto a target, in each of the rooms.',
    tasks: [{ ...SOLVE.start, partial: 0.5 }],
  },
  {
    name: 'search',
    title: 'A search of your own',
    about: "A new Boxed In room for each attempt, so a friend's moves are of no use. Fewer moves earn more.",
    description:
      'Write a client that searches for a solution to a room that nobody has seen. A shorter solution earns more.',
    tasks: [{ id: 'own', type: 'solve', points: 20, generate: NEW_ROOM, efficiency: 0.5, partial: 0 }],
  },
  {
    name: 'chase',
    title: 'Finding paths in CHASER',
    about: 'Ten games on a crowded board, where finding paths decides the marks and luck hardly does.',
    description:
      'Write a client that finds its way round the obstacles, and arrests every target before its energy runs out.',
    tasks: [CHASE.start],
  },
  {
    name: 'http',
    title: 'Speaking HTTP',
    about: 'Seven drills in paging, waiting and safe retries. The winning moves are given away.',
    description:
      'Servers get busy, connections break, and other people change the same data. Here the server does these ' +
      'things on purpose. Make the starter cope with them, one drill at a time.',
    tasks: [PROTOCOL.start],
  },
];

/** The example on the upload page. */
export const EXAMPLE_FILE = `id: lab1
title: Finding paths
attempts: 3
tasks:
  - id: hunt
    type: chase
    points: 20
    games: 10
    rows: 14
    cols: 14
    obstacles: 70
    targets: 8
    energy: 50
    partial: 0
    fullMarksAt: 0.8
    closeHints: true`;
