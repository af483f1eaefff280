import { createHmac } from 'node:crypto';
import type { RandomSeed } from '../../engine/random';
import { newSecretSeed } from '../../platform/ids';

/** A key of its own for each purpose. It gives away neither `key` nor any other that comes from it. */
export function deriveKey(key: string, ...purpose: readonly (string | number)[]): string {
  return createHmac('sha256', key).update(JSON.stringify(purpose)).digest('hex');
}

/** The `newSeed` for one deal of a task: the same series whenever `key` is the same, and with none a new one. */
export function seedsFrom(key: string | undefined): () => RandomSeed {
  if (key === undefined) return newSecretSeed;
  let drawn = 0;
  return () => ({ secret: deriveKey(key, drawn++) });
}
