// Faults hide in rare positions, so cases are drawn evenly from sorts of position, and not as often as play meets them.
import { Status } from '../../../engine/position';
import { openRng } from '../../../engine/random';
import { groupBy } from '../../../platform/group-by';
import { isPlainObject } from '../answers';
import type { Reached } from './reached';

/** Sorts items into groups. */
export type Feature<Item> = (item: Item) => string | number | undefined;

/** A text up to this long is an answer or a name, and a longer one may be a whole board. */
const SHORT = 16;
/** Within a group, a position after this many moves is half as likely as a deal, so that few cases are very long. */
const HALF_AS_LIKELY = 40;
const EARLY_TURNS = 64;
/** Features take time to work out, so only this many items of one status are grouped. The rest follow. */
const MAX_GROUPED = 2_500;

const POSITION_FEATURES: readonly Feature<Reached>[] = [
  ({ settings }) => settings,
  // The stage of the game, in steps that grow longer.
  ({ turn }) => 32 - Math.clz32(turn * turn),
  // On a board that fills up, the turn says how many cells are free, and the last few are the hardest.
  ({ turn }) => (turn <= EARLY_TURNS ? turn : undefined),
  ({ last }) => last?.move,
  changeOf,
];

/** Which fields of the state the last move changed. That tells a push from a walk, and one way to lose from another. */
function changeOf({ last, state }: Reached): string | undefined {
  if (!last) return undefined;
  const [before, after] = [last.from.state, state].map((json): unknown => JSON.parse(json));
  if (!isPlainObject(before) || !isPlainObject(after)) return undefined;
  const change = Object.entries(after).flatMap(([name, value]) => {
    const text = JSON.stringify(value);
    if (text === JSON.stringify(before[name])) return [];
    return text.length > SHORT || /\d/.test(text) ? name : name + text;
  });
  return change.join();
}

/** Equal for texts of one sort: a short one stands for itself, and a long one for the characters that it uses. */
export function shapeOf(text: string): string {
  return text.length <= SHORT ? text : [...new Set(text)].sort().join('');
}

/**
 * Puts `items` in an order of which every beginning is well spread. Half are from games in play, and the endings
 * share the other half. Within each status, every feature takes its turn, and so does each of its groups.
 */
export function spread<Item>(
  items: readonly Item[],
  positionOf: (item: Item) => Reached,
  features: readonly Feature<Item>[] = [],
): Item[] {
  const rng = openRng({ seed: 0 });
  const shuffled = items
    .map((item) => ({ item, rank: rng.below(2 ** 16) * (HALF_AS_LIKELY + positionOf(item).turn) }))
    .sort((a, b) => a.rank - b.rank)
    .map(({ item }) => item);
  const all = [...features, ...POSITION_FEATURES.map((feature) => (item: Item) => feature(positionOf(item)))];
  const byFeatures = (alike: readonly Item[]): Item[] => {
    const grouped = alike.slice(0, MAX_GROUPED);
    const orders = all.map((feature) => inTurn([...groupBy(grouped, feature).values()]));
    return [...new Set(inTurn(orders)), ...alike.slice(MAX_GROUPED)];
  };
  const byStatus = groupBy(shuffled, (item) => positionOf(item).status);
  const playing = byFeatures(byStatus.get(Status.Playing) ?? []);
  byStatus.delete(Status.Playing);
  return inTurn([inTurn([...byStatus.values()].map(byFeatures)), playing]);
}

/** The first item of each list, then the second of each, and so on. */
function inTurn<Item>(lists: readonly (readonly Item[])[]): Item[] {
  const items: Item[] = [];
  for (let at = 0, left = lists; left.length > 0; at++) {
    left = left.filter((list) => at < list.length);
    for (const list of left) items.push(list[at]);
  }
  return items;
}
