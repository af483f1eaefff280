import { LRUCache } from 'lru-cache';
import { ErrorCode, Refusal } from '../errors';

export class RateLimited extends Refusal {
  constructor(
    detail: string,
    readonly retryAfter: number,
  ) {
    super(ErrorCode.RateLimited, detail);
  }
}

/** Lets a route charge more, or give some back, once it knows what its work costs. */
export interface Budget {
  spend(requests: number): void;
}

/** What costly work counts for, in plain requests. */
export const COST = {
  key: 1 / 250,
  cell: 1 / 2_000,
  sceneCell: 1 / 500,
  listItem: 1 / 20,
  picture: 2,
  png: 20,
  upload: 20,
  uploadByte: 1 / 50_000,
  check: 20,
  attemptGame: 1,
  gradebook: 20,
  searchMs: 1 / 20,
} as const;

const BURST_SECONDS = 2;
const MAX_DEBT_SECONDS = 10;

/** A token bucket that costly work can push into debt, so that no single request is ever too dear. */
class Bucket {
  private level: number;
  private filledAt = performance.now();

  constructor(
    private readonly who: string,
    private readonly rate: number,
  ) {
    this.level = this.capacity;
  }

  private get capacity(): number {
    return BURST_SECONDS * this.rate;
  }

  requireRoom(now: number): void {
    this.level = Math.min(this.capacity, this.level + ((now - this.filledAt) / 1000) * this.rate);
    this.filledAt = now;
    if (this.level >= 1) return;
    const wait = Math.ceil((1 - this.level) / this.rate);
    throw new RateLimited(
      `${this.who} may send ${this.rate} requests a second. Wait ${wait} s, or batch your moves.`,
      wait,
    );
  }

  /** Returns the debt past the limit, which is waived. */
  spend(requests: number): number {
    const waived = Math.max(0, requests - this.level - MAX_DEBT_SECONDS * this.rate);
    this.level = Math.min(this.capacity, this.level - requests + waived);
    return waived;
  }
}

/** One request's charges. What was waived comes off a later refund, so that nothing is given back twice. */
class Account implements Budget {
  private ownWaived = 0;
  private sharedWaived = 0;

  constructor(
    private readonly own: Bucket,
    private readonly shared: Bucket,
  ) {}

  spend(requests: number): void {
    this.ownWaived = this.own.spend(requests + this.ownWaived);
    this.sharedWaived = this.shared.spend(requests + this.sharedWaived);
  }
}

export interface Client {
  readonly address: string;
  readonly memberId?: string;
  /** The id or watch id of the game that the request is about. */
  readonly gameId?: string;
}

/** A whole lab may share one address. */
const ADDRESS_FACTOR = 100;
const GAMELESS_FACTOR = 10;
const MAX_BUCKETS = 20_000;

/** The buckets of one sort of caller, which all have the same rate. */
class Buckets {
  private readonly byName = new LRUCache<string, Bucket>({ max: MAX_BUCKETS });

  constructor(
    private readonly who: string,
    private readonly rate: number,
  ) {}

  of(name: string): Bucket {
    let bucket = this.byName.get(name);
    if (!bucket) this.byName.set(name, (bucket = new Bucket(this.who, this.rate)));
    return bucket;
  }
}

export class RateLimits {
  private readonly members: Buckets;
  private readonly games: Buckets;
  private readonly gameless: Buckets;
  private readonly memberAddresses: Buckets;
  private readonly guestAddresses: Buckets;

  constructor(rate: number) {
    this.members = new Buckets('One token', rate);
    this.games = new Buckets('One anonymous game', rate);
    this.gameless = new Buckets('Without a token, one address', GAMELESS_FACTOR * rate);
    this.memberAddresses = new Buckets('One address', ADDRESS_FACTOR * rate);
    this.guestAddresses = new Buckets('One address', ADDRESS_FACTOR * rate);
  }

  /**
   * Charges one request, or refuses it. A refused request costs the address nothing, and callers with
   * and without tokens have separate ceilings, so one flood cannot starve its neighbours.
   */
  admit(client: Client): Budget {
    const own = this.ownBucket(client);
    const shared = (client.memberId ? this.memberAddresses : this.guestAddresses).of(client.address);
    const now = performance.now();
    own.requireRoom(now);
    shared.requireRoom(now);
    const account = new Account(own, shared);
    account.spend(1);
    return account;
  }

  private ownBucket({ address, memberId, gameId }: Client): Bucket {
    if (memberId) return this.members.of(memberId);
    return gameId ? this.games.of(gameId) : this.gameless.of(address);
  }
}
