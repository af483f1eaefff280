import { readCollection } from '../../../../src/games/boxed-in/levels/read';
import { boardsOf, read, refusalOf, SMALL, TALL, titlesOf } from './support';

describe('boards', () => {
  test.each([
    ['letters and dashes', '#####\n#pb.#\n#####', SMALL],
    ['run lengths on one line', '5#|#@$.#|5#|', SMALL],
    ['run lengths in some rows', '5#\n#@$.#\n#####', SMALL],
    ['nested groups', '2(3#)|#2(2-)#|#-@$.#|#4_#|6#', TALL],
    ['a tab margin', TALL.replace(/^/gm, '\t'), TALL],
    ['e-mail quotes', TALL.replace(/^/gm, '> > '), TALL],
    ['no-break spaces', TALL.replaceAll(' ', '\xA0'), TALL],
    ['double spacing', TALL.replaceAll('\n', '\n\n'), TALL],
    ['a tab for spaces', '#########\n#@$.\t#\n#########', '#########\n#@$.    #\n#########'],
    ['a comment between rows', '#####\n:: aside\n#@$.#\n#####', SMALL],
    ['rules above and below', `-----\n${SMALL}\n-----`, SMALL],
  ])('%s', (_name, text, board) => {
    expect(boardsOf(read(text))).toEqual([board]);
  });

  test.each([
    ['an open side', '######\n#     \n  @$.#\n#    #\n######'.replace(/ +$/gm, '')],
    ['an open top', ' @$.\n#   #\n#####'],
    ['no walls', '@$.'],
    ['an empty row', `  #\n-\n${SMALL}`],
    ['ornaments outside', `  *\n${SMALL}\n $ $`],
    ['a solved start', '####\n#@*#\n####'],
  ])('loads a board with %s as it stands', (_name, board) => {
    const collection = read(`One\n${TALL}\n\nTwo\n${board}\n\nThree\n${SMALL}`);
    expect(boardsOf(collection)).toEqual([TALL, board, SMALL]);
    expect(titlesOf(collection)).toEqual(['One', 'Two', 'Three']);
  });

  test('banners, rules, tables and diagrams in comments are no levels', () => {
    const notes = '############\n# My rooms #\n############\n\n* * *\n\n+---+\n| 1 |\n+---+\n\n##########\n';
    const collection = read(`${notes}\nOne\n${SMALL}\nComment:\n${TALL}\nComment-End:\n`);
    expect(collection).toMatchObject({ levels: [{ index: 1, title: 'One' }], rejected: [] });
  });

  test('a board that is commented out is no level', () => {
    const text = `${SMALL.replace(/^/gm, ';')}\n\n;########\n${TALL}`;
    expect(read(text)).toMatchObject({ levels: [{ index: 1 }], rejected: [] });
  });

  test('a comment that is never closed swallows nothing', () => {
    const text = `${SMALL}\nComment:\nOpen\n\n${TALL}\nComment:\nClosed\nComment-End:`;
    expect(boardsOf(read(text))).toEqual([SMALL, TALL]);
  });

  test.each([
    ['a rule', `${SMALL}\n-----\n${TALL}`],
    ['a row-like title', `${SMALL}\n# Level 2 #\n${TALL}`],
    ['a line end', '5#|#@$.#|5#\n6#|#4-#|#-@$.#|#4-#|6#'],
  ])('%s is enough between two rooms', (_name, text) => {
    expect(boardsOf(read(text))).toEqual([SMALL, TALL]);
  });
});

describe('a broken level', () => {
  const around = (board: string) => read(`; 1\n${SMALL}\n; 2\n${board}\n; 3\n${SMALL}\n`);

  test.each([
    ['no person', TALL.replace('@', ' '), 6, 'no person'],
    ['two persons', TALL.replace('$', '@'), 6, '2 persons'],
    ['a blank line', TALL.replace('.#\n', '.#\n\n'), 9, 'blank line'],
    ['a note between rows', TALL.replace('.#\n', '.#\nmind this\n'), 9, 'no row'],
    ['a note after a row', TALL.replace('.#', '.# <- start here'), 8, 'no row'],
    ['a digit for a wall', TALL.replace('######', '##3###'), 6, '"3" in column 3'],
    ['a digit for a box', SMALL.replace('$', '4'), 7, '"4" in column 3'],
    ['course glyphs', '#####\n#XO*#\n#####', 7, '"X" in column 2'],
    ['a tab of unknown width', '#####\n#@$.\t#\n#####', 7, 'tab'],
    ['too many columns', `${'#'.repeat(257)}\n#@$.#\n#####`, 6, '3 × 257'],
    ['too many rows', `${SMALL}${'\n#####'.repeat(254)}`, 6, '257 rows'],
    ['an open bracket', '5#|#@$.#|5(#', 6, 'no partner'],
  ])('with %s is reported, and the rest load', (_name, board, line, reason) => {
    const collection = around(board);
    expect(collection.rejected).toEqual([{ index: 2, line, reason: expect.stringContaining(reason) }]);
    expect(collection.levels.map(({ index, title }) => [index, title])).toEqual([
      [1, '1'],
      [3, '3'],
    ]);
  });

  test.each([...'xO;:/!é'])('with %s in place of any one cell is reported at that line', (typo) => {
    for (let at = 0; at < TALL.length; at++) {
      if (TALL[at] === '\n') continue;
      const { levels, rejected } = around(TALL.slice(0, at) + typo + TALL.slice(at + 1));
      const line = 5 + TALL.slice(0, at).split('\n').length;
      expect({ at, loaded: levels.length, rejected }).toMatchObject({
        loaded: 2,
        rejected: [{ index: 2, line }],
      });
    }
  });

  test('sinks the file only if no level is usable', () => {
    expect(refusalOf(`\n${TALL.replace('@', ' ')}`)).toEqual({
      code: 'invalid-input',
      message: expect.stringContaining('Level 1, line 2: The level has no person'),
    });
    for (const text of ['', 'name,email\n']) expect(refusalOf(text).message).toMatch('no Sokoban board');
  });
});

