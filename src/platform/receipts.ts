import { createCipheriv, createDecipheriv, createHmac, randomBytes } from 'node:crypto';
import { promisify } from 'node:util';
import { deserialize, serialize } from 'node:v8';
import { constants, deflate, inflate } from 'node:zlib';
import type { Statement } from './db/database';
import { ErrorCode, Refusal } from './errors';
import {
  findEarlierResult,
  type IdempotencyKey,
  idempotencyRecord,
  type IdempotencyStore,
  insertIdempotencyRecord,
} from './idempotency';

/** An idempotency key whose whole result is kept, encrypted because it may hold tokens. */
export interface SealingKey extends IdempotencyKey {
  /** It is made from the caller's token and the key's own text, and the database holds neither. */
  readonly secret: Buffer;
}

/** Gives the statements that keep a result. They go into the commit that makes it true. */
export type Receipt<Result> = (result: Result) => Promise<Statement[]>;

const CIPHER = 'aes-256-gcm';
const NONCE_BYTES = 12;
const TAG_BYTES = 16;

export function sealingKey(key: IdempotencyKey, text: string, token: string): SealingKey {
  return { ...key, secret: createHmac('sha256', token).update(`receipt ${text}`).digest() };
}

/** Does `work`, unless a request with this key has done it, in which case it gives that request's result. */
export async function once<Result>(
  store: IdempotencyStore,
  key: SealingKey | undefined,
  work: (receipt: Receipt<Result>) => Promise<Result>,
): Promise<Result> {
  if (!key) return work(() => Promise.resolve([]));
  const findSealed = (): Promise<string | undefined> => findEarlierResult<string>(store, key);
  let sealed = await findSealed();
  if (sealed !== undefined) return unseal<Result>(sealed, key);
  try {
    return await work(async (result) => {
      // Otherwise work that retries its conflicts would meet the other request's receipt again and again.
      if (await findSealed()) throw new Error('A request with the same key finished first.');
      return insertIdempotencyRecord(
        idempotencyRecord({ id: key.id, fingerprint: key.fingerprint }, await seal(result, key)),
      );
    });
  } catch (error) {
    // Of two requests at once, on any replicas, only one can commit the receipt. The other gives its result.
    sealed = await findSealed();
    if (sealed === undefined) throw error;
    return unseal<Result>(sealed, key);
  }
}

async function seal(result: unknown, { secret }: SealingKey): Promise<string> {
  const plain = await promisify(deflate)(serialize(result), { level: constants.Z_BEST_SPEED });
  const nonce = randomBytes(NONCE_BYTES);
  const cipher = createCipheriv(CIPHER, secret, nonce);
  return Buffer.concat([nonce, cipher.update(plain), cipher.final(), cipher.getAuthTag()]).toString('base64');
}

async function unseal<Result>(sealed: string, { secret }: SealingKey): Promise<Result> {
  const bytes = Buffer.from(sealed, 'base64');
  const decipher = createDecipheriv(CIPHER, secret, bytes.subarray(0, NONCE_BYTES));
  const plain = decipher
    .setAuthTag(bytes.subarray(-TAG_BYTES))
    .update(bytes.subarray(NONCE_BYTES, -TAG_BYTES));
  try {
    decipher.final();
  } catch {
    const detail =
      'This Idempotency-Key was used here with your earlier token. That request was carried out.';
    throw new Refusal(ErrorCode.IdempotencyKeyReused, detail);
  }
  // eslint-disable-next-line @typescript-eslint/consistent-type-assertions -- a key's scope fixes its result's type
  return deserialize(await promisify(inflate)(plain)) as Result;
}
