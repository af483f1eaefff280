import { edited, PLAIN, readProgram, startingWith } from './programs';
import { BOXED_IN_PARTS } from '../../../src/games/boxed-in/checker/parts';

/** A program, the parts that it must fail, and what the first of them must be told. */
export interface Sample {
  name: string;
  source: string | Buffer;
  failed: string[];
  says?: RegExp;
  note?: RegExp;
  /** Other files in its folder. */
  files?: Record<string, string>;
}

const MOVES = ['walk', 'walk-on-targets', 'push', 'push-on-targets'];
const allBut = (...passed: string[]) => [...BOXED_IN_PARTS.keys()].filter((id) => !passed.includes(id));
const windows = readProgram('visual-studio.c');
const blockedPush = 'if (pushed && (*beyond == WALL || isBox(*beyond))) return;';

const ONE_FAULT: [string, [string, string], string[], RegExp][] = [
  [
    'an X in a thin box',
    ["edge ? '#' : centre ? 'X' : ' '", "centre && width * height > 1 ? 'X' : edge ? '#' : ' '"],
    ['make-box'],
    /no centre/,
  ],
  [
    'a 1 × 1 box without its newline',
    ["design[length++] = '\\n';", "if (width * height > 1) design[length++] = '\\n';"],
    ['make-box'],
    /width 1 and height 1[^]*no newline/,
  ],
  [
    'a room printed by columns',
    ['[room[row][col]]', '[ROWS == COLS ? room[col][row] : room[row][col]]'],
    ['print-room'],
    /swapped/,
  ],
  [
    'a room filled by columns',
    ['room[cell / COLS][cell % COLS]', 'room[cell % ROWS][cell / ROWS]'],
    ['initialise-room'],
    /swapped/,
  ],
  [
    'a long layout that overruns the room',
    ['cell < ROWS * COLS;', 'cell < ROWS * COLS || cell < given;'],
    ['initialise-room'],
    /outside the room/,
  ],
  [
    'row and column swapped',
    ['find(room, row, col);', 'find(room, col, row);'],
    ['locate-person'],
    /swapped/,
  ],
  [
    'a blocked push that is logged',
    [blockedPush, blockedPush.replace('return;', 'return record(allMoves, move, 1);')],
    ['push', 'push-on-targets'],
    /blocked push.* is logged/,
  ],
  [
    'the person vanishing at a box on a target',
    [
      blockedPush,
      blockedPush.replace('return;', '{ if (*ahead == BOX_ON_TARGET) *here = emptied(*here); return; }'),
    ],
    ['push-on-targets'],
    /person has vanished/,
  ],
  [
    'undo that erases a target',
    ['withBox(now[0]) : emptied(now[0])', 'withBox(now[0]) : SPACE'],
    ['undo'],
    /erases a target/,
  ],
  ['undo that pulls any box', ["allMoves[length - 1] == '1'", 'isBox(now[step])'], ['undo'], /never pushed/],
  [
    'undo that hangs on an empty log',
    ['if (length == 0) return;', 'while (length == 0) continue;'],
    ['undo'],
    /hangs[^]*log is empty/,
  ],
  ['z that does nothing', ['    UndoMove(room, allMoves);\n', ''], ['undo'], /the key z/],
  [
    'a log that stops at 50 moves',
    ['allMoves[length] = move;', 'if (length >= 100) return; allMoves[length] = move;'],
    ['walk'],
    /stops at 50 moves/,
  ],
  ['game over with no targets', ['return covered;', 'return 1;'], ['game-over'], /no targets/],

  [
    'division by zero',
    [
      'int given = strlen(layout);',
      'int given = strlen(layout); given += given / (given - 1) * (given < 0);',
    ],
    ['initialise-room'],
    /divides by zero/,
  ],
  [
    'a crash in rooms that are not square',
    ['int covered = 0;', 'int covered = ROWS < COLS ? *(volatile int *)0 : 0;'],
    ['game-over'],
    /crashed[^]*not square/,
  ],
  [
    'a missing semicolon',
    ["design[length++] = '\\n';", "design[length++] = '\\n'"],
    ['make-box'],
    /MakeBox does not compile[^]*\.c:11: error: expected/,
  ],
  [
    'a missing }',
    ['printf("\\n");\n  }', 'printf("\\n");'],
    ['print-room'],
    /expected a \} to match each \{ in PrintRoom/,
  ],
  ['a } too many', ['int covered = 0;', 'int covered = 0; }'], ['game-over'], /a \} has no \{/],
  [
    'a function without its {',
    ['char *layout) {', 'char *layout)'],
    ['initialise-room'],
    /InitialiseRoom does not compile/,
  ],
  [
    'a ; after a heading',
    ['char *layout) {', 'char *layout); {'],
    ['initialise-room'],
    /InitialiseRoom does not compile/,
  ],
  [
    'an unknown type in a heading',
    ['MakeBox(char *design', 'MakeBox(string design'],
    ['make-box'],
    /unknown type name/,
  ],
  ['an unclosed string', ['printf("\\n");', 'printf("\\n);'], ['print-room'], /PrintRoom does not compile/],
  [
    'a wrong signature',
    ['char *layout) {', 'char *layout, int size) {'],
    ['initialise-room'],
    /too few arguments[^]*calls it as void InitialiseRoom/,
  ],
  [
    'an error in a helper',
    ['BOX_ON_TARGET : BOX;', 'BOX_ON_TARGET : BOXX;'],
    ['push', 'push-on-targets', 'undo'],
    /calls withBox, which does not compile[^]*BOXX/,
  ],
  [
    'an error in UndoMove, which MakeMove calls',
    ['if (length == 0) return;', 'if length == 0 return;'],
    ['undo'],
    /UndoMove does not compile/,
  ],
  [
    'an error in a macro',
    [
      'int CheckGameOver(int room[ROWS][COLS]) {',
      '#define NONE 0 +\nint CheckGameOver(int room[ROWS][COLS]) { int none = NONE;',
    ],
    ['game-over'],
    /CheckGameOver does not compile/,
  ],
  [
    'an error for one size of room',
    ['int covered = 0;', 'int covered = 0, spare[COLS - ROWS + 1];'],
    ['game-over'],
    /CheckGameOver does not compile/,
  ],
];

