import fc from 'fast-check';
import { openRng } from '../../src/engine/random';

function splitMix64(seed: number, index: number) {
  let z = BigInt.asUintN(64, BigInt(seed) + BigInt(index + 1) * 0x9e3779b97f4a7c15n);
  z = BigInt.asUintN(64, (z ^ (z >> 30n)) * 0xbf58476d1ce4e5b9n);
  z = BigInt.asUintN(64, (z ^ (z >> 27n)) * 0x94d049bb133111ebn);
  return z ^ (z >> 31n);
}

test('the 32-bit arithmetic agrees with SplitMix64 in BigInt, for any seed, draw and modulus', () => {
  const moduli = fc.oneof(fc.integer({ min: 1, max: 256 }), fc.integer({ min: 1, max: 2 ** 27 }));
  const draws = fc.oneof(
    fc.nat(),
    fc.maxSafeNat().map((n) => n % 2 ** 40),
  );
  const agrees = fc.property(fc.maxSafeNat(), draws, moduli, (seed, index, n) => {
    const rng = openRng({ seed }, index);
    return (
      rng.next() === splitMix64(seed, index) &&
      rng.below(n) === Number(splitMix64(seed, index + 1) % BigInt(n))
    );
  });
  expect(fc.check(agrees, { numRuns: 20_000 }).counterexample).toBeNull();
});

test('a property test gets the same cases on every run', () => {
  expect(fc.sample(fc.maxSafeNat())).toEqual(fc.sample(fc.maxSafeNat()));
});
