import { SharedReads } from '../../src/platform/concurrency';

test('callers share a read, but never one that began before they asked', async () => {
  const reads = new SharedReads();
  let count = 0;
  let late;
  const read = async () => {
    late ??= Promise.all([reads.run('key', read), reads.run('key', read)]);
    return ++count;
  };
  expect(await Promise.all([reads.run('key', read), reads.run('key', read)])).toEqual([1, 1]);
  expect(await late).toEqual([2, 2]);
});

test('a read that fails does not fail the next', async () => {
  const reads = new SharedReads();
  await expect(reads.run('key', () => Promise.reject(new Error('down')))).rejects.toThrow('down');
  expect(await reads.run('key', async () => 'up')).toBe('up');
});
