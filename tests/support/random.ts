import { openRng } from '../../src/engine/random';

/** Seeded choices for tests whose next step depends on the last answer. */
export function seededRandom(seed: number) {
  const rng = openRng({ seed });
  const between = (min: number, max: number) => min + rng.below(max - min + 1);
  const pick = <T>(choices: ArrayLike<T>) => choices[rng.below(choices.length)];
  return {
    between,
    pick,
    chance: (share: number) => rng.below(1_000_000) < share * 1_000_000,
    text: (alphabet: string, length: number) => Array.from({ length }, () => pick(alphabet)).join(''),
  };
}

export type Random = ReturnType<typeof seededRandom>;