describe('titles', () => {
  const file = (header: string, pattern: string, titles: string[]) =>
    header + titles.map((title) => pattern.replace('T', () => title).replace('B', () => SMALL)).join('');
  const NUMBERS = ['Room 1', 'Room 2', 'Room 3'];

  describe.each(['', 'My rooms\nMade for a class.\n\n'])('under the header %j', (header) => {
    test.each([
      'T\n\nB\n\n',
      'T\nB\n\n',
      'T\nB\n',
      '; T\nB\n',
      '; T\n\nB\n',
      '// T\nB\n\n',
      'T\nAuthor: Me\nB\n\n',
      'T\nB\nA remark.\n\n',
      'B\n; T\n\n',
      'B\n; T\n',
      'B\n\n; T\n\n',
      'B\nT\nA remark.\n\n',
    ])('%j', (pattern) => {
      expect(titlesOf(read(file(header, pattern, NUMBERS)))).toEqual(NUMBERS);
    });

    test.each([
      'B\nKEY\n\n',
      'B\nKEY\n',
      'Other\nB\n\nKEY\n\n',
      'KEY\nB\n\n',
      'KEY\nB\n',
      'KEY\nAuthor: Me\n\nB\n\n',
    ])('%j', (pattern) => {
      const text = header + NUMBERS.map((title) => pattern.replace('KEY', `Title: ${title}`)).join('');
      expect(titlesOf(read(text.replace(/^B$/gm, SMALL)))).toEqual(NUMBERS);
    });
  });

  test.each([
    '#50 (3)',
    '### 2 ###',
    '*** 2 ***',
    '### 2',
    '#1',
    '12',
    '1.',
    'B',
    'D',
    'Dull',
    'L2',
    'Part one: boxes',
    'Solution finder',
    '...',
  ])('%j is a title, with or without blank lines', (title) => {
    for (const gap of ['\n', '\n\n']) {
      expect(titlesOf(read(['First', TALL, `${title}\n${TALL}`].join(gap)))).toEqual(['First', title]);
    }
  });

  test('the header describes the collection, whose author is the default', () => {
    const text = `Title: Set\nAuthor: Us\nFor week one.\n\n${SMALL}\nTitle: A\n\n${SMALL}\nAUTHOR: Me\n`;
    expect(read(text)).toMatchObject({
      title: 'Set',
      description: 'For week one.',
      levels: [
        { title: 'A', author: 'Us' },
        { title: '', author: 'Me' },
      ],
    });
  });

  test('a title is one bounded line', () => {
    const [title] = titlesOf(read(`${SMALL}\nTitle: a\x1B[2J${'😀'.repeat(500)}`));
    expect(title).toBe(`a [2J${'😀'.repeat(97)}`);
  });
});

describe('solutions', () => {
  const LONG = `${'#'.repeat(17)}\n#@$${' '.repeat(12)}.#\n${'#'.repeat(17)}`;
  const WIN = 'R'.repeat(13);

  test.each([
    ['lower case', 'Solution\n13r', [WIN]],
    ['a count split over lines', 'Solution\nRl r1\n2R', [`Rlr${'R'.repeat(12)}`]],
    ['groups and a saved position', '2(3(RR))*R', [WIN]],
    ['moves after the key', 'Solution: 13R', [WIN]],
    ['moves past the win', '13Rlll', [WIN]],
    ['the same twice', 'One\n13R\n\nTwo\n13r', [WIN]],
    ['a saved game', 'SaveGame\n12R', []],
    ['a blocked move', 'u13R', []],
    ['reverse play', '[]13R', []],
    ['a bomb', '99999(99999(rl))13R', []],
  ])('%s', (_name, notes, solutions) => {
    expect(read(`${LONG}\n\n${notes}\n`).levels[0].solutions).toEqual(solutions);
  });
});

test('progress counts every board', () => {
  const onProgress = jest.fn();
  readCollection(Buffer.from(`${SMALL}\n\n${SMALL.replace('@', ' ')}`), { onProgress });
  expect(onProgress.mock.calls).toEqual([
    [1, 2],
    [2, 2],
  ]);
});
