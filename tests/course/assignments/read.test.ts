import { stringify } from 'yaml';
import { inTask } from '../../../src/course/assignments/task';
import { invalid, notFound } from '../../../src/platform/errors';
import { parseZonedTime } from '../../../src/platform/text/time';
import { read, refusalOf, TASK, withFields, withTask } from './support';

const GENERATE = 'generate: { rows: 8, cols: 8, boxes: 2, minMoves: 15, maxMoves: 30 }';

describe('a good assignment', () => {
  const generate = { rows: 8, cols: 8, boxes: 2, minMoves: 15, maxMoves: 30 };
  const document = {
    id: 'lab3',
    opensAt: '2027-03-01T09:00:00+13:00',
    tasks: [
      { id: 'first', type: 'solve', points: 10, level: 'starter/1', par: 4 },
      { id: 'own', type: 'solve', points: 20, efficiency: 0.5, generate },
      { id: 'hunt', type: 'chase', points: 20, energy: 5, void: true },
    ],
  };

  test.each([
    ['YAML', stringify(document)],
    ['JSON', JSON.stringify(document)],
    ['JSON indented with tabs', JSON.stringify(document, null, '\t')],
  ])('in %s gets its defaults', (_, text) => {
    const solve = { type: 'solve', void: false, partial: 0, maxKeys: undefined };
    expect(read(text)).toStrictEqual({
      id: 'lab3',
      title: 'lab3',
      opensAt: '2027-02-28T20:00:00.000Z',
      attempts: 3,
      practice: true,
      keep: 'best',
      timeLimitSeconds: 600,
      leaderboard: false,
      tasks: [
        { ...solve, id: 'first', points: 10, efficiency: 0, source: { level: 'starter/1' }, par: 4 },
        { ...solve, id: 'own', points: 20, efficiency: 0.5, generate },
        {
          id: 'hunt',
          type: 'chase',
          points: 20,
          void: true,
          games: 10,
          partial: 0.5,
          fullMarksAt: 1,
          closeHints: false,
          settings: { energy: 5 },
        },
      ],
    });
  });

  test('may stand at every limit', () => {
    const tasks = Array.from({ length: 50 }, (_, n) => ({ id: `t${n}`, type: 'chase', points: 1, games: 4 }));
    const limits = { id: 'x'.repeat(64), attempts: 1000, timeLimitSeconds: 2_592_000 };
    expect(read(JSON.stringify({ ...limits, tasks }))).toMatchObject({ ...limits, tasks });
  });
});

