import type { ErrorCode } from '../platform/errors';
import type { Direction } from './keys';

// A drill is a graded game whose winning keys are given away, and in which the server misbehaves on purpose.

/** What a drill does to a move on purpose. Later releases may add faults. */
export enum DrillFault {
  Unavailable = 'unavailable',
  RateLimited = 'rate-limited',
  ClosedBeforeStoring = 'closed-before-storing',
  ClosedAfterStoring = 'closed-after-storing',
  PartnerMoved = 'partner-moved',
}

/** The `Retry-After` of a drill's 429. */
export const DRILL_WAIT_SECONDS = 2;

/** The status that is logged for a request whose client stopped waiting for the answer, as nginx has it. */
export const CLIENT_LEFT = 499;

export interface PlannedFault {
  readonly fault: DrillFault;
  /** It meets the first move that the game would accept after this many keys. */
  readonly afterKeys: number;
}

/** All that is dealt for a drill beside its game. The faults are secret. */
export interface DrillScript {
  readonly name: string;
  readonly route: readonly Direction[];
  /** In the order in which they happen. */
  readonly faults: readonly PlannedFault[];
  /** The number of keys on each page of the route. */
  readonly pages: readonly number[];
}

/** One request by a drill's owner, and what came of it. Its texts are short, and hold no token. */
export interface LoggedRequest {
  /** From 1. */
  readonly number: number;
  readonly at: number;
  readonly method: string;
  /** What follows the game's own URL, such as `/route?cursor=5`. */
  readonly path: string;
  readonly moves?: string;
  readonly ifMatch?: string;
  readonly idempotencyKey?: string;
  /** Absent if it got no answer. */
  readonly status?: number;
  readonly code?: ErrorCode;
  readonly fault?: DrillFault;
  /** The key that the server played as the request arrived. */
  readonly partnerPlayed?: string;
  /** The request's own key, if the game accepted it. */
  readonly played?: string;
  readonly page?: { readonly keys: number; readonly hasNext: boolean };
  /** The keys that the game had accepted by the end of the request. */
  readonly keys: number;
}

/** What a drill's mark depends on. It covers every request, whether or not the log had room for it. */
export interface DrillTally {
  readonly keys: number;
  /** The requests that were the client's own choice, which leaves out those that real trouble caused. */
  readonly chosen: number;
  /** The number of the first request that played a key off the route. */
  readonly firstWrong?: number;
  /** The number of the first request that was refused through the client's own doing. */
  readonly firstRefused?: number;
  /** The number of the first request that came before a drill's `Retry-After` had passed. */
  readonly firstEarly?: number;
}

/** A drill as far as it has been played. */
export interface PlayedDrill {
  readonly script: DrillScript;
  readonly tally: DrillTally;
  readonly log: readonly LoggedRequest[];
}

export function closesConnection(fault: DrillFault | undefined): boolean {
  return fault === DrillFault.ClosedBeforeStoring || fault === DrillFault.ClosedAfterStoring;
}

export function isMove({ method, path }: Pick<LoggedRequest, 'method' | 'path'>): boolean {
  return method === 'POST' && /^\/moves\/?(\?|$)/i.test(path);
}

/** A failure that no drill planned, and that a client can do nothing to prevent. */
export function isRealTrouble({ status = 0, fault }: Pick<LoggedRequest, 'status' | 'fault'>): boolean {
  const isPlanned = fault === DrillFault.Unavailable || fault === DrillFault.RateLimited;
  return !isPlanned && (status === 408 || status === 429 || status >= CLIENT_LEFT);
}
