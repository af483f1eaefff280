// Shares this thread between callers. Work runs in steps, each from one wait to the next. A step is timed, and charged
// to the account that it was scheduled with. Code that waits comes back through `resume`, and so keeps its account.
import { Account, Share } from './account';
import { FairQueue } from './fair-queue';

interface Step {
  readonly account: Account;
  readonly run: () => void;
}

/** One caller's steps. */
interface Lane {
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
/** A read that takes this long is no work under way, and must not keep its caller from hearing of the trouble. */
const STALLED_MS = 1_000;
/** A caller that has had a step this long is taken for slow for a while. */
const LONG_STEP = { ms: 15, rememberedMs: 2_000 };
/** A longer step may only have been waiting for a core, so it is checked against the CPU time. */
const SURE_MS = 2;

/** The server's own work, such as scoring what is overdue. It has no limits. */
const BACKGROUND = new Account(new Share(false));
const RESOLVED = Promise.resolve();

const lanes = new WeakMap<Share, Lane>();
const queue = new FairQueue<Lane>();
let running: { readonly lane: Lane; readonly account: Account; readonly startedAt: number } | undefined;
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
  const lane = laneOf(account);
  lane.starts.push({ account, run });
  activate(lane);
}

/** Settles as `waiting` does, but in a step of the account that began to wait. */
export function resume<T>(waiting: Promise<T>, account = running?.account ?? BACKGROUND): Promise<T> {
  return new Promise((resolve) => {
    const lane = laneOf(account);
    const enqueue = (run: () => void): void => {
      lane.resumes.push({ account, run });
      activate(lane);
    };
    waiting.then(
      (value) => enqueue(() => resolve(value)),
      () => enqueue(() => resolve(waiting)),
    );
  });
}

/** As `resume`, for a read of a remote database, whose rows are as good as in memory already. */
export function resumeRead<T>(reading: Promise<T>): Promise<T> {
  const lane = laneOf(running?.account ?? BACKGROUND);
  const stall = setTimeout(() => {
    lane.isStalled = true;
    activate(lane);
  }, STALLED_MS);
  const end = (isAnswered: boolean): void => {
    clearTimeout(stall);
    lane.reads--;
    if (isAnswered) lane.isStalled = false;
  };
  lane.reads++;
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
  charge(laneOf(account), account, ms);
}

/** It differs for each turn. Every request whose step runs in a turn had arrived before that turn began. */
export function currentTurn(): number | undefined {
  return running && turns;
}

/** All that callers have been charged so far. */
export function chargedSeconds(): number {
  return chargedMs / 1000;
}

function laneOf({ share }: Account): Lane {
  let lane = lanes.get(share);
  if (!lane) {
    lanes.set(
      share,
      (lane = {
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
  return lane;
}

function mayStart({ starts, resumes, reads, isStalled }: Lane): boolean {
  return starts.length > 0 && resumes.length + (isStalled ? 0 : reads) < MAX_UNDER_WAY;
}

function activate(lane: Lane): void {
  if (lane.isActive || (lane.resumes.length === 0 && !mayStart(lane))) return;
  lane.isActive = true;
  queue.add(lane);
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
  const last = running?.lane;
  if (running) {
    const { lane, account, startedAt } = running;
    running = undefined;
    charge(lane, account, now - startedAt);
    lane.isActive = false;
    activate(lane);
  }

  // Others' commits and answers must not wait for a long step, so that begins a turn.
  const waitsForTurn = last !== undefined && queue.first !== last && now < (queue.first?.slowUntil ?? 0);
  const lane = now < turnEndsAt && stepsLeft-- > 0 && !waitsForTurn ? queue.take() : undefined;
  if (!lane) {
    hasTurn = queue.first !== undefined;
    if (hasTurn) setImmediate(startTurn);
    return;
  }
  lane.startedLast = mayStart(lane) && (lane.resumes.length === 0 || !lane.startedLast);
  const step = (lane.startedLast ? lane.starts : lane.resumes).shift();
  running = { lane, account: step?.account ?? BACKGROUND, startedAt: now };
  // A tick that is asked for by a microtask runs when no microtask is left, so when the step has run as far as it can.
  void RESOLVED.then(endStep);
  step?.run();
}

function endStep(): void {
  process.nextTick(runNextStep);
}

function charge(lane: Lane, account: Account, elapsedMs: number): void {
  let ms = elapsedMs;
  if (ms > SURE_MS) {
    const earlier = cpuSample;
    cpuSample = cpuMs();
    ms = Math.min(ms, cpuSample - earlier);
  }
  if (ms > LONG_STEP.ms) lane.slowUntil = performance.now() + LONG_STEP.rememberedMs;
  queue.charge(lane, ms);
  account.chargeTime(ms);
  if (account !== BACKGROUND) chargedMs += ms;
}

function cpuMs(): number {
  const { user, system } = process.cpuUsage();
  return (user + system) / 1000;
}
