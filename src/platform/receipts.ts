import { createCipheriv, createDecipheriv, createHmac, randomBytes } from 'node:crypto';
import { promisify } from 'node:util';
import { deserialize, serialize } from 'node:v8';
import { constants, deflate, inflate } from 'node:zlib';
import type { Statement } from './db/database';
import { ErrorCode, Refusal } from './errors';
import { resume } from './fairness/scheduler';
import {
  findEarlierResult,
  type IdempotencyKey,
  idempotencyRecord,
  type IdempotencyStore,
  insertIdempotencyRecord,
} from './idempotency';
import { newId } from './ids';
import { mapEach } from './slices';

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
/** A long row would hold up its own commit, and each later search that passes it. */
const PART_LENGTH = 64 * 1024;
/** Parts outlive the receipt that names them by this much. */
const PART_GRACE_MS = 60 * 60 * 1000;

/** An encrypted result, or the ids of the records that hold its parts. */
type Sealed = string | readonly string[];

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
  const findSealed = (): Promise<Sealed | undefined> => findEarlierResult<Sealed>(store, key);
  let sealed = await findSealed();
  if (sealed !== undefined) return unseal<Result>(await joinParts(store, sealed), key);
  try {
    return await work(async (result) => {
      // Otherwise work that retries its conflicts would meet the other request's receipt again and again.
      if (await findSealed()) throw new Error('A request with the same key finished first.');
      return insertIdempotencyRecord(
        idempotencyRecord(
          { id: key.id, fingerprint: key.fingerprint },
          await storeParts(store, await seal(result, key)),
        ),
      );
    });
  } catch (error) {
    // Of two requests at once, on any replicas, only one can commit the receipt. The other gives its result.
    sealed = await findSealed();
    if (sealed === undefined) throw error;
    return unseal<Result>(await joinParts(store, sealed), key);
  }
}

/** Parts that no receipt comes to name expire like any other record. */
async function storeParts(store: IdempotencyStore, text: string): Promise<Sealed> {
  if (text.length <= PART_LENGTH) return text;
  const starts = Array.from(
    { length: Math.ceil(text.length / PART_LENGTH) },
    (_, index) => index * PART_LENGTH,
  );
  return mapEach(starts, async (start) => {
    const [id, result] = [newId(), text.slice(start, start + PART_LENGTH)];
    await store.add({ id, fingerprint: '', result, createdAt: Date.now() + PART_GRACE_MS });
    return id;
  });
}

async function joinParts(store: IdempotencyStore, sealed: Sealed): Promise<string> {
  if (typeof sealed === 'string') return sealed;
  return (await mapEach(sealed, async (id) => (await store.find<string>(id))?.result)).join('');
}

async function seal(result: unknown, { secret }: SealingKey): Promise<string> {
  const plain = await resume(promisify(deflate)(serialize(result), { level: constants.Z_BEST_SPEED }));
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
  return deserialize(await resume(promisify(inflate)(plain))) as Result;
}
