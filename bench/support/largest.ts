// Inputs at the server's limits.
const SIDE = 256;

export const LARGEST_ROOM = { rows: SIDE, cols: SIDE, layout: '500030002'.padEnd(SIDE * SIDE, '0') };
export const LARGEST_FIELD = { rows: SIDE, cols: SIDE, obstacles: 6_000, targets: 1_000, energy: 1_000_000 };

export const LONGEST_WALK = 'da'.repeat(50_000);
/** With 1,000 targets, a request takes only 1,000 keys. */
export const LONGEST_CHASE = 'da'.repeat(500);

export const UNKNOWN_FIELDS = JSON.stringify(
  Object.fromEntries(Array.from({ length: 90_000 }, (_, index) => [`f${index}`, 0])),
);

const ROWS = Array.from({ length: 8 }, (_, row) => [
  `#${(row < 4 ? '  $ ' : ' .  ').repeat(8)}#`,
  `#${' '.repeat(32)}#`,
]);
/** No search for the fewest moves ends in time. */
export const HARD_SEARCH = {
  xsb: ['#'.repeat(34), `#@${' '.repeat(31)}#`, ...ROWS.flat(), '#'.repeat(34)].join('\n'),
  optimize: 'moves',
  timeLimitMs: 60_000,
};
