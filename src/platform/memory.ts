import { getHeapStatistics, setFlagsFromString } from 'node:v8';
import { runInNewContext } from 'node:vm';

/**
 * On a machine with memory to spare, V8 would let each heap grow to four times what it holds. With much less growth
 * than this, collecting takes a seventh of a busy server's time.
 */
export function keepHeapsSmall(): void {
  setFlagsFromString('--heap-growing-percent=25');
}

/** Garbage that is worth a collection. That takes about 10 ms, but also throws away much of the compiled code. */
const LITTER_BYTES = 24 * 2 ** 20;

let collect: unknown;
let nativeBytes = 0;
let keptBytes = 0;

/** V8 does not count what native code holds for an object, such as a picture's pixels. */
export function noteNativeBytes(bytes: number): void {
  nativeBytes += bytes;
}

export function collectGarbage(): void {
  if (collect === undefined) {
    setFlagsFromString('--expose-gc');
    collect = runInNewContext('gc');
  }
  if (typeof collect === 'function') Reflect.apply(collect, undefined, []);
}

/** For a thread that is about to be idle, and would then never collect by itself. */
export function collectIfLittered(): void {
  const { used_heap_size: heap, external_memory: buffers } = getHeapStatistics();
  if (heap + buffers + nativeBytes < keptBytes + LITTER_BYTES) return;
  collectGarbage();
  nativeBytes = 0;
  keptBytes = getHeapStatistics().used_heap_size;
}

/** A string that was cut from a longer one, such as a URL, keeps all of that in memory. Its copy does not. */
export function copyOf(text: string): string {
  return Buffer.from(text).toString();
}
