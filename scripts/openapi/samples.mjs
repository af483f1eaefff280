// Sample answers: what the server says as the introduction's games are played. A test holds them to that.

const WATCH_ID = 'pQ2sH9uJ4eKx6BfN0aGz1w';
const withId = (game) => ({ id: '3mXbR0Zq8kT1vYcW5nLd7A', ...game });

function dealt(kind, board, [row, col], legalMoves, details) {
  return {
    watchId: WATCH_ID,
    kind,
    status: 'playing',
    version: 0,
    turn: 0,
    rows: board.length,
    cols: board[0].length,
    board,
    player: { row, col },
    actions: [...legalMoves],
    legalMoves: [...legalMoves],
    canUndo: false,
    canRedo: false,
    ...details,
  };
}

const room = (middleRow, col, legalMoves, layout) =>
  dealt('boxed-in', ['#######', '#     #', middleRow, '#     #', '#######'], [2, col], legalMoves, {
    boxedIn: { layout, pushes: 0, targetsLeft: 1 },
  });

const ROOM = room('#X O *#', 1, 'wsd', '11111111000001150302110000011111111');
const AFTER_A_STEP = {
  ...room('# XO *#', 2, 'wasd', '11111111000001105302110000011111111'),
  version: 1,
  turn: 1,
  canUndo: true,
};
const BOARD_TEXT = `${AFTER_A_STEP.board.join('\n')}\n`;

const CHASE = dealt(
  'chaser',
  [
    '..#.......',
    '..#.......',
    '.#...#....',
    '.#.T....T.',
    'P...T.....',
    '...T#...##',
    '#......T..',
    '.#....#.#.',
    '....##....',
    '.#........',
  ],
  [4, 0],
  'wsd',
  {
    chaser: {
      energy: 20,
      targetsLeft: 5,
      targets: [
        { row: 3, col: 8 },
        { row: 5, col: 3 },
        { row: 3, col: 3 },
        { row: 4, col: 4 },
        { row: 6, col: 7 },
      ],
      targetMovement: 'neighbours',
      seed: 42,
    },
  },
);

const RINK = dealt(
  'ice',
  [
    '.........#',
    '...#......',
    '....#.....',
    '......##..',
    '..#...#...',
    '...###..E#',
    '..........',
    '.......#P.',
  ],
  [7, 8],
  'wd',
  { details: { distance: 2, seed: 42 } },
);

/** By operation, in the order of play. Swagger UI makes up the others' samples from their schemas. */
export const SAMPLES = {
  getHealth: { status: 'ok' },
  getReadiness: { status: 'ok' },
  makeBox: '############\n#          #\n#    XX    #\n#          #\n############\n',
  createChaserGame: withId(CHASE),
  createAddedGame: withId(RINK),
  createBoxedInGame: withId(ROOM),
  makeMoves: withId({ ...AFTER_A_STEP, outcomes: ['moved'] }),
  getGame: withId(AFTER_A_STEP),
  watchGame: AFTER_A_STEP,
  getBoard: BOARD_TEXT,
  watchBoard: BOARD_TEXT,
  getMoves: 'd',
  watchMoves: 'd',
  getHint: { status: 'solved', key: 'd', movesLeft: 2 },
  undoMoves: withId({ ...ROOM, version: 2, canRedo: true }),
  redoMoves: withId({ ...AFTER_A_STEP, version: 3 }),
  restartGame: withId({ ...ROOM, version: 4 }),
};
