import fc from 'fast-check';
import { checkRuns } from '../../../../src/games/chaser/checker/check';
import { findUnmatched } from '../../../../src/games/chaser/checker/judge/targets';
import { failures } from '../../../support/reports';

/** Each screen is its rows and then its energy, with slashes between. */
function transcriptOf(...screens: string[]) {
  return screens
    .map((screen) => `${screen.replace(/\/(-?\d+)$/, '/Energy: $1').replaceAll('/', '\n')}\nMove: `)
    .join('');
}

function faultsOf(keys: string, ...screens: string[]) {
  return failures(checkRuns([{ transcript: transcriptOf(...screens), keys }]));
}

describe('a step', () => {
  it.each([
    ['a chain of targets', 'a', 'P..../.TTT./9', 'P..../..TTT/8'],
    ['a target in the cell that the player left', 'd', 'P../T../9', 'TP./.../8'],
    ['an arrest on the last unit of energy', 'd', 'PT./..T/1', '.P./..T/10'],
    ['keys in upper case, on lines', 'D\r\nQ\r\n', 'P../..T/9', '.P./..T/8'],
  ])('may show %s', (_, keys, before, after) => {
    expect(faultsOf(keys, before, after)).toEqual({});
  });

  it.each([
    ['target-movement', 'jumps', 'a', 'P..../T.T../9', 'P..../..TT./8'],
    ['target-movement', 'before the player', 'd', 'PT./.../9', '.PT/.../8'],
    ['target-movement', 'before the player', 'd', 'P.T/T../9', '.P./T../18'],
    ['target-movement', 'merge', 'a', 'P.T/..T/9', 'P../..T/8'],
    ['player-movement', 'more than once', 'd', 'P../..T/9', 'PP./..T/8'],
    ['player-movement', 'wrong cell', 'd', 'P../..T/9', '..P/..T/8'],
    ['energy', 'blocked move is free', 'aq', 'P../..T/9', 'P../..T/9'],
    ['setup', 'Obstacles move', 'a', 'P.#/..T/9', 'P#./..T/8'],
  ])('costs only %s for "%s"', (part, diagnosis, keys, before, after) => {
    expect(faultsOf(keys, before, after)).toEqual({ [part]: expect.stringContaining(diagnosis) });
  });

  it('is shown with its turn and both boards', () => {
    expect(faultsOf('sa', 'P.#/..T/9', '..#/P.T/8', '.T#/..P/7')['player-movement']).toBe(
      [
        'The player wraps round the edge. The edge blocks a move.',
        'Game 1, turn 2, key a (left): the player should be at row 1, column 0, but it is at row 1, column 2.',
        'before        after',
        '. . #         . T #',
        'P . T         . . P',
        'Energy: 8     Energy: 7',
      ].join('\n'),
    );
  });

  it('is explained exactly when some order of single moves gives it', () => {
    const size = { rows: 3, cols: 4 };
    const isNear = (a: number, b: number) =>
      Math.abs((a >> 2) - (b >> 2)) <= 1 && Math.abs((a % 4) - (b % 4)) <= 1;
    const canPlay = (waiting: number[], moved: number[], goal: number[]): boolean =>
      waiting.length === 0 ||
      waiting.some((from) => {
        const others = waiting.filter((cell) => cell !== from);
        const free = goal.filter((to) => isNear(from, to) && !others.includes(to) && !moved.includes(to));
        return free.some((to) => canPlay(others, [...moved, to], goal));
      });
    const cells = fc.uniqueArray(fc.nat(11), { minLength: 4, maxLength: 4 });
    fc.assert(
      fc.property(cells, cells, (from, to) => {
        expect(findUnmatched(size, from, new Set(to)) === undefined).toBe(canPlay(from, [], to));
      }),
      { numRuns: 500 },
    );
  });
});

describe('the ending', () => {
  it('needs no board after the last turn', () => {
    expect(faultsOf('dddq', 'P.T/.../9', '.PT/.../8')).toEqual({});
    expect(faultsOf('aaaq', 'P.T/.../2', 'P.T/.../1')).toEqual({});
  });

  it('is early at an arrest on the last unit of energy', () => {
    expect(faultsOf('addq', 'PT./..T/2', 'PT./..T/1')).toEqual({
      ending: expect.stringContaining('last unit'),
    });
  });

  it('ignores what a program prints once its keys have run out', () => {
    expect(faultsOf('d', 'P../..T/9', '.P./..T/8', '..P/.T./3')).toEqual({});
  });

  it('gives no marks for turns to a program that plays none', () => {
    expect(checkRuns([{ transcript: transcriptOf('P../..T/9'), keys: 'sdwq' }]).score).toBe(20);
  });
});