describe('a bad field', () => {
  test.each([
    ['attempts: 0', 'attempts', 'whole number from 1 to 1,000'],
    ['attempts: 1.5', 'attempts', 'whole number'],
    ['attempts: "3"', 'attempts', 'not the text "3"'],
    ['attempts:', 'attempts', 'is empty'],
    ['timeLimitSeconds: 2592001', 'timeLimitSeconds', '2,592,000'],
    ['keep: worst', 'keep', 'best or last'],
    ['practice: 1', 'practice', 'true or false'],
    ['title: "a\\0b"', 'title', 'control characters'],
    ['closes_at: x', 'closes_at', 'did you mean closesAt?'],
    ['timeLimit: 5', 'timeLimit', 'did you mean timeLimitSeconds?'],
    ['colour: red', 'colour', 'the fields here are id, title'],
    ['__proto__: { attempts: 9 }', '__proto__', 'not a known field'],
    ['opensAt: 2027-03-01T09:00:00', 'opensAt', 'has no time zone'],
    ['opensAt: 2027-03-01T13:00+13:00\nclosesAt: 2027-03-01T00:00Z', 'closesAt', 'after opensAt'],
  ])('%s', (fields, field, message) => {
    expect(refusalOf(withFields(fields))).toMatchObject({
      code: 'invalid-input',
      errors: [{ field, message: expect.stringContaining(message) }],
    });
  });

  test.each(['..', 'a/b', 'a b', 'é', '""', 'x'.repeat(65)])('id: %s', (id) => {
    expect(refusalOf(`id: ${id}\ntasks: [${TASK}]`).errors).toMatchObject([{ field: 'id' }]);
  });

  test.each([
    ['type: race', '.type', 'solve or protocol or chase'],
    ['type: solve', '', 'exactly one of'],
    [`type: solve, level: a/1, ${GENERATE}`, '.generate', 'does not go with level'],
    [`type: solve, par: 3, ${GENERATE}`, '.par', 'does not go with generate'],
    [`type: solve, rows: 3, ${GENERATE}`, '.rows', 'inside generate'],
    [`type: solve, ${GENERATE.replace('30', '3')}`, '.generate.maxMoves', 'at least minMoves'],
    [`type: solve, ${GENERATE.replace('30', '30, seed: 1')}`, '.generate.seed', 'in secret'],
    ['type: solve, level: a/1, efficiency: 50', '.efficiency', 'from 0 to 1'],
    ['type: solve, level: a/1, efficency: 1', '.efficency', 'did you mean efficiency?'],
    ['type: solve, level: a/1, games: 2', '.games', 'only with type: chase'],
    ['type: solve, layout: 532, rows: 1', '.cols', 'required with layout'],
    ['type: solve, xsb: "#@@$.#"', '.xsb', 'exactly one person'],
    ['type: solve, board: ["X?"]', '.board', 'unknown glyph'],
    ['type: chase, seed: 1', '.seed', 'in secret'],
    ['type: chase, games: 101', '.games', 'from 1 to 100'],
    ['type: chase, partial: .nan', '.partial', 'from 0 to 1'],
    ['type: chase, energy: 1', '.energy', 'from 2'],
    ['type: chase, rows: 3, cols: 3', '.obstacles', 'leave no cell'],
    ['type: chase, board: [P.T], targets: 2', '.targets', 'does not go with board'],
  ])('of a task: %s', (fields, field, message) => {
    const { errors } = refusalOf(withTask(fields));
    expect(errors).toEqual([{ field: `tasks[1]${field}`, message: expect.stringContaining(message) }]);
    expect(errors[0].message).toContain('task "second"');
  });

  test('is reported for several tasks at once', () => {
    const { errors } = refusalOf(`id: lab\ntasks: [${TASK}, ${TASK}, { type: chase, id: c }, 7]`);
    expect(errors.map(({ field }) => field)).toEqual(['tasks[1].id', 'tasks[2].points', 'tasks[3]']);
    expect(errors[2].message).toContain('task number 4');
  });

  test.each([
    [0, 1, '1 to 50 tasks'],
    [51, 1, '1 to 50 tasks'],
    [3, 67, '201 games'],
  ])('%i tasks of %i games', (length, games, message) => {
    const tasks = Array.from({ length }, (_, n) => ({ id: `t${n}`, type: 'chase', points: 1, games }));
    expect(refusalOf(JSON.stringify({ id: 'lab', tasks })).message).toContain(message);
  });

  test('never makes a long message', () => {
    const keys = Array.from({ length: 500 }, (_, n) => `${'k'.repeat(500)}${n}: 1`);
    expect(refusalOf(withFields(keys.join('\n'))).message.length).toBeLessThan(1500);
  });
});

describe('parseZonedTime', () => {
  test.each([
    ['2027-03-01T09:00:00+13:00', '2027-02-28T20:00:00.000Z'],
    ['2027-03-01 9:00 -0530', '2027-03-01T14:30:00.000Z'],
    ['2028-02-29t23:59:59.123456z', '2028-02-29T23:59:59.123Z'],
    ['2027-03-01 09:00 UTC', '2027-03-01T09:00:00.000Z'],
  ])('reads %s', (text, utc) => {
    expect(parseZonedTime('at', text)).toBe(Date.parse(utc));
  });

  test.each([
    ['2027-03-01', 'no time of day'],
    ['2027-03-01 09:00', 'no time zone'],
    ['2027-03-01 09:00 EST', 'no time zone'],
    ['2027-03-01T09:00+15:00', 'no time zone'],
    ['2027-02-29T09:00Z', 'not a real date'],
    ['2027-13-01T09:00Z', 'not a real date'],
    ['2027-03-01T25:00Z', 'not a real date'],
    ['0027-03-01T09:00Z', '1970 to 9999'],
    ['01/03/2027 09:00Z', 'not a date and time'],
  ])('refuses %s', (text, message) => {
    expect(() => parseZonedTime('at', text)).toThrow(message);
  });
});

test('inTask places a refusal in its task, and keeps the code', () => {
  expect(inTask({ id: 'own' }, 2, invalid('level', 'cannot be solved')).errors).toEqual([
    { field: 'tasks[2].level', message: 'cannot be solved (in task "own")' },
  ]);
  expect(inTask({ id: 'own' }, 2, notFound('such level'))).toMatchObject({
    code: 'not-found',
    errors: [{ field: 'tasks[2]' }],
  });
});
