import { callerKey } from '../../src/platform/idempotency';

const fingerprintOf = (request: unknown) => callerKey(null, '/url', 'key', request).fingerprint;

test("a request's fingerprint ignores the order of its fields, at any depth", () => {
  expect(fingerprintOf({ id: 'lab', tasks: [{ points: 1, type: 'solve' }] })).toBe(
    fingerprintOf({ tasks: [{ type: 'solve', points: 1 }], id: 'lab' }),
  );
});

test('it changes with a value, a name, or the order of a list', () => {
  const requests = [{ a: [1, 2] }, { a: [1, 3] }, { b: [1, 2] }, { a: [2, 1] }, { a: { 0: 1, 1: 2 } }];
  expect(new Set(requests.map(fingerprintOf)).size).toBe(requests.length);
});
