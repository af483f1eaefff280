import { closeSync, fstatSync, ftruncateSync, openSync, readSync, writeSync } from 'node:fs';
import path from 'node:path';

export const STREAM_NAMES = ['input', 'output', 'errors'] as const;
export const OUTPUT_MEGABYTES = 1;

const MAX_OUTPUT_BYTES = OUTPUT_MEGABYTES * 2 ** 20;
/** Messages for debugging may well be longer than the answer. */
const MAX_ERROR_BYTES = 16 * MAX_OUTPUT_BYTES;
/** Enough for the trace of a Java stack that overflowed. */
const KEPT_ERROR_BYTES = 256 * 1024;

/**
 * The files that are a program's standard streams. A pipe would not do, since what is left in one when Node's
 * `process.exit` is called depends on how fast it was read.
 */
export class Streams {
  private readonly descriptors: number[] = [];

  /** Call it before a program may enter `folder`. The files stay open, so no link can take their place. */
  open(folder: string): void {
    for (const name of STREAM_NAMES) this.descriptors.push(openSync(path.join(folder, name), 'r+'));
  }

  close(): void {
    for (const descriptor of this.descriptors.splice(0)) closeSync(descriptor);
  }

  get hasOverflowed(): boolean {
    const [, output, errors] = this.descriptors;
    return fstatSync(output).size > MAX_OUTPUT_BYTES || fstatSync(errors).size > MAX_ERROR_BYTES;
  }

  /** Makes ready for a run. */
  reset(stdin: string): void {
    const [input, ...outputs] = this.descriptors;
    ftruncateSync(input, writeSync(input, stdin, 0));
    for (const descriptor of outputs) {
      if (fstatSync(descriptor).size === 0) continue;
      ftruncateSync(descriptor, 0);
      // When a file that was emptied is next closed, ext4 sends it to the disk. That is quick while it is still empty.
      closeSync(openSync(`/dev/fd/${descriptor}`, 'r'));
    }
  }

  stdout(): string {
    const [, output] = this.descriptors;
    return read(output, 0, Math.min(fstatSync(output).size, MAX_OUTPUT_BYTES));
  }

  stderr(): string {
    const [, , errors] = this.descriptors;
    const { size } = fstatSync(errors);
    return read(errors, Math.max(0, size - KEPT_ERROR_BYTES), size);
  }
}

function read(descriptor: number, start: number, end: number): string {
  if (start === end) return '';
  const bytes = Buffer.allocUnsafe(end - start);
  return bytes.toString('utf8', 0, readSync(descriptor, bytes, 0, bytes.length, start));
}
