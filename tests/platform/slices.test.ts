import { Account, Share } from '../../src/platform/fairness/account';
import { schedule } from '../../src/platform/fairness/scheduler';
import { mapEach, mapSlicesByWeight, readSlices, SLICE } from '../../src/platform/slices';

afterEach(() => jest.restoreAllMocks());

test('a slice stays within its weight, unless one item is heavier', async () => {
  const slices = await mapSlicesByWeight([4, 6, 1, 25, 0, 3], (item) => item, 10, String);
  expect(slices).toEqual(['4,6', '1', '25', '0,3']);
});

test('other work runs once the time of a slice is up', async () => {
  let now = 0;
  jest.spyOn(performance, 'now').mockImplementation(() => now);
  const order = [];
  schedule(new Account(new Share(false)), () => order.push('other'));
  const doubled = await mapEach([1, 100, 2], (cost) => {
    now += cost;
    order.push(cost);
    return cost === 2 ? Promise.resolve(4) : 2 * cost;
  });
  expect(doubled).toEqual([2, 200, 4]);
  expect(order).toEqual([1, 100, 'other', 2]);
});

test.each([0, SLICE - 1, SLICE, 2 * SLICE + 1])('a list of %i is read to its end', async (length) => {
  const all = Array.from({ length }, (_, index) => index);
  const read = async (last = -1, count) => all.slice(last + 1, last + 1 + count);
  expect(await readSlices(read)).toEqual(all);
});
