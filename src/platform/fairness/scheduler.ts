// Shares this thread between callers. Work runs in steps, each from one wait to the next. A step is timed, and charged
// to the account that it was scheduled with. Code that waits comes back through `resume`, and so keeps its account.
import { cpuMs } from '../cpu-time';
import { Account, Share } from './account';
import { FairQueue } from './fair-queue';

interface Step {
  readonly account: Account;
  readonly run: () => void;
}

/** One caller's steps. */
interface CallerQueue {
  /** These start new work. */
  readonly starts: Step[];
  /** These go on with work that has started. */
  readonly resumes: Step[];
  /** The reads that will soon join `resumes`. */
  reads: number;
  /** Whether the database has stopped answering them. */
  isStalled: boolean;
  /** Whether it is in the queue, or running. */
  isActive: boolean;
  startedLast: boolean;
  /** Until then, its next step is expected to be a long one. */
  slowUntil: number;
}

/** Node reads its sockets, and accepts one connection, only between two turns. */
const TURN_MS = 8;
const TURN_STEPS = 256;
/** A caller with this much work under way finishes some before it starts more, which bounds its memory. */
const MAX_UNDER_WAY = 2;
/** A database read that takes this long stops counting towards MAX_UNDER_WAY, so the caller's next request gets its 503. */
const STALLED_MS = 1_000;
/** A caller that has had a step this long is taken for slow for a while. */
const LONG_STEP = { ms: 15, rememberedMs: 2_000 };
/** A longer step may only have been waiting for a core, so it is checked against the CPU time. */
const SURE_MS = 2;

/** The server's own work, such as scoring what is overdue. It has no limits. */
const BACKGROUND = new Account(new Share(false));
const RESOLVED = Promise.resolve();

const callers = new WeakMap<Share, CallerQueue>();
const queue = new FairQueue<CallerQueue>();
let running:
  { readonly caller: CallerQueue; readonly account: Account; readonly startedAt: number } | undefined;
let hasTurn = false;
let turns = 0;
let turnEndsAt = 0;
let stepsLeft = 0;
let cpuSample = 0;
let chargedMs = 0;

/** The account of the request whose code is running, if there is one. */
export function currentAccount(): Account | undefined {
  return running?.account === BACKGROUND ? undefined : running?.account;
}

/** Starts new work when it is the caller's turn. */
export function schedule(account: Account, run: () => void): void {
  const caller = callerOf(account);
  caller.starts.push({ account, run });
  activate(caller);
}

/** Settles as `waiting` does, but in a step of the account that began to wait. */
export function resume<T>(waiting: Promise<T>, account = running?.account ?? BACKGROUND): Promise<T> {
  return new Promise((resolve) => {
    const caller = callerOf(account);
    const enqueue = (run: () => void): void => {
      caller.resumes.push({ account, run });
      activate(caller);
    };
    waiting.then(
      (value) => enqueue(() => resolve(value)),
      () => enqueue(() => resolve(waiting)),
    );
  });
}

/** As `resume`, for a read of a remote database, whose rows are as good as in memory already. */
export function resumeRead<T>(reading: Promise<T>): Promise<T> {
  const caller = callerOf(running?.account ?? BACKGROUND);
  const stall = setTimeout(() => {
    caller.isStalled = true;
    activate(caller);
  }, STALLED_MS);
  const end = (isAnswered: boolean): void => {
    clearTimeout(stall);
    caller.reads--;
    if (isAnswered) caller.isStalled = false;
  };
  caller.reads++;
  reading.then(
    () => end(true),
    () => end(false),
  );
  return resume(reading);
}

/** Waits for work that is the server's own, such as what others have left to do, and charges the caller none of it. */
export function inBackground<T>(work: () => Promise<T>): Promise<T> {
  return resume(resume(RESOLVED, BACKGROUND).then(work));
}

/** Lets other callers have their turn before the next slice of some long work. */
export function nextSlice(): Promise<void> {
  return resume(RESOLVED);
}

/** Moves wait for the one writer as they do for this thread, so its time counts alike. */
export function chargeCommit(ms: number, account = BACKGROUND): void {
  charge(callerOf(account), account, ms);
}

/** It differs for each turn. Every request whose step runs in a turn had arrived before that turn began. */
export function currentTurn(): number | undefined {
  return running && turns;
}

/** All that callers have been charged so far. */
export function chargedSeconds(): number {
  return chargedMs / 1000;
}

function callerOf({ share }: Account): CallerQueue {
  let caller = callers.get(share);
  if (!caller) {
    callers.set(
      share,
      (caller = {
        starts: [],
        resumes: [],
        reads: 0,
        isStalled: false,
        isActive: false,
        startedLast: false,
        slowUntil: 0,
      }),
    );
  }
  return caller;
}

function mayStart({ starts, resumes, reads, isStalled }: CallerQueue): boolean {
  return starts.length > 0 && resumes.length + (isStalled ? 0 : reads) < MAX_UNDER_WAY;
}

function activate(caller: CallerQueue): void {
  if (caller.isActive || (caller.resumes.length === 0 && !mayStart(caller))) return;
  caller.isActive = true;
  queue.add(caller);
  if (!hasTurn) setImmediate(startTurn);
  hasTurn = true;
}

function startTurn(): void {
  turns++;
  turnEndsAt = performance.now() + TURN_MS;
  stepsLeft = TURN_STEPS;
  cpuSample = cpuMs();
  runNextStep();
}

function runNextStep(): void {
  const now = performance.now();
  const last = running?.caller;
  if (running) {
    const { caller, account, startedAt } = running;
    running = undefined;
    charge(caller, account, now - startedAt);
    caller.isActive = false;
    activate(caller);
  }

  // Others' commits and answers must not wait for a long step, so that begins a turn.
  const waitsForTurn = last !== undefined && queue.first !== last && now < (queue.first?.slowUntil ?? 0);
  const caller = now < turnEndsAt && stepsLeft-- > 0 && !waitsForTurn ? queue.take() : undefined;
  if (!caller) {
    hasTurn = queue.first !== undefined;
    if (hasTurn) setImmediate(startTurn);
    return;
  }
  caller.startedLast = mayStart(caller) && (caller.resumes.length === 0 || !caller.startedLast);
  const step = (caller.startedLast ? caller.starts : caller.resumes).shift();
  running = { caller, account: step?.account ?? BACKGROUND, startedAt: now };
  // A tick that is asked for by a microtask runs when no microtask is left, so when the step has run as far as it can.
  void RESOLVED.then(endStep);
  step?.run();
}

function endStep(): void {
  process.nextTick(runNextStep);
}

function charge(caller: CallerQueue, account: Account, elapsedMs: number): void {
  let ms = elapsedMs;
  if (ms > SURE_MS) {
    const earlier = cpuSample;
    cpuSample = cpuMs();
    ms = Math.min(ms, cpuSample - earlier);
  }
  if (ms > LONG_STEP.ms) caller.slowUntil = performance.now() + LONG_STEP.rememberedMs;
  queue.charge(caller, ms);
  account.chargeTime(ms);
  if (account !== BACKGROUND) chargedMs += ms;
}
