import { hash, randomBytes, randomInt } from 'node:crypto';

/** 128 random bits, safe in a URL. It never starts with `-`, which a command line would take for a flag. */
export function newId(): string {
  const id = randomBytes(16).toString('base64url');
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
  return { secret: randomBytes(32).toString('hex') };
}
