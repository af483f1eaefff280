import { randomInt } from 'node:crypto';
import { setTimeout as sleep } from 'node:timers/promises';
import { listProcesses, type Process, readProc, readProcess } from './process-list';

const MARK_VARIABLE = 'GRIDREF_RUN';
/** A process that is stuck in the kernel dies only when it comes out, and is not waited for. */
const TIMEOUT_MS = 5_000;
const RETRY_MS = 2;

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

  /** In a sandbox, the first process is bubblewrap. All the others descend from it, and it outlasts them. */
  constructor(private readonly isSandboxed: boolean) {}

  /** Call this as soon as the first process, the leader of a new session, has been started. */
  setRoot(pid: number): void {
    this.root = { pid, startedAt: readProcess(pid)?.startedAt ?? 0 };
  }

  async end(): Promise<void> {
    const deadline = performance.now() + TIMEOUT_MS;
    while (this.killMembers(deadline)) await sleep(RETRY_MS);
  }

  /** For when gridref itself is ending, and no timer will fire again. */
  endNow(): void {
    const deadline = performance.now() + TIMEOUT_MS;
    while (this.killMembers(deadline));
  }

  /** The members that are alive. The oldest come first. */
  list({ isExact = false } = {}): Process[] {
    if (!this.root) return [];
    const { pid: root, startedAt: since } = this.root;
    const recent = listProcesses(since, isExact);
    const members = new Set(
      recent.filter((found) =>
        this.isSandboxed ? found.pid === root : found.session === root || this.isMarked(found.pid),
      ),
    );
    for (const member of members) {
      for (const found of recent) if (found.parent === member.pid) members.add(found);
    }
    return [...members].sort((a, b) => a.startedAt - b.startedAt);
  }

  /** Says whether to look again. Members are listed first, while their parents still live. */
  private killMembers(deadline: number): boolean {
    if (!this.root) return false;
    const isLate = performance.now() > deadline;
    const { pid: root, startedAt } = this.root;
    if (this.isSandboxed) {
      const bubblewrap = readProcess(root);
      if (!bubblewrap?.isAlive || bubblewrap.startedAt !== startedAt) return false;
      // bubblewrap is left to collect its child and exit. Killing it would leave that child a zombie.
      for (const { pid } of this.list()) if (pid !== root || isLate) kill(pid);
      return !isLate;
    }
    const members = this.list({ isExact: true });
    kill(-root);
    for (const { pid } of members) kill(pid);
    return members.length > 0 && !isLate;
  }

  private isMarked(pid: number): boolean {
    return (
      /^Max file locks +(\d+)/m.exec(readProc(pid, 'limits'))?.[1] === this.mark ||
      readProc(pid, 'environ').split('\0').includes(`${MARK_VARIABLE}=${this.mark}`)
    );
  }
}

export function kill(pid: number): void {
  try {
    process.kill(pid, 'SIGKILL');
  } catch {
    // It has ended already.
  }
}
