import fc from 'fast-check';
import { roundMarks } from '../../src/engine/report';

test('marks round as their first twelve digits do, however near a half they are', () => {
  const nearHalf = fc
    .tuple(fc.nat(1e9), fc.double({ min: -1, max: 1, noNaN: true }), fc.nat(12))
    .map(([whole, offset, digits]) => (whole + 0.5 + offset / 10 ** digits) / 100);
  fc.assert(
    fc.property(nearHalf, (marks) => {
      expect(roundMarks(marks)).toBe(Math.round(Number((marks * 100).toPrecision(12))) / 100);
    }),
    { numRuns: 5_000 },
  );
  expect([1.005, 2.675, 0].map(roundMarks)).toEqual([1.01, 2.68, 0]);
});
