import { Meter } from '../../../src/platform/process/meter';
import { describeWith } from '../../support/needs';

beforeEach(() => jest.useFakeTimers());
afterEach(() => jest.useRealTimers());

/** The own time in ten seconds of a program that computes for half of them, and is asleep at some of the samples. */
function ownSeconds(isAsleep: (sample: number) => boolean) {
  const startedAt = performance.now();
  let sample = 0;
  const meter = new Meter(() => {
    const cpuSeconds = (performance.now() - startedAt) / 2000;
    // This process is running whenever it looks at itself, and no process has the id 0.
    const pid = isAsleep(sample++) ? 0 : process.pid;
    return [
      { pid, parent: 1, session: 1, startedAt: 0, isAlive: true, threads: 1, cpuSeconds, ownCpuSeconds: 0 },
    ];
  });
  jest.advanceTimersByTime(10_000);
  meter.stop();
  return Math.round(meter.usage.ownMs / 1000);
}

describeWith('/proc', process.platform === 'linux')('a program that computes for half of the time', () => {
  test('has had all of it if it sleeps for the rest, in short bursts', () => {
    expect(ownSeconds((sample) => sample % 6 < 3)).toBe(10);
  });

  test('has had half of it if it waits for a core', () => {
    expect(ownSeconds(() => false)).toBe(5);
  });
});
