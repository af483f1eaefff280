import { setFlagsFromString } from 'node:v8';
import { runInNewContext } from 'node:vm';

/**
 * On a machine with memory to spare, V8 would let each heap grow to four times what it holds. With much less growth
 * than this, collecting takes a seventh of a busy server's time.
 */
export function keepHeapsSmall(): void {
  setFlagsFromString('--heap-growing-percent=25');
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
