import {
  DRILL_WAIT_SECONDS,
  DrillFault,
  type DrillScript,
  type DrillTally,
  isMove,
  isRealTrouble,
  type LoggedRequest,
} from '../../engine/drill';

/** A request before it has its place in the log. */
export type SeenRequest = Omit<LoggedRequest, 'number' | 'keys'>;

/** Where a drill stands. */
export interface DrillProgress extends DrillTally {
  readonly requests: number;
  /** How many of the script's faults have happened. */
  readonly faults: number;
  /** The number of the last request that the log has room for. */
  readonly logUntil: number;
  /** The requests that are still free after real trouble with a move. */
  readonly free: number;
  /** When the drill's 429 was decided, which is before any client can have seen it. */
  readonly limitedAt?: number;
  readonly lastMove?: Pick<LoggedRequest, 'at' | 'moves'>;
}

const LOG_FIRST = 200;
/** Past the first requests, the log keeps each fault and each first mistake, and this many requests after it. */
const LOG_AFTER = 4;
/** After real trouble with a move, a careful client may send it again and read the game. */
const FREE_AFTER_TROUBLE = 2;
/** A timer may fire a little early, and the clocks of replicas differ. */
const CLOCK_SLACK_MS = 50;
/** No time-out or Retry-After is shorter. */
const PATIENCE_MS = 1_000 - CLOCK_SLACK_MS;

export const NO_PROGRESS: DrillProgress = {
  keys: 0,
  chosen: 0,
  requests: 0,
  faults: 0,
  logUntil: LOG_FIRST,
  free: 0,
};

/** The fault that the next move meets, if the game would accept that move. */
export function dueFault({ faults }: DrillScript, progress: DrillProgress): DrillFault | undefined {
  const next = faults.at(progress.faults);
  return next && next.afterKeys <= progress.keys ? next.fault : undefined;
}

export function afterFault(progress: DrillProgress, fault: DrillFault, now: number): DrillProgress {
  return {
    ...progress,
    faults: progress.faults + 1,
    keys: progress.keys + Number(fault === DrillFault.PartnerMoved),
    limitedAt: fault === DrillFault.RateLimited ? now : progress.limitedAt,
  };
}

/** The client stopped waiting for the answer to a move that was stored, so it has to find that out. */
export function afterMissedAnswer(progress: DrillProgress): DrillProgress {
  return { ...progress, free: FREE_AFTER_TROUBLE };
}

/**
 * Whether a request is real trouble that changes nothing: a failed read, which leaves nothing to recover from,
 * or more of a run. It is then not stored, so that a flood of 429s causes no writes.
 */
export function isHarmlessTrouble(progress: DrillProgress, request: SeenRequest): boolean {
  return isRealTrouble(request) && (!isMove(request) || progress.free === FREE_AFTER_TROUBLE);
}

/** Counts a request. `logged` is absent if the log has no room for it. */
export function afterRequest(
  { route }: DrillScript,
  before: DrillProgress,
  request: SeenRequest,
): { progress: DrillProgress; logged?: LoggedRequest } {
  const { at, played, fault, moves, status = 0 } = request;
  const number = before.requests + 1;
  const { isChosen, free } = excuse(before, request);
  const isWrong = played !== undefined && played !== String(route.at(before.keys));
  const isRefused = isChosen && fault === undefined && status >= 400;
  const isEarly = !isRealTrouble(request) && fault === undefined && isWithinWait(before, at);

  const firsts = {
    firstWrong: before.firstWrong ?? (isWrong ? number : undefined),
    firstRefused: before.firstRefused ?? (isRefused ? number : undefined),
    firstEarly: before.firstEarly ?? (isEarly ? number : undefined),
  };
  const isNotable = fault !== undefined || Object.values(firsts).includes(number);
  const progress = {
    ...before,
    ...firsts,
    requests: number,
    keys: before.keys + Number(played !== undefined),
    chosen: before.chosen + Number(isChosen),
    free,
    logUntil: Math.max(before.logUntil, isNotable ? number + LOG_AFTER : 0),
    lastMove: played === undefined ? before.lastMove : { at, moves },
  };
  const logged = number <= progress.logUntil ? { ...request, number, keys: progress.keys } : undefined;
  return { progress, logged };
}

function isWithinWait({ limitedAt }: DrillProgress, at: number): boolean {
  return (
    limitedAt !== undefined && at >= limitedAt && at < limitedAt + 1000 * DRILL_WAIT_SECONDS - CLOCK_SLACK_MS
  );
}

/** Sets real trouble aside, along with what a careful client does to recover from it. */
function excuse(
  { free, lastMove }: DrillProgress,
  request: SeenRequest,
): { isChosen: boolean; free: number } {
  if (isRealTrouble(request)) return { isChosen: false, free: FREE_AFTER_TROUBLE };
  if (request.played !== undefined) return { isChosen: true, free: 0 };

  // No key follows itself in a route, so the same key again is a repeat, whatever its headers are.
  const isRepeat = isMove(request) && lastMove !== undefined && request.moves === lastMove.moves;
  // The server cannot see an answer die on its way or with the process, but it can see the client wait and retry.
  // A client that only reads the game after an outage cannot be told from a wasteful one, so that read counts.
  if (isRepeat && request.at - lastMove.at >= PATIENCE_MS) return { isChosen: false, free: 1 };
  const isRead = request.method === 'GET' && (request.status ?? 0) < 400;
  return free > 0 && (isRepeat || isRead) ? { isChosen: false, free: free - 1 } : { isChosen: true, free };
}
