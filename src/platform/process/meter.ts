import { activityOf } from './activity';
import { type Process, readProc, readProcess } from './process-list';

/** What a program has used, with all that it started. It is sampled, so a run's last moments are missed. */
export interface Usage {
  readonly cpuMs: number;
  /** What a clock would show on an idle machine: time spent computing or asleep, but not waiting for a core. */
  readonly ownMs: number;
  /** The CPU time of its server, which is part of `ownMs` but not of `cpuMs`. */
  readonly serverMs: number;
  readonly peakBytes: number;
}

export const NO_USAGE: Usage = { cpuMs: 0, ownMs: 0, serverMs: 0, peakBytes: 0 };

/** Samples grow rarer as a run grows longer. */
const SAMPLE = { leastMs: 20, shareOfRun: 0.05, mostMs: 100 };
/** One sample may show more time than has passed, and the next less, so what is over is carried for so many. */
const CARRIED_SAMPLES = 5;

/** How long to wait, by the real clock, for a program to have `ownMs` of a busy machine. */
export function wallLimitFor(ownMs: number): number {
  return 10 * ownMs + 10_000;
}

/** Measures a run through /proc. Where there is none, all time is the program's own, and the rest reads as 0. */
export class Meter {
  usage = NO_USAGE;
  /** Called after each sample. */
  onSample?: (usage: Usage) => void;
  private readonly startedAt = performance.now();
  private sampledAt = this.startedAt;
  private timer: NodeJS.Timeout;
  private setUp: { cpuMs: number; pid?: number } = { cpuMs: 0 };
  private serverCpuMs: number;
  private carriedMs = 0;
  private lastMembers: readonly Process[] = [];

  /** While the process `serverPid` works or waits for a core, a program that waits for its answer is not asleep. */
  constructor(
    private readonly listMembers: () => readonly Process[],
    private readonly serverPid?: number,
    private readonly isRough = false,
  ) {
    this.timer = setTimeout(() => this.tick(), this.interval());
    this.serverCpuMs = cpuMsOf(this.server());
  }

  /** Forgets all use so far, and the newest process, which only prepared the way for the program. */
  restart(): void {
    const members = this.listMembers();
    this.setUp = { cpuMs: cpuMsOf(members), pid: members.length > 1 ? members.at(-1)?.pid : undefined };
    this.lastMembers = members;
    this.usage = NO_USAGE;
  }

  /** Takes a sample now. */
  read(): Usage {
    const now = performance.now();
    const [members, server, before] = [this.listMembers(), this.server(), this.usage];
    // The first count misses a child that lives between two samples, and the second one that nobody waited for.
    const cpuMs = Math.max(
      before.cpuMs + cpuMsSince(this.lastMembers, members),
      cpuMsOf(members) - this.setUp.cpuMs,
    );
    const serverCpuMs = Math.max(this.serverCpuMs, cpuMsOf(server));
    const servedMs = serverCpuMs - this.serverCpuMs;
    const isAsleep = !wantsCore([...members, ...server]);
    // If this sample is far too late, gridref was held up, and the program may have been waiting for it.
    const sleptMs = isAsleep ? Math.min(now - this.sampledAt, 2 * this.interval()) : 0;
    const dueMs = sleptMs + cpuMs - before.cpuMs + servedMs + this.carriedMs;
    const chargedMs = Math.min(dueMs, now - this.sampledAt);
    this.carriedMs = Math.min(dueMs - chargedMs, CARRIED_SAMPLES * this.interval());
    const held = bytesHeld(members.filter(({ pid }) => pid !== this.setUp.pid));
    this.usage = {
      cpuMs,
      ownMs: before.ownMs + chargedMs,
      serverMs: before.serverMs + servedMs,
      peakBytes: Math.max(before.peakBytes, held),
    };
    this.sampledAt = now;
    this.lastMembers = members;
    this.serverCpuMs = serverCpuMs;
    return this.usage;
  }

  stop(): void {
    clearTimeout(this.timer);
  }

  private tick(): void {
    const usage = this.read();
    this.timer = setTimeout(() => this.tick(), this.interval());
    this.onSample?.(usage);
  }

  private interval(): number {
    if (this.isRough) return SAMPLE.mostMs;
    const share = (this.sampledAt - this.startedAt) * SAMPLE.shareOfRun;
    return Math.min(SAMPLE.mostMs, Math.max(SAMPLE.leastMs, share));
  }

  /** With the processes in which it runs game modules. */
  private server(): Process[] {
    const pid = this.serverPid;
    if (pid === undefined) return [];
    const children = readProc(pid, `task/${pid}/children`).match(/\d+/g) ?? [];
    return [pid, ...children.map(Number)].flatMap((each) => readProcess(each) ?? []);
  }
}

function cpuMsOf(processes: readonly Process[]): number {
  return Math.round(1000 * processes.reduce((sum, { cpuSeconds }) => sum + cpuSeconds, 0));
}

/** What `processes` have themselves used since the listing `earlier`. */
function cpuMsSince(earlier: readonly Process[], processes: readonly Process[]): number {
  const had = new Map(earlier.map(({ pid, ownCpuSeconds }) => [pid, ownCpuSeconds]));
  const used = processes.map(({ pid, ownCpuSeconds }) => Math.max(0, ownCpuSeconds - (had.get(pid) ?? 0)));
  return Math.round(1000 * used.reduce((sum, seconds) => sum + seconds, 0));
}

function wantsCore(processes: readonly Process[]): boolean {
  const pids = processes.map(({ pid }) => pid);
  return activityOf(pids, undefined) === 'running';
}

/** The most that one process has ever held, or what all hold now apart from the files that they share. */
function bytesHeld(processes: readonly Process[]): number {
  const statuses = processes.map(({ pid }) => readProc(pid, 'status'));
  const kilobytes = (field: RegExp): number[] =>
    statuses.map((status) => Number(field.exec(status)?.[1] ?? 0));
  const together = kilobytes(/^RssAnon:\s+(\d+)/m).reduce((sum, held) => sum + held, 0);
  return 1024 * Math.max(together, ...kilobytes(/^VmHWM:\s+(\d+)/m));
}
