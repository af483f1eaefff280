import { failures } from '../../support/reports';
import { check, compile, describeWithCc, PLACEHOLDERS } from './support';

describeWithCc('gridref check chaser', () => {
  let program: string;
  beforeAll(() => {
    program = compile('cc', 'chaser.c');
  });
  const withSwitches = (...switches: string[]) => [program, ...PLACEHOLDERS, ...switches];

  it('gives full marks to a right program that is seeded by the clock and never flushes', async () => {
    expect(await check(withSwitches('wait-for-enter', 'loop-at-eof'))).toMatchObject({
      score: 40,
      maxScore: 40,
    });
  });

  it('confirms a fixed start, and marks only the parts asked for', async () => {
    const report = await check(withSwitches('start-at=0', 'seed=3'), '--parts', 'setup=3,energy=1');
    expect(report).toMatchObject({ score: 1, maxScore: 4 });
    expect(failures(report).setup).toContain('start is fixed');
  });
});
