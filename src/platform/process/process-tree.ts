import { randomInt } from 'node:crypto';
import { existsSync, readdirSync, readFileSync } from 'node:fs';
import { setTimeout as sleep } from 'node:timers/promises';

const MARK_VARIABLE = 'GRIDREF_RUN';
/** A process that is stuck in the kernel dies only when it comes out, and is not waited for. */
const TIMEOUT_MS = 5_000;
const RETRY_MS = 2;

interface Process {
  readonly pid: number;
  readonly parent: number;
  readonly session: number;
  readonly startedAt: number;
  readonly isAlive: boolean;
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

  /** Says whether there were any. Members are listed first, while their parents still live. */
  private killMembers(): boolean {
    if (!this.root) return false;
    const members = this.members(this.root.pid, this.root.startedAt);
    kill(-this.root.pid);
    members.forEach(kill);
    return members.length > 0;
  }

  private members(session: number, since: number): number[] {
    const recent = listProcesses().filter(({ isAlive, startedAt }) => isAlive && startedAt >= since);
    const known = recent.filter((found) => found.session === session || this.isMarked(found.pid));
    const members = new Set(known.map(({ pid }) => pid));
    for (const member of members) {
      for (const { pid, parent } of recent) if (parent === member) members.add(pid);
    }
    return [...members];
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
  // A process whose first thread has ended looks like a zombie while its other threads run on.
  return { pid, parent, session, startedAt, isAlive: !'ZX'.includes(fields[0]) || threads > 1 };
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
