import { hash, randomFillSync, randomInt } from 'node:crypto';

/** A class's start draws a hundred thousand ids and secrets, and a call of the generator costs far more than its bytes. */
const pool = Buffer.alloc(4_096);
let poolUsed = pool.length;

function randomText(bytes: number, encoding: BufferEncoding): string {
  if (poolUsed + bytes > pool.length) {
    randomFillSync(pool);
    poolUsed = 0;
  }
  return pool.toString(encoding, poolUsed, (poolUsed += bytes));
}

/** 128 random bits, safe in a URL. It never starts with `-`, which a command line would take for a flag. */
export function newId(): string {
  const id = randomText(16, 'base64url');
  return id.startsWith('-') ? newId() : id;
}

/** Below 2^31, so that it fits an `int` in any language. */
export function newSeed(): number {
  return randomInt(2 ** 31);
}

export function digest(text: string): string {
  return hash('sha256', text, 'base64url');
}

/** A key of 256 bits for a random stream that nobody can predict. */
export function newSecretSeed(): { secret: string } {
  return { secret: randomText(32, 'hex') };
}
