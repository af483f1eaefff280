// The built-in types of task, as the assignment form shows them.

import { DRILL_GUIDE } from '../course/drill-guide.js';
import type { Field } from '../course/form/field.js';
import { EFFICIENCY, MAX_KEYS, type TaskForm } from '../course/form/task-forms.js';

const ROWS: Field = { name: 'rows', label: 'Rows' };
const COLS: Field = { name: 'cols', label: 'Columns' };
const PAR: Field = {
  name: 'par',
  label: 'Par',
  hint: 'The most moves that earn full marks. If it is empty, the solver finds it.',
};
const PARTIAL: Field = {
  name: 'partial',
  label: 'Partial credit',
  look: 'share',
  hint: 'What a game that is not won earns, times the share of its targets that are done.',
};

export const NEW_ROOM = { rows: 8, cols: 8, boxes: 2, minMoves: 15, maxMoves: 30 };
/** The board is crowded and the energy ample, so that finding paths decides the marks and luck hardly does. */
const CROWDED = { rows: 14, cols: 14, obstacles: 70, targets: 8 };

export const SOLVE: TaskForm = {
  title: 'Boxed In rooms',
  start: { id: 'rooms', type: 'solve', points: 10, levels: 'starter/1-5', efficiency: 0, partial: 0 },
  sources: [
    {
      title: 'Stored levels',
      start: { levels: 'starter/1-5' },
      fields: [
        {
          name: 'levels',
          label: 'Levels',
          required: true,
          hint: 'A collection or a range, such as starter or starter/1-5.',
        },
        {
          name: 'pick',
          label: 'Levels to pick',
          hint: 'Each attempt draws this many in secret. If it is empty, all are played.',
        },
        {
          name: 'practiceLevels',
          label: 'Practice levels',
          hint: 'Other levels for practice, which keep these hidden.',
        },
      ],
    },
    {
      title: 'One stored level',
      start: { level: 'starter/1' },
      fields: [
        {
          name: 'level',
          label: 'Level',
          required: true,
          outdates: 'par',
          hint: 'Its collection and number, such as starter/1.',
        },
        PAR,
      ],
    },
    {
      title: 'New for each attempt',
      start: { generate: NEW_ROOM },
      fields: [
        {
          name: 'generate',
          label: 'The room to generate',
          fields: [
            ROWS,
            COLS,
            { name: 'boxes', label: 'Boxes' },
            { name: 'minMoves', label: 'Lowest par' },
            { name: 'maxMoves', label: 'Highest par' },
          ].map((field) => ({ ...field, required: true })),
        },
      ],
    },
    {
      title: 'Drawn here',
      start: { xsb: '#######\n#@ $ .#\n#######' },
      fields: [
        {
          name: 'xsb',
          label: 'Room',
          look: 'board',
          required: true,
          outdates: 'par',
          hint: '# is a wall, @ the player, $ a box and . a target. On a target, a box is * and the player +.',
        },
        PAR,
      ],
    },
  ],
  fields: [EFFICIENCY, PARTIAL, MAX_KEYS],
  omits: ['games', 'layout'],
};

export const CHASE: TaskForm = {
  title: 'CHASER games',
  start: {
    id: 'hunt',
    type: 'chase',
    points: 20,
    games: 10,
    ...CROWDED,
    energy: 50,
    partial: 0,
    fullMarksAt: 0.8,
    closeHints: true,
  },
  sources: [
    {
      title: 'Dealt at random',
      start: CROWDED,
      fields: [ROWS, COLS, { name: 'obstacles', label: 'Obstacles' }, { name: 'targets', label: 'Targets' }],
    },
    {
      title: 'Drawn here',
      start: { board: ['P..#...', '.#...#.', '...#..T'] },
      fields: [
        {
          name: 'board',
          label: 'Board',
          required: true,
          hint: 'P is the player, T a target, # an obstacle and . an empty cell.',
        },
      ],
    },
  ],
  fields: [
    { name: 'games', label: 'Games', hint: 'Each has an equal share of the points.' },
    { name: 'energy', label: 'Energy', hint: 'At the start of each game.' },
    {
      name: 'targetMovement',
      label: 'Targets move by',
      hint: 'With offsets, a target may also stay where it is.',
    },
    PARTIAL,
    {
      name: 'fullMarksAt',
      label: 'Full marks at',
      look: 'share',
      hint: 'At 80%, eight wins in ten earn all the points.',
    },
    {
      name: 'closeHints',
      label: 'Hints are closed',
      hint: 'Otherwise a client can follow the hints in a copy of its game.',
    },
  ],
};

const DRILLS = Object.keys(DRILL_GUIDE);

export const PROTOCOL: TaskForm = {
  title: 'HTTP drills',
  start: { id: 'manners', type: 'protocol', points: 35, drills: DRILLS },
  fields: [
    {
      name: 'drills',
      label: 'Drills',
      options: DRILLS,
      hint: "Each has an equal share of the points, and the students' page explains it.",
    },
  ],
};

export const TASK_FORMS: readonly TaskForm[] = [SOLVE, CHASE, PROTOCOL];
