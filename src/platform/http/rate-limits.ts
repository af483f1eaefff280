import { LRUCache } from 'lru-cache';
import { Allowance, RateLimited } from '../fairness/allowance';
import { copyOf } from '../memory';

export interface Client {
  readonly address: string;
  readonly memberId?: string;
  /** The id or watch id of the game that the request is about. */
  readonly gameId?: string;
}

/** A whole lab may share one address. */
const ADDRESS_FACTOR = 100;
const GAMELESS_FACTOR = 10;
const BURST_SECONDS = 2;
const MAX_KEPT = 20_000;

/** The allowances of one sort of caller, who may all send as many requests a second. */
class RateLimit {
  private readonly byName = new LRUCache<string, Allowance>({ max: MAX_KEPT });

  constructor(
    private readonly who: string,
    private readonly rate: number,
  ) {}

  /** Gives the caller's allowance, if it has room for a request. */
  require(name: string): Allowance {
    let allowance = this.byName.get(name);
    if (!allowance) {
      this.byName.set(copyOf(name), (allowance = new Allowance(this.rate, BURST_SECONDS * this.rate)));
    }
    const wait = allowance.waitFor(1);
    if (wait === 0) return allowance;
    throw new RateLimited(
      `${this.who} may send ${this.rate} requests a second. Wait ${wait} s, or batch your moves.`,
      wait,
    );
  }
}

/** Counts requests, whatever they cost. */
export class RateLimits {
  private readonly members: RateLimit;
  private readonly games: RateLimit;
  private readonly gameless: RateLimit;
  private readonly memberAddresses: RateLimit;
  private readonly guestAddresses: RateLimit;

  constructor(rate: number) {
    this.members = new RateLimit('One token', rate);
    this.games = new RateLimit('One anonymous game', rate);
    this.gameless = new RateLimit('Without a token, one address', GAMELESS_FACTOR * rate);
    this.memberAddresses = new RateLimit('One address', ADDRESS_FACTOR * rate);
    this.guestAddresses = new RateLimit('One address', ADDRESS_FACTOR * rate);
  }

  /**
   * Counts one request, or refuses it, and gives the allowances that paid. A refused request costs the address nothing,
   * and callers with and without tokens have separate ceilings, so one flood cannot starve its neighbours.
   */
  admit(client: Client): Allowance[] {
    const addresses = client.memberId ? this.memberAddresses : this.guestAddresses;
    const allowances = [this.requireOwn(client), addresses.require(client.address)];
    for (const allowance of allowances) allowance.spend(1);
    return allowances;
  }

  private requireOwn({ address, memberId, gameId }: Client): Allowance {
    if (memberId) return this.members.require(memberId);
    return gameId ? this.games.require(gameId) : this.gameless.require(address);
  }
}
