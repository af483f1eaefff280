import { formatDuration, formatShare, formatTime, withLocalTimes } from '../../../src/web/ui/format';

test.each([
  [0, 300, '0%'],
  [1, 300, '0.3%'],
  [1, 5_000, '0.1%'],
  [1, 3, '33%'],
  [299, 300, '99.7%'],
  [4_999, 5_000, '99.9%'],
  [300, 300, '100%'],
])('%i of %i reads %s', (some, all, text) => expect(formatShare(some / all)).toBe(text));

test.each([
  [0, '0 seconds'],
  [690, '11 minutes 30 seconds'],
  [3_601, '1 hour 1 second'],
  [604_800, '7 days'],
])('%i seconds read %s', (seconds, text) => expect(formatDuration(seconds)).toBe(text));

test("the server's times become local, but examples and quoted text stay", () => {
  const time = '2027-03-01T09:00:00.000Z';
  expect(withLocalTimes(`It closes ${time}.`)).toBe(`It closes ${formatTime(time)}.`);
  const refusal = `"${time}" is wrong; write it like 2027-03-01T09:00:00+13:00`;
  expect(withLocalTimes(refusal)).toBe(refusal);
});
