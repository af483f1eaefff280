import crypto, { createHash, randomBytes, randomInt } from 'node:crypto';

/** 128 random bits, safe in a URL. It never starts with `-`, which a command line would take for a flag. */
export function newId(): string {
  const id = randomBytes(16).toString('base64url');
  return id.startsWith('-') ? newId() : id;
}

/** Below 2^31, so that it fits an `int` in any language. */
export function newSeed(): number {
  return randomInt(2 ** 31);
}

/** It is three times as fast as a Hash object, but came only with Node 20.12. */
const { hash }: Partial<typeof crypto> = crypto;

export function digest(text: string): string {
  return hash ? hash('sha256', text, 'base64url') : createHash('sha256').update(text).digest('base64url');
}

/** A key of 256 bits for a random stream that nobody can predict. */
export function newSecretSeed(): { secret: string } {
  return { secret: randomBytes(32).toString('hex') };
}
