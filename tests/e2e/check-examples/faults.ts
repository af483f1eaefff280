import type { Example } from './hand-ins';

const CRASH = /crash/i;
const LOOP = /loop/i;

export const CONNECT_FOUR: Example = {
  kind: 'connect-four',
  needs: 'cc',
  solution: ['solution.c', 'connect4.h'],
  leftovers: ['a.out', 'c4_abcd123.o', 'Debug/Connect4.exe', '.DS_Store'],
  faults: {
    'one-diagonal': { part: 'outcome', change: [' || StartsLine(board, row, col, 1, -1)', ''] },
    'last-column': { part: 'outcome', change: ['c >= COLS ||', 'c >= COLS - 1 ||'] },
    'top-row': {
      part: 'outcome',
      change: ['StartsLine(board, row, col, 0, 1)', '(row > 0 && StartsLine(board, row, col, 0, 1))'],
    },
    'full-board': { part: 'outcome', change: ['empty == 0 ? DRAW : PLAYING', 'PLAYING'], says: /returned 3/ },
    'win-on-the-last-cell': {
      part: 'outcome',
      change: [
        'int empty = 0;',
        'int empty = 0, full = 0; for (int c = 0; c < COLS; c++) full += board[0][c] != EMPTY; if (full == COLS) return DRAW;',
      ],
      says: /returned 3/,
    },
    'draw-a-move-early': { part: 'outcome', change: ['empty == 0 ?', 'empty <= 1 ?'] },
    'line-wraps-round': {
      part: 'outcome',
      change: ['c < 0 || c >= COLS', 'c < 0 || r * COLS + c >= ROWS * COLS'],
    },
    'column-7': { part: 'drop', change: ['col >= COLS) return -1', 'col > COLS) return -1'] },
    'full-column': { part: 'drop', change: ['while (row >= 0 &&', 'while (row > 0 &&'] },
    'numbers-from-1': { part: 'print', change: ['printf("%d ", col)', 'printf("%d ", col + 1)'] },
    crash: { part: 'print', change: ['printf("%c ",', 'printf("%s ",'], says: CRASH },
    loop: { part: 'drop', change: ['!= EMPTY) row--;', '!= EMPTY) row - 1;'], says: LOOP },
    missing: { part: 'drop', change: [/DropDisc(?=.*\{)/, 'dropDisk'], says: /DropDisc is missing/ },
    'no-semicolon': { part: 'outcome', change: ['empty++;', 'empty++'], says: /compile/ },
  },
};

export const MINESWEEPER: Example = {
  kind: 'minesweeper',
  needs: 'python3',
  solution: ['minesweeper.py'],
  leftovers: ['__pycache__/grid_utils.cpython-311.pyc', '.DS_Store'],
  faults: {
    'flag-stays': { part: 'flag', change: ['self.seen[cell] = COVERED', 'pass'] },
    'one-diagonal': {
      part: 'open',
      change: ['other in self.mines for', 'other in self.mines and other != (cell[0] + 1, cell[1] - 1) for'],
    },
    'last-column': {
      part: 'open',
      change: ['other in self.mines for', 'other in self.mines and other[1] < self.cols - 1 for'],
    },
    'no-diagonal-cascade': {
      part: 'open',
      change: ['[other].isdigit():', '[other].isdigit() and (other[0] == cell[0] or other[1] == cell[1]):'],
    },
    'cascade-stops-at-flags': {
      part: 'open',
      change: ['not self.seen[other].isdigit()', 'self.seen[other] == COVERED'],
    },
    'opens-a-flag': { part: 'open', change: ['self.seen[cell] != COVERED', 'self.seen[cell].isdigit()'] },
    'flagged-mine-stays-hidden': {
      part: 'loss',
      change: ['for mine in self.mines}', 'for mine in self.mines if self.seen[mine] != FLAG}'],
    },
    'flags-prevent-a-win': {
      part: 'win',
      change: [
        /all\(mark.*\):/,
        'list(self.seen.values()).count(COVERED) == len(self.mines) and FLAG not in self.seen.values():',
      ],
    },
    'win-a-cell-early': {
      part: 'win',
      change: [
        /all\(mark.*\):/,
        'sum(not mark.isdigit() for mark in self.seen.values()) <= len(self.mines) + 1:',
      ],
    },
    crash: { part: 'loss', change: ['{mine: MINE for', '{mine: BOMB for'], says: /NameError/ },
    loop: {
      part: 'flag',
      change: [
        'elif self.seen[cell] == FLAG:\n            self.seen[cell] = COVERED',
        'else:\n            while self.seen[cell] == FLAG: self.seen[cell] == COVERED',
      ],
      says: LOOP,
    },
    missing: { part: 'loss', change: [/self\.seen\.update.*/, 'self.explode()'], says: /explode/ },
  },
};

export const GAME_2048: Example = {
  kind: '2048',
  needs: 'javac',
  solution: ['solution/Row.java', 'solution/Board.java'],
  leftovers: ['out/Row.class', 'src/Board.class', '.DS_Store'],
  faults: {
    'double-merge': {
      part: 'slide',
      change: [
        'tiles[i++] : tiles[i];',
        'tiles[i++] : tiles[i]; if (merges && i + 1 < tiles.length && tiles[i + 1] == slid[next - 1]) slid[next - 1] += tiles[++i];',
      ],
    },
    'one-merge-a-row': { part: 'points', change: ['points += 2', 'points = 2'] },
    'three-alike': { part: 'points', change: ['points += 2 * tiles[i++]', 'points += 2 * tiles[i]'] },
    'last-column': { part: 'status', change: ['row > 0 &&', 'row > 0 && col < grid.length - 1 &&'] },
    'win-on-a-stuck-board': {
      part: 'status',
      change: [
        'if (tile >= goal) return "won";',
        'if (tile >= goal) return status(grid, Integer.MAX_VALUE).equals("lost") ? "lost" : "won";',
      ],
    },
    crash: { part: 'slide', change: ['i + 1 < tiles.length && ', ''], says: /ArrayIndexOutOfBounds/ },
    loop: {
      part: 'points',
      change: [
        'if (tiles[i] == tiles[i - 1]) points += 2 * tiles[i++]',
        'while (tiles[i] == tiles[i - 1]) points += 2 * tiles[i]',
      ],
      says: LOOP,
    },
    missing: { part: 'points', change: ['int points(', 'int score('], says: /method points\(int\[\]\)/ },
    'no-semicolon': { part: 'status', change: ['return "won";', 'return "won"'], says: /compile/ },
  },
};

export const CROSSING: Example = {
  kind: 'crossing',
  needs: 'c++',
  solution: ['crossing.cpp'],
  leftovers: ['crossing', 'obj/Swamp.o', '.DS_Store'],
  faults: {
    'last-column-is-never-dealt': { part: 'deal', change: ['% (cols - 2)', '% (cols - 3)'], says: /never/ },
    'hazards-overlap': { part: 'deal', change: ["if (swamp[r][c] != '.') continue;", ''] },
    'seeds-each-deal': {
      part: 'deal',
      change: ['void deal() {', 'void deal() { std::srand(1);'],
      says: /never/,
    },
    'top-row': { part: 'walk', change: ['row > 0', 'row > 1'] },
    'wraps-round': { part: 'walk', change: ["'s' && row < rows - 1) row++", "'s') row = (row + 1) % rows"] },
    'mud-is-cheap': { part: 'energy', change: ['? 3 : 1', '? 2 : 1'] },
    'energy-below-0': { part: 'energy', change: ['std::max(0, energy - cost)', 'energy - cost'] },
    'win-on-the-last-energy': {
      part: 'endings',
      change: ['(game.hasWon() ?', '(game.energy > 0 && game.hasWon() ?'],
      says: /You win/,
    },
    'pits-are-safe': { part: 'endings', change: [" || swamp[row][col] == 'O'", ''], says: /You lose/ },
    crash: {
      part: 'deal',
      change: ["if (key == 'n') game.deal();", "if (key == 'n') game.swamp.at(game.rows).clear();"],
      says: CRASH,
    },
    loop: {
      part: 'deal',
      change: ["swamp.assign(rows, std::string(cols, '.'))", "swamp.resize(rows, std::string(cols, '.'))"],
      says: LOOP,
    },
  },
};
