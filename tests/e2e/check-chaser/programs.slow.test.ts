import { checkRuns } from '../../../src/games/chaser/checker/check';
import { failures } from '../../support/reports';
import faults from './programs/faults.json';
import styles from './programs/styles.json';
import { compile, describeWithCc, GAMES, record } from './support';

describeWithCc('the transcripts of a compiled program', () => {
  let program: string;
  beforeAll(() => {
    program = compile('cc', 'chaser.c');
  });

  describe.each(Object.entries(styles))('in the style: %s', (_, switches: string[]) => {
    const games = [GAMES[0], GAMES[2], GAMES[3], GAMES[9]];

    it('get full marks, with settings and without', () => {
      const runs = record(program, switches, games);
      expect(failures(checkRuns(runs))).toEqual({});
      expect(failures(checkRuns(runs.map(({ transcript, keys }) => ({ transcript, keys }))))).toEqual({});
    });

    it('still show their faults', () => {
      const report = checkRuns(record(program, [...switches, 'bonus=11', 'wrap'], games));
      expect(Object.keys(failures(report))).toEqual(['player-movement', 'energy']);
    });
  });

  it.each(['scan', 'offsets'])('give enough evidence, even unsteered, for the statistics (%s)', (reading) => {
    const report = checkRuns(record(program, [reading]));
    expect(report.score).toBe(40);
    expect(JSON.stringify(report)).not.toMatch(/the rate|whether the start/);
  });

  const cases = Object.entries(faults).flatMap(([part, ofPart]) =>
    Object.entries(ofPart).map(([switches, diagnosis]) => [switches, part, diagnosis]),
  );
  it.each(cases)('with the fault %s lose only %s', (switches, part, diagnosis) => {
    const report = checkRuns(record(program, switches.split(' ')));
    expect(failures(report)).toEqual({ [part]: expect.stringContaining(diagnosis) });
  });

  it.each([
    ['targets-first', 'target-movement'],
    ['merge', 'target-movement'],
    ['wrap', 'player-movement'],
    ['bonus=0', 'energy'],
    ['cost=2', 'energy'],
    ['lose-at=1', 'ending'],
  ])('with the fault %s and no final board lose only %s', (fault, part) => {
    expect(Object.keys(failures(checkRuns(record(program, [fault, 'final=0']))))).toEqual([part]);
  });
});
