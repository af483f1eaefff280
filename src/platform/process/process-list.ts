import { existsSync, readdirSync, readFileSync } from 'node:fs';

export interface Process {
  readonly pid: number;
  readonly parent: number;
  readonly session: number;
  /** In clock ticks since the machine started. */
  readonly startedAt: number;
  readonly isAlive: boolean;
  readonly threads: number;
  /** Its own, and that of the children that it has waited for. */
  readonly cpuSeconds: number;
  readonly ownCpuSeconds: number;
}

const TICKS_PER_SECOND = 100;
const REMEMBER_MS = 2_000;

/** When each process of the last listing started. Reading every process of the machine takes milliseconds. */
let startTimes = new Map<number, number>();
let allReadAt = -Infinity;

/**
 * The live processes that started at `since` or later. Unless `isExact`, it skips those known to be older, so a
 * process that has taken over the id of one since the last listing may be missed for up to REMEMBER_MS.
 */
export function listProcesses(since: number, isExact: boolean): Process[] {
  if (isExact || performance.now() - allReadAt > REMEMBER_MS) {
    startTimes.clear();
    allReadAt = performance.now();
  }
  const known = startTimes;
  startTimes = new Map();
  return listPids().flatMap((pid) => {
    const knownStart = known.get(pid);
    const found = knownStart !== undefined && knownStart < since ? undefined : readProcess(pid);
    const startedAt = found?.startedAt ?? knownStart;
    if (startedAt !== undefined) startTimes.set(pid, startedAt);
    return found?.isAlive && found.startedAt >= since ? found : [];
  });
}

function listPids(): number[] {
  return existsSync('/proc/self/stat') ? readdirSync('/proc').map(Number).filter(Number.isInteger) : [];
}

export function readProcess(pid: number): Process | undefined {
  const stat = readProc(pid, 'stat');
  if (stat === '') return undefined;
  // The fields follow the program's name, which may itself hold spaces and brackets.
  const fields = stat.slice(stat.lastIndexOf(')') + 2).split(' ');
  const [parent, session, threads, startedAt] = [1, 3, 17, 19].map((index) => Number(fields[index]));
  const [user, system, childUser, childSystem] = fields.slice(11, 15).map(Number);
  const ownCpuSeconds = (user + system) / TICKS_PER_SECOND;
  const cpuSeconds = ownCpuSeconds + (childUser + childSystem) / TICKS_PER_SECOND;
  // A process whose first thread has ended looks like a zombie while its other threads run on.
  const isAlive = !'ZX'.includes(fields[0]) || threads > 1;
  return { pid, parent, session, startedAt, threads, cpuSeconds, ownCpuSeconds, isAlive };
}

/** Empty if the process has gone, or is not ours to look into. */
export function readProc(pid: number, file: string): string {
  try {
    return readFileSync(`/proc/${pid}/${file}`, 'utf8');
  } catch {
    return '';
  }
}
