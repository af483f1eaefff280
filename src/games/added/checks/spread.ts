// Faults hide in rare positions, so cases are drawn evenly from sorts of position, and not as often as play meets them.
import { Status } from '../../../engine/position';
import type { Rng } from '../../../engine/random';
import { groupBy } from '../../../platform/group-by';
import { isPlainObject } from '../answers';
import type { Reached } from './playouts';

/** Sorts items into groups. */
export type Feature<Item> = (item: Item) => string | number | undefined;

/** A text up to this long is an answer or a name, and a longer one may be a whole board. */
const SHORT = 16;
/** Within a group, a position after this many moves is half as likely as a deal, so that few cases are very long. */
const HALF_AS_LIKELY = 40;
const EARLY_TURNS = 64;

const knownChanges = new WeakMap<Reached, string>();

const POSITION_FEATURES: readonly Feature<Reached>[] = [
  ({ settings }) => settings,
  // Each early turn is a stage of its own, as a win on the last free cell is. Later stages grow longer.
  ({ turn }) => (turn <= EARLY_TURNS ? turn : EARLY_TURNS + 32 - Math.clz32(turn * turn)),
  ({ last }) => last?.move,
  changeOf,
];

/** Which fields of the state the last move changed. That tells a push from a walk, and one way to lose from another. */
function changeOf(reached: Reached): string | undefined {
  if (!reached.last || knownChanges.has(reached)) return knownChanges.get(reached);
  const [before, after] = [reached.last.from, reached].map(({ state }): unknown => JSON.parse(state));
  if (!isPlainObject(before) || !isPlainObject(after)) return undefined;
  const change = Object.entries(after).flatMap(([name, value]) => {
    const text = JSON.stringify(value);
    if (text === JSON.stringify(before[name])) return [];
    return text.length > SHORT || /\d/.test(text) ? name : name + text;
  });
  knownChanges.set(reached, change.join());
  return change.join();
}

/** Equal for texts of one sort: a short one stands for itself, and a long one for the characters that it uses. */
export function shapeOf(text: string): string {
  return text.length <= SHORT ? text : [...new Set(text)].sort().join('');
}

/**
 * Gives all of `items`, in an order of which every beginning is well spread. Half are from games in play, and the
 * endings share the other half. Within each status, every feature takes its turn, and so does each of its groups.
 */
export function* spread<Item extends { readonly reached: Reached }>(
  items: readonly Item[],
  rng: Rng,
  features: readonly Feature<Item>[] = [],
): Generator<Item> {
  const shuffled = items
    .map((item) => ({ item, rank: rng.below(2 ** 24) * (HALF_AS_LIKELY + item.reached.turn) }))
    .sort((a, b) => a.rank - b.rank)
    .map(({ item }) => item);
  const all = [...features, ...POSITION_FEATURES.map((feature) => (item: Item) => feature(item.reached))];
  const byFeatures = (alike: readonly Item[]): Iterator<Item> => {
    const given = new Set<Item>();
    function* unseen(group: readonly Item[]): Generator<Item> {
      for (const item of group) if (!given.has(item) && given.add(item)) yield item;
    }
    return inTurn(all.map((feature) => inTurn([...groupBy(alike, feature).values()].map(unseen))));
  };
  const byStatus = groupBy(shuffled, ({ reached }) => reached.status);
  const playing = byFeatures(byStatus.get(Status.Playing) ?? []);
  byStatus.delete(Status.Playing);
  yield* inTurn([inTurn([...byStatus.values()].map(byFeatures)), playing]);
}

/** Takes one item from each source, round and round, until all are empty. */
function* inTurn<Item>(sources: readonly Iterator<Item>[]): Generator<Item> {
  for (let left = sources; left.length > 0;) {
    const again: Iterator<Item>[] = [];
    for (const source of left) {
      const next = source.next();
      if (next.done) continue;
      again.push(source);
      yield next.value;
    }
    left = again;
  }
}
