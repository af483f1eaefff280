import { setTimeout as sleep } from 'node:timers/promises';
import { formatCount } from '../../limits';
import { diskUsage } from '../disk-usage';
import type { ProcessTree } from '../process-tree';
import { scratchFolderOf } from '../scratch';
import type { StartOptions } from '../start-process';
import { hasFullTemporaryFolder, holdMoreThan, unnamedFileBytes } from './usage';

/** For each run of a program, with all that it starts. */
export interface SandboxLimits {
  readonly cpuSeconds: number;
  readonly memoryMegabytes: number;
  /** Threads count too. */
  readonly processes: number;
  readonly fileMegabytes: number;
  /** What a program may add to its folder. */
  readonly scratchMegabytes: number;
  /** For each of /tmp and /dev/shm. */
  readonly temporaryMegabytes: number;
}

export const MEGABYTE = 2 ** 20;
export const DEFAULT_LIMITS: Omit<SandboxLimits, 'cpuSeconds'> = {
  memoryMegabytes: 1_024,
  processes: 256,
  fileMegabytes: 64,
  scratchMegabytes: 256,
  temporaryMegabytes: 128,
};

/** Of the memory limit. The rest is for the JVM itself. */
export const JAVA_HEAP_SHARE = 0.8;

const OPEN_FILES = 1_024;
const POLL_MS = 100;

/** The limits that the kernel keeps. One on address space would stop Java and Node from starting. */
export function prlimitPrefix(limits: SandboxLimits, cpuLimitSeconds = Infinity): string[] {
  const cpu = Math.ceil(Math.min(cpuLimitSeconds, limits.cpuSeconds));
  return [
    ...['prlimit', '--core=0', `--cpu=${cpu}:${cpu + 1}`, `--nproc=${limits.processes}`],
    ...[`--fsize=${limits.fileMegabytes * MEGABYTE}`, `--nofile=${OPEN_FILES}`, '--'],
  ];
}

type Limit = keyof SandboxLimits;

const NAMES: Record<Limit, (amount: string) => string> = {
  cpuSeconds: (amount) => `the limit of ${amount} s of CPU time`,
  memoryMegabytes: (amount) => `the memory limit of ${amount} MB`,
  processes: (amount) => `the limit of ${amount} processes and threads`,
  fileMegabytes: (amount) => `the file size limit of ${amount} MB`,
  scratchMegabytes: (amount) => `the limit of ${amount} MB of scratch space`,
  temporaryMegabytes: (amount) => `the limit of ${amount} MB of scratch space for temporary files`,
};

/**
 * Without root, the kernel keeps no limit on a group of processes. This measures a run, and ends it at one.
 * It misses kernel memory, such as pipe buffers, and the CPU time of a child that ends without being waited for.
 */
export class LimitWatch {
  private readonly stopped = new AbortController();
  private reached?: Limit;
  private pids: readonly number[] = [];

  constructor(
    private readonly limits: SandboxLimits,
    private readonly tree: ProcessTree,
    private readonly run: Pick<StartOptions, 'cwd' | 'cpuLimitSeconds'>,
  ) {
    // Each has its own loop, so that a folder that is slow to measure does not leave the memory unwatched.
    void this.poll(() => this.checkProcesses());
    void this.poll(() => this.checkFiles());
  }

  stop(): void {
    this.stopped.abort();
  }

  /** For a run that failed. A program that the kernel refused a write may have ended before it was measured. */
  async limitReached(signal: NodeJS.Signals | null): Promise<string | undefined> {
    const limit = this.reached ?? this.limitBehind(signal) ?? (await this.checkFolder(0));
    return limit && NAMES[limit](formatCount(this.limits[limit]));
  }

  /** A run's own, lower limit on CPU time is for its caller to explain. */
  private limitBehind(signal: NodeJS.Signals | null): Limit | undefined {
    if (signal === 'SIGXFSZ') return 'fileMegabytes';
    const { cpuLimitSeconds = Infinity } = this.run;
    return signal === 'SIGXCPU' && cpuLimitSeconds > this.limits.cpuSeconds ? 'cpuSeconds' : undefined;
  }

  private async poll(check: () => Promise<Limit | undefined>): Promise<void> {
    const { signal } = this.stopped;
    while (await sleep(POLL_MS, true, { signal }).catch(() => false)) {
      const limit = await check();
      if (limit === undefined || signal.aborted) continue;
      this.reached = limit;
      this.stop();
      await this.tree.end();
    }
  }

  private async checkProcesses(): Promise<Limit | undefined> {
    const { processes, cpuSeconds, memoryMegabytes } = this.limits;
    const members = this.tree.list();
    if (members.reduce((sum, { threads }) => sum + threads, 0) >= processes) return 'processes';
    if (members.reduce((sum, member) => sum + member.cpuSeconds, 0) > cpuSeconds) return 'cpuSeconds';
    this.pids = members.map(({ pid }) => pid);
    return (await holdMoreThan(this.pids, memoryMegabytes * MEGABYTE)) ? 'memoryMegabytes' : undefined;
  }

  private async checkFiles(): Promise<Limit | undefined> {
    const { pids } = this;
    if (await hasFullTemporaryFolder(pids, this.limits.temporaryMegabytes * MEGABYTE)) {
      return 'temporaryMegabytes';
    }
    return this.checkFolder(await unnamedFileBytes(pids));
  }

  private async checkFolder(unnamedBytes: number): Promise<Limit | undefined> {
    const folder = scratchFolderOf(this.run.cwd);
    if (!folder) return undefined;
    const allowed = folder.bytesAtStart + this.limits.scratchMegabytes * MEGABYTE - unnamedBytes;
    const { bytes, sizes } = await diskUsage(folder.path, allowed);
    if (bytes > allowed) return 'scratchMegabytes';
    return sizes.has(this.limits.fileMegabytes * MEGABYTE) ? 'fileMegabytes' : undefined;
  }
}