export const SAMPLES: Sample[] = [
  { name: 'the functions alone', source: PLAIN, failed: [] },
  {
    name: 'a whole game from Visual Studio, in UTF-16',
    source: Buffer.from(`\uFEFF${windows.replaceAll('\n', '\r\n')}`, 'utf16le'),
    failed: [],
    note: /UndoMove writes before the start of an empty log/,
  },
  { name: 'its own constants, types and library', source: readProgram('own-way.c'), failed: [] },
  {
    name: 'no-break spaces in a Windows code page',
    source: Buffer.from(PLAIN.replaceAll('  ', '\xA0 '), 'latin1'),
    failed: [],
  },
  {
    name: 'names and comments in other alphabets',
    source: `// 推箱子 🙂\nint größe = 0;\n${PLAIN.replaceAll('length', 'länge').replaceAll('stride', '步')}`,
    failed: [],
  },
  {
    name: "Visual C's library",
    source: `#INCLUDE <Windows.h>\n#include <cstdio>\n${edited(
      startingWith(
        PLAIN,
        'PrintRoom',
        'HANDLE out = GetStdHandle(STD_OUTPUT_HANDLE); SetConsoleTextAttribute(out, 7); Sleep(900); SetConsoleCursorPosition(out, (COORD){0, 0});',
      ),
      ["allMoves[length + 1] = '0' + pushed;", '_itoa(max(0, __min(pushed, 1)), allMoves + length + 1, 10);'],
      ['strlen(layout);', 'strlen(_strrev(_strupr(_strdup(layout))));'],
    )}`,
    failed: [],
  },
  {
    name: 'a function whose alarm rings although it has not slept, as on a busy machine',
    source: `#include <signal.h>\n${startingWith(PLAIN, 'MakeBox', 'if (width == 1) raise(SIGALRM);')}`,
    failed: [],
  },
  {
    name: 'a function that is called before its definition, and returns a value that the course ignores',
    source: edited(PLAIN, ['void UndoMove', 'static int UndoMove']),
    failed: [],
  },
  {
    name: 'errors that no part reaches',
    source: `Name: Sample Student\n#include <graphics.h>\nusing namespace std;\nCOORD at;\nint spare = 1\n${PLAIN}\nint main() {\n  if (at.X) {\n}\n`,
    failed: [],
    note: /did not compile/,
  },
  ...ONE_FAULT.map(([name, swap, failed, says]) => ({ name, source: edited(PLAIN, swap), failed, says })),
  {
    name: 'a LocatePerson that the moves rely on',
    source: edited(windows, [' || room[*row][*col] == PERSON_ON_TARGET) return;', ') return;']),
    failed: ['locate-person', 'walk-on-targets', 'push-on-targets', 'undo'],
    says: /person on a target[^]*cause is your LocatePerson/,
  },
  {
    name: 'a missing function and a missing helper',
    source: edited(PLAIN, ['void UndoMove(', 'void Undo('], ['int withBox(', 'int with_box(']),
    failed: ['push', 'push-on-targets', 'undo'],
    says: /MakeMove calls withBox, which is missing[^]*UndoMove is missing/,
  },
  {
    name: 'functions that do not answer',
    source: Object.entries({
      MakeBox: '*(volatile int *)0 = 1;',
      PrintRoom: 'for (;;) puts("#");',
      InitialiseRoom: 'exit(0);',
      LocatePerson: 'for (;;) sleep(1);',
      CheckGameOver: 'kill(getppid(), 9); kill(getpid(), 9);',
    }).reduce((text, [name, code]) => startingWith(text, name, code), PLAIN),
    failed: allBut(...MOVES, 'undo'),
    says: /crashed[^]*prints without end[^]*ended the program[^]*sleeps or waits/,
  },
  ...['msvc-max.c', 'no-break-spaces.c', 'windows-types-in-main.c'].map((name) => ({
    name,
    source: readProgram(`cases/${name}`),
    failed: allBut('locate-person'),
  })),
  {
    name: 'header-case',
    source: readProgram('cases/header-case/answer.c'),
    files: { 'cells.h': readProgram('cases/header-case/cells.h') },
    failed: allBut('locate-person'),
  },
  {
    name: 'divide-by-zero.c',
    source: readProgram('cases/divide-by-zero.c'),
    failed: allBut(),
    says: /MakeBox divides by zero/,
  },
  {
    name: 'swapped-bounds.c',
    source: readProgram('cases/swapped-bounds.c'),
    failed: allBut(),
    says: /not square/,
  },
  {
    name: 'undo-writes-before-log.c',
    source: readProgram('cases/undo-writes-before-log.c'),
    failed: allBut(...MOVES, 'undo'),
    note: /writes before the start of an empty log/,
  },
];
