import { chacha20 } from '@noble/ciphers/chacha';
import { hexToBytes } from '@noble/ciphers/utils';

/**
 * Where a game's chance comes from: a public seed, or a secret 256-bit key in hex.
 * Both streams can be entered at any draw, so a state need only count the draws made.
 */
export type RandomSeed = { readonly seed: number } | { readonly secret: string };

const TWO_32 = 2 ** 32;
/** Up to here, the arithmetic in `below` is exact in a double. */
const SMALL = 2 ** 26;

/** The operator `%` is several times slower on numbers beyond 31 bits. */
function modulo(value: number, n: number): number {
  return (value - n * Math.floor(value / n)) | 0;
}

/** An endless stream of unsigned 64-bit draws. Each is held as two 32-bit halves, as BigInt is several times slower. */
export abstract class Rng {
  protected high = 0;
  protected low = 0;

  constructor(public draws: number) {}

  /** Sets the halves to the draw at `index`, counted from 0. */
  protected abstract load(index: number): void;

  next(): bigint {
    this.load(this.draws++);
    return (BigInt(this.high >>> 0) << 32n) | BigInt(this.low >>> 0);
  }

  /** The next draw modulo `n`. */
  below(n: number): number {
    if (n > SMALL) return Number(this.next() % BigInt(n));
    this.load(this.draws++);
    const isPowerOfTwo = (n & (n - 1)) === 0;
    return isPowerOfTwo
      ? this.low & (n - 1)
      : modulo(modulo(this.high >>> 0, n) * modulo(TWO_32, n) + (this.low >>> 0), n);
  }
}

class SplitMix64 extends Rng {
  constructor(
    private readonly seed: number,
    draws: number,
  ) {
    super(draws);
  }

  /** The state after n draws is seed + n × 0x9e3779b97f4a7c15, and a draw is that state, mixed. */
  protected load(index: number): void {
    this.high = ((index + 1) / TWO_32) | 0;
    this.low = (index + 1) | 0;
    this.multiply(0x9e3779b9, 0x7f4a7c15);
    this.add(this.seed);
    this.xorShift(30);
    this.multiply(0xbf58476d, 0x1ce4e5b9);
    this.xorShift(27);
    this.multiply(0x94d049bb, 0x133111eb);
    this.xorShift(31);
  }

  private add(value: number): void {
    const sum = (this.low >>> 0) + (value >>> 0);
    this.high = (this.high + ((value / TWO_32) | 0) + ((sum / TWO_32) | 0)) | 0;
    this.low = sum | 0;
  }

  private multiply(high: number, low: number): void {
    const product = Math.imul(this.low, low);
    // The double is off by far less than 2^31, so taking the exact low half away leaves the carry to round to.
    const carry = Math.round(((this.low >>> 0) * low - (product >>> 0)) / TWO_32);
    this.high = (Math.imul(this.high, low) + Math.imul(this.low, high) + carry) | 0;
    this.low = product;
  }

  private xorShift(bits: number): void {
    this.low ^= (this.low >>> bits) | (this.high << (32 - bits));
    this.high ^= this.high >>> bits;
  }
}

const DRAWS_PER_BLOCK = 8;
/** A call of the cipher costs as much as several blocks do. */
const DRAWS_PER_PAGE = 16 * DRAWS_PER_BLOCK;
const NONCE = new Uint8Array(12);

/** ChaCha20's key stream for one secret, made a page at a time. */
class KeyPages {
  private readonly key: Uint8Array;
  private readonly bytes = new Uint8Array(8 * DRAWS_PER_PAGE);
  private readonly view = new DataView(this.bytes.buffer);
  private current = -1;

  constructor(secret: string) {
    this.key = hexToBytes(secret);
  }

  open(page: number): DataView {
    if (page !== this.current) {
      chacha20(this.key, NONCE, this.bytes.fill(0), this.bytes, (page * DRAWS_PER_PAGE) / DRAWS_PER_BLOCK);
      this.current = page;
    }
    return this.view;
  }
}

/** The key stream, read as little-endian 64-bit numbers. */
class SecretRng extends Rng {
  constructor(
    private readonly pages: KeyPages,
    draws: number,
  ) {
    super(draws);
  }

  protected load(index: number): void {
    const page = this.pages.open(Math.floor(index / DRAWS_PER_PAGE));
    const offset = 8 * (index % DRAWS_PER_PAGE);
    this.low = page.getInt32(offset, true);
    this.high = page.getInt32(offset + 4, true);
  }
}

/** Each turn opens the dice anew, and mostly goes on in the page that the last one used. */
const PAGES = new WeakMap<RandomSeed, KeyPages>();

/** The stream of `chance`, after its first `draws` draws. */
export function openRng(chance: RandomSeed, draws = 0): Rng {
  if ('seed' in chance) return new SplitMix64(chance.seed, draws);
  let pages = PAGES.get(chance);
  if (!pages) PAGES.set(chance, (pages = new KeyPages(chance.secret)));
  return new SecretRng(pages, draws);
}
