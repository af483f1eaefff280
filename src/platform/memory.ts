import { getHeapStatistics, setFlagsFromString } from 'node:v8';
import { runInNewContext } from 'node:vm';

/** Below this size, collecting often would cost more time than the memory is worth. */
const SMALL_HEAP_BYTES = 72 * 1024 * 1024;
const GROWTH_PERCENT = { least: 15, most: 80 };
const CHECK_MS = 250;

/** On a machine with memory to spare, V8 would let each heap grow to four times what it holds. */
export function keepHeapsSmall(): void {
  const adjust = (): void => {
    const room = 100 * (SMALL_HEAP_BYTES / getHeapStatistics().used_heap_size - 1);
    const percent = Math.round(Math.min(GROWTH_PERCENT.most, Math.max(GROWTH_PERCENT.least, room)));
    setFlagsFromString(`--heap-growing-percent=${percent}`);
  };
  setInterval(adjust, CHECK_MS).unref();
}

let collect: unknown;

/** V8 does not count what native code holds for an object, such as a picture's pixels, and an idle thread never collects. */
export function collectGarbage(): void {
  if (collect === undefined) {
    setFlagsFromString('--expose-gc');
    collect = runInNewContext('gc');
  }
  if (typeof collect === 'function') Reflect.apply(collect, undefined, []);
}

/** A string that was cut from a longer one, such as a URL, keeps all of that in memory. Its copy does not. */
export function copyOf(text: string): string {
  return Buffer.from(text).toString();
}
