/** The value with the most votes; of equals, the first. */
export function mostCommon<T>(values: readonly T[], votesOf: (value: T) => number = () => 1): T | undefined {
  const votes = new Map<T, number>();
  for (const value of values) votes.set(value, (votes.get(value) ?? 0) + votesOf(value));
  return [...votes].sort(([, a], [, b]) => b - a).at(0)?.[0];
}

export function gcd(a: number, b: number): number {
  return b === 0 ? a : gcd(b, a % b);
}
