import { LRUCache } from 'lru-cache';
import { isStaff, type Member } from '../caller';
import { copyOf } from '../memory';
import { type GameTime, Share } from './account';
import { Allowance } from './allowance';

/** What one caller may use each second, and may save up, at the usual rate limit. */
const TIME_MS = { perSecond: 250, saved: 1_000, savedByStaff: 10_000 };
const DISK_BYTES = { perSecond: 32 * 1024, saved: 32 * 1024 * 1024 };
/** An anonymous game's own allowance, so that its moves go on while another program at its address is refused. */
const GAME_TIME_MS = { perSecond: 20, saved: 40 };
const USUAL_RATE_LIMIT = 200;

const MAX_KEPT = 20_000;

/** Every recent caller's share. */
export class Shares {
  private readonly byName = new LRUCache<string, Share>({ max: MAX_KEPT });
  private readonly byAuthorization = new LRUCache<string, Share>({ max: MAX_KEPT });
  private readonly lastAuthorizations = new WeakMap<Share, string>();
  /** Only the games that have had a costly request are here. */
  private readonly gameTimes = new LRUCache<string, Allowance>({ max: MAX_KEPT });

  /** A higher rate limit raises the allowances with it, and 0 turns them off. */
  constructor(private readonly rateLimit: number) {}

  /** Reads nothing. A token that has not been seen to work waits with the other such tokens from its address. */
  ofArrival(address: string, authorization: string | undefined): Share {
    if (authorization === undefined) return this.named(address, true);
    return this.byAuthorization.get(authorization) ?? this.named(`tokens at ${address}`, true);
  }

  /** Only the header that last worked leads to the share, so a token that was replaced cannot spend it. */
  ofMember(member: Member, authorization: string): Share {
    const share = this.named(`member ${member.id}`, false, isStaff(member));
    const earlier = this.lastAuthorizations.get(share);
    if (earlier !== undefined) this.byAuthorization.delete(earlier);
    this.lastAuthorizations.set(share, authorization);
    this.byAuthorization.set(authorization, share);
    return share;
  }

  timeOfGame(id: string): GameTime {
    return {
      hasTime: () => !this.gameTimes.get(id)?.waitFor(0),
      spend: (ms) => {
        const time = this.gameTimes.get(id) ?? new Allowance(GAME_TIME_MS.perSecond, GAME_TIME_MS.saved);
        time.spend(ms);
        this.gameTimes.set(copyOf(id), time);
      },
    };
  }

  private named(name: string, isAnonymous: boolean, isForStaff = false): Share {
    let share = this.byName.get(name);
    if (!share) {
      const time = this.allowance(TIME_MS.perSecond, isForStaff ? TIME_MS.savedByStaff : TIME_MS.saved);
      share = new Share(isAnonymous, time, this.allowance(DISK_BYTES.perSecond, DISK_BYTES.saved));
      this.byName.set(name, share);
    }
    return share;
  }

  private allowance(perSecond: number, saved: number): Allowance | undefined {
    const scale = Math.max(1, this.rateLimit / USUAL_RATE_LIMIT);
    return this.rateLimit > 0 ? new Allowance(scale * perSecond, scale * saved) : undefined;
  }
}