describe('a check', () => {
  const run = { transcript: transcriptOf('P../..T/9', '.P./..T/8'), keys: 'dq' };

  it('passes with a note where evidence is short', () => {
    const { score, parts } = checkRuns([run]);
    expect(score).toBe(40);
    expect(parts[4].feedback).toContain('too little evidence to judge the rate');
  });

  it('judges counts only where settings are given', () => {
    expect(failures(checkRuns([{ ...run, settings: { targets: 2 } }]))).toEqual({
      setup: expect.stringContaining('1 target, not 2'),
    });
  });

  it('picks parts and sets their marks', () => {
    const report = checkRuns([run], 'energy=2.5,setup');
    expect(report).toMatchObject({ score: 12.5, parts: [{ id: 'energy' }, { id: 'setup' }] });
  });

  it('scores 0 without a board, and says what was expected', () => {
    const { score, parts } = checkRuns([{ transcript: 'P = player\nSegmentation fault\n', keys: 'q' }]);
    expect(score).toBe(0);
    expect(parts[0].feedback).toContain('Energy: 20');
  });

  it.each([
    [[], 'from 1 to 500 runs'],
    [[run, { ...run, keys: 'dx' }], 'runs[1].keys: unknown character "x" at position 1'],
  ])('refuses bad runs (%#)', (runs, message) => {
    expect(() => checkRuns(runs)).toThrow(message);
  });

  it('reads past a clear-screen code wherever unflushed output puts it', () => {
    const bytes = Buffer.from(
      '│\x1b[1mP\x1b[0m  │\r\n│  T│\r\nEnergy: 19\r\n> │ P │\r\n│  T│\r\nEnergy: 18\r\n> ',
    );
    for (let at = 0; at < bytes.length; at++) {
      const pieces = [bytes.subarray(0, at), Buffer.from('\x1b[H\x1b[2J\x1b[3J'), bytes.subarray(at)];
      const report = checkRuns([{ transcript: Buffer.concat(pieces).toString(), keys: 'dq' }]);
      expect(failures(report)).toEqual({});
      expect(report.parts[3].feedback).toContain('No fault in 1 turn.');
    }
  });

  it.each([
    ['P', '@', 'the player'],
    ['#', 'O', 'an obstacle'],
    ['#', '*', 'an obstacle'],
    ['#', '█', 'an obstacle'],
    ['.', '~', 'an empty cell'],
    ['.', '0', 'an empty cell'],
    ['T', 'X', 'a target'],
    ['P', '🙂', 'the player'],
  ])('names %s drawn as %s, and marks the rest as if it were right', (usual, other, role) => {
    const draw = (rows: string) => [...rows.replaceAll(usual, other)].join(' ').replaceAll(' / ', '/');
    const screens = [
      `${draw('P..#./.#.../...T./#...T/..#..')}/9`,
      `${draw('.P.#./.#.../..T../#...T/..#..')}/7`,
    ];
    expect(faultsOf('dq', ...screens)).toEqual({
      interaction: expect.stringContaining(`"${other}" for ${role}`),
      energy: expect.stringContaining('from 9 to 7'),
    });
  });

  it.each(['Energy:\n%', 'ENERGY LEFT\n-----\n  %/20', 'Targets  Energy\n1        %'])(
    'reads the energy in %j',
    (form) => {
      const screen = (rows: string, energy: string) => `${rows}\n${form.replace('%', energy)}\nMove: `;
      const transcript = screen('P..\n..T', '9') + screen('.P.\n..T', '7');
      expect(failures(checkRuns([{ transcript, keys: 'dq' }]))).toEqual({
        energy: expect.stringContaining('from 9 to 7'),
      });
    },
  );

  it('gives a report for any text', () => {
    const pieces = [
      'P',
      'T',
      '#',
      '.',
      '-',
      ' ',
      ' ',
      '|',
      '\n',
      '\n',
      '\r',
      '1',
      '\x1b[',
      'Energy: 2',
      '> ',
    ];
    const transcript = fc.string({ unit: fc.constantFrom(...pieces), size: 'medium' });
    const keys = fc.string({ unit: fc.constantFrom(...'wasdq') });
    fc.assert(
      fc.property(transcript, keys, (transcript, keys) => {
        const report = checkRuns([{ transcript, keys }]);
        expect(report.maxScore).toBe(40);
        expect(JSON.stringify(report)).not.toMatch(/NaN|undefined/);
      }),
      { numRuns: 1_000 },
    );
  });
});
