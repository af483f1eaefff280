import { randomInt } from 'node:crypto';
import { existsSync, readdirSync, readFileSync } from 'node:fs';
import { setTimeout as sleep } from 'node:timers/promises';

const MARK_VARIABLE = 'GRIDREF_RUN';
/** A process that is stuck in the kernel dies only when it comes out, and is not waited for. */
const TIMEOUT_MS = 5_000;
const RETRY_MS = 2;
const TICKS_PER_SECOND = 100;

interface Process {
  readonly pid: number;
  readonly parent: number;
  readonly session: number;
  readonly startedAt: number;
  readonly isAlive: boolean;
  readonly threads: number;
  /** Its own, and that of the children that it has waited for. */
  readonly cpuSeconds: number;
}

/**
 * Everything that one run started. A process belongs to it if it is in the run's session, carries the run's
 * mark, or descends from one that does. The mark is inherited twice over: in the environment, and as the value
 * of a resource limit that Linux no longer uses, which outlives `env -i` and which any user may read.
 * Without /proc, only the process group can be found.
 */
export class ProcessTree {
  readonly mark = String(randomInt(2 ** 30, 2 ** 31));
  readonly environment = { [MARK_VARIABLE]: this.mark };
  private root?: { readonly pid: number; readonly startedAt: number };

  /** Call this as soon as the first process, the leader of a new session, has been started. */
  setRoot(pid: number): void {
    this.root = { pid, startedAt: readProcess(pid)?.startedAt ?? 0 };
  }

  async end(): Promise<void> {
    const deadline = performance.now() + TIMEOUT_MS;
    while (this.killMembers() && performance.now() < deadline) await sleep(RETRY_MS);
  }

  /** For when gridref itself is ending, and no timer will fire again. */
  endNow(): void {
    const deadline = performance.now() + TIMEOUT_MS;
    while (this.killMembers() && performance.now() < deadline);
  }

  /** The members that are alive. */
  list(): Process[] {
    if (!this.root) return [];
    const { pid: session, startedAt: since } = this.root;
    const recent = listProcesses().filter(({ isAlive, startedAt }) => isAlive && startedAt >= since);
    const members = new Set(recent.filter((found) => found.session === session || this.isMarked(found.pid)));
    for (const member of members) {
      for (const found of recent) if (found.parent === member.pid) members.add(found);
    }
    return [...members];
  }

  /** Says whether there were any. Members are listed first, while their parents still live. */
  private killMembers(): boolean {
    if (!this.root) return false;
    const members = this.list();
    kill(-this.root.pid);
    for (const { pid } of members) kill(pid);
    return members.length > 0;
  }

  private isMarked(pid: number): boolean {
    return (
      /^Max file locks +(\d+)/m.exec(readProc(pid, 'limits'))?.[1] === this.mark ||
      readProc(pid, 'environ').split('\0').includes(`${MARK_VARIABLE}=${this.mark}`)
    );
  }
}

function listProcesses(): Process[] {
  const names = existsSync('/proc/self/stat') ? readdirSync('/proc') : [];
  return names.filter((name) => /^\d+$/.test(name)).flatMap((name) => readProcess(Number(name)) ?? []);
}

function readProcess(pid: number): Process | undefined {
  const stat = readProc(pid, 'stat');
  if (stat === '') return undefined;
  // The fields follow the program's name, which may itself hold spaces and brackets.
  const fields = stat.slice(stat.lastIndexOf(')') + 2).split(' ');
  const [parent, session, threads, startedAt] = [1, 3, 17, 19].map((index) => Number(fields[index]));
  const cpuSeconds = fields.slice(11, 15).reduce((sum, ticks) => sum + Number(ticks), 0) / TICKS_PER_SECOND;
  // A process whose first thread has ended looks like a zombie while its other threads run on.
  return {
    pid,
    parent,
    session,
    startedAt,
    threads,
    cpuSeconds,
    isAlive: !'ZX'.includes(fields[0]) || threads > 1,
  };
}

/** Empty if the process has gone, or is not ours to look into. */
function readProc(pid: number, file: string): string {
  try {
    return readFileSync(`/proc/${pid}/${file}`, 'latin1');
  } catch {
    return '';
  }
}

function kill(pid: number): void {
  try {
    process.kill(pid, 'SIGKILL');
  } catch {
    // It has ended already.
  }
}
