import { readAssignment } from '../../../src/course/assignments/read';
import { read, refusalOf, TASK, withFields, withTask } from './support';

describe('YAML as people write it', () => {
  test('text that looks like a number stays as written', () => {
    const layout = '0011111053210000000000000000000';
    expect(read(withTask(`type: solve, layout: ${layout}, rows: 1, cols: 31`)).tasks[1]).toMatchObject({
      source: { layout },
    });
    expect(read(`id: 03\ntitle: 2027.10\ntasks: [{ id: 1e3, type: chase, points: 1 }]`)).toMatchObject({
      id: '03',
      title: '2027.10',
      tasks: [{ id: '1e3' }],
    });
  });

  test.each([
    ['keep: last', { keep: 'last' }],
    ['practice: no\nleaderboard: Yes', { practice: false, leaderboard: true }],
    ['title: no', { title: 'no' }],
    ['title: “Lab 3”\nkeep: ‘last’', { title: 'Lab 3', keep: 'last' }],
    ['title: “Boxes” and “chases”', { title: '“Boxes” and “chases”' }],
    ['title:\u00a0Boxes', { title: 'Boxes' }],
    ['title:\tBoxes\t# a comment', { title: 'Boxes' }],
    ['title:\nclosesAt:', { title: 'lab' }],
    ['closesAt: 2027-03-01 09:00:00 +13:00', { closesAt: '2027-02-28T20:00:00.000Z' }],
  ])('%j', (fields, expected) => {
    expect(read(withFields(fields))).toMatchObject(expected);
  });

  test('markers around the one document', () => {
    expect(read(`%YAML 1.1\n---\n${withFields('opensAt: 2027-03-01T09:00:00Z')}---\n`).id).toBe('lab');
  });

  test('a code fence', () => {
    expect(read(`\`\`\`yaml\n${withFields('')}\`\`\`\n`).id).toBe('lab');
  });

  test('UTF-16 with Windows line ends', () => {
    const text = `\ufeff${withFields('title: Tātai').replaceAll('\n', '\r\n')}`;
    expect(readAssignment(Buffer.from(text, 'utf16le')).title).toBe('Tātai');
  });

  test('tasks that share fields through an anchor', () => {
    const copies = Array.from({ length: 49 }, (_, n) => `  - { <<: *base, id: t${n} }\n`).join('');
    const { tasks } = read(`id: lab\ntasks:\n  - &base ${TASK}\n${copies}`);
    expect(tasks[49]).toEqual({ ...tasks[0], id: 't48' });
  });

  describe.each([
    ['an indented top row', ['  ###', '### #', '#@$.#', '#####']],
    ['an indented bottom row', ['#####', '#@$.#', '### #', '  ###']],
  ])('a board with %s', (_, rows) => {
    test.each(['|', '|-', '>', '| # the room'])('under xsb: %s', (header) => {
      const block = rows.map((row) => `        ${row}\n`).join('');
      const text = `id: lab\ntasks:\n  - xsb: ${header}\n${block}\n      # a note\n    id: a\n    type: solve\n    points: 1\n`;
      const xsb = rows.join('\n') + (header === '|-' ? '' : '\n');
      expect(read(text).tasks[0]).toMatchObject({ source: { xsb } });
    });
  });

  test('a row with a typing slip is not dropped as a comment', () => {
    const text =
      'id: lab\ntasks:\n- id: a\n  type: solve\n  points: 1\n  xsb: |\n      ###\n    #@$.#\n    ##x##\n';
    expect(refusalOf(text).message).toContain('unknown glyph "x"');
  });

  test.each([
    ['xsb:\n      #####\n      #@$.#', 'write "xsb: |"'],
    ['board:\n      - #####', 'a row in quotes'],
  ])('a board lost as a comment is explained', (board, advice) => {
    const text = `id: lab\ntasks:\n  - id: a\n    type: solve\n    points: 1\n    ${board}\n`;
    expect(refusalOf(text).message).toContain(advice);
  });
});

describe('a broken document', () => {
  test.each([
    ['id: lab\ntasks:\n\t- id: a', /line 3, column 1: indent with spaces/],
    ['id: lab\ntitle: Lab 3: boxes', /line 2, column 8: .*quote text/],
    ['id: lab\ntitle: “Lab 3: boxes”', /line 2, .*curly quotes/],
    ['id: lab\nattempts: 1\nattempts: 2', /line 3, column 1: the field "attempts" is given twice/],
    ['{"id": "a",\n "id": "b"}', /line 2, column 2: the field "id" is given twice/],
    ['{"id": "a",\n "tasks": [', /line 2/],
    ['// Lab 3\n{"id": "a"}', /line 1, column 1: start a comment with #/],
    ['id: *lab', /line 1, column 5: no anchor/],
    ['? [a]\n: 1', /line 1, .*plain text/],
  ])('%j is malformed', (text, detail) => {
    expect(refusalOf(text)).toMatchObject({
      code: 'malformed-request',
      message: expect.stringMatching(detail),
    });
  });

  const laughs = Array.from({ length: 12 }, (_, n) => `a${n + 1}: &a${n + 1} [${`*a${n},`.repeat(9)}]`);
  const merges = Array.from({ length: 40 }, (_, n) => `a${n + 1}: &a${n + 1} { <<: [*a${n}, *a${n}] }`);

  test.each([
    ['nothing', '# only a comment\n', 'is empty'],
    ['a list', '- id: lab', 'must be a set of fields'],
    ['two documents', `${withFields('')}---\n${withFields('')}`, 'second document starts at line 4'],
    ['an alias bomb', `a0: &a0 [x]\n${laughs.join('\n')}`, 'aliases'],
    ['a merge bomb', `a0: &a0 { x: 1 }\n${merges.join('\n')}`, 'aliases'],
    ['a bomb of empty merges', `a0: &a0 {}\n${merges.join('\n')}`, 'aliases'],
    ['a task that merges itself', 'id: lab\ntasks: [&a { <<: *a }]', 'aliases'],
    ['a list inside itself', 'id: lab\ntasks: &a [*a]', 'aliases'],
    ['deep brackets', '['.repeat(500_000), 'nested too deeply'],
    ['deep dashes', '- '.repeat(400_000), 'nested too deeply'],
    ['a huge list', `[${'1,'.repeat(400_000)}]`, 'far more parts'],
  ])('%s is invalid', (_, text, detail) => {
    expect(refusalOf(text)).toMatchObject({
      code: 'invalid-input',
      message: expect.stringContaining(detail),
    });
  });

  test('over 1 MB is too large', () => {
    expect(refusalOf('#'.repeat(1024 * 1024 + 1)).code).toBe('too-large');
  });
});
