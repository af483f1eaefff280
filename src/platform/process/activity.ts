import { readdirSync, readFileSync, readlinkSync } from 'node:fs';

/**
 * What a program is doing. It is `reading` if it is blocked on standard input, and `asleep` if it is surely blocked
 * on something else. It is `idle` if it is blocked on what may be either, and `unknown` where there is no /proc.
 */
export type Activity = 'running' | 'reading' | 'idle' | 'asleep' | 'unknown';

/** Linux's numbers for the calls that read one file, and for those that wait on several, as event loops do. */
const SYSTEM_CALLS: Partial<Record<string, { read: number[]; poll: number[] }>> = {
  x64: { read: [0, 19, 45, 47], poll: [7, 23, 232, 270, 271, 281, 441] },
  arm64: { read: [63, 65, 207, 212], poll: [22, 72, 73, 441] },
};
const CALLS = SYSTEM_CALLS[process.arch];

/** The name by which /proc knows a process's standard input, in every process that inherits it. */
export function inputOf(pid: number): string | undefined {
  return unlessGone(() => readlinkSync(`/proc/${pid}/fd/0`));
}

/** Asks the kernel, so a program that is merely kept waiting for a core counts as running. */
export function activityOf(pids: readonly number[], input: string | undefined): Activity {
  const activities = pids.map((pid) => {
    const threads = unlessGone(() => readdirSync(`/proc/${pid}/task`)) ?? [];
    const ofThreads = threads.map((thread) => threadActivity(`/proc/${pid}/task/${thread}`, input));
    // Beside a thread that reads, one that runs may be collecting garbage, or still working on the last input.
    if (ofThreads.includes('reading')) return ofThreads.includes('running') ? 'idle' : 'reading';
    return firstOf(['running', 'idle', 'asleep'], ofThreads);
  });
  return firstOf(['running', 'reading', 'idle', 'asleep'], activities);
}

function firstOf(ranked: readonly Activity[], found: readonly Activity[]): Activity {
  return ranked.find((activity) => found.includes(activity)) ?? 'unknown';
}

function threadActivity(thread: string, input: string | undefined): Activity {
  // Only who may trace a process can read this, and a container's root often may not.
  const call = unlessGone(() => readFileSync(`${thread}/syscall`, 'utf8'));
  if (call?.startsWith('running')) return 'running';
  const stat = unlessGone(() => readFileSync(`${thread}/stat`, 'utf8'));
  if (stat === undefined) return 'unknown';
  const state = stat[stat.lastIndexOf(')') + 2];
  // To wait for the disk, or to be suspended, is no more the program's choice than to wait for a core.
  if ('RDTt'.includes(state)) return 'running';
  if (state !== 'S') return 'asleep';
  if (!call || !CALLS || input === undefined) return 'idle';

  const [number, file] = call.split(' ', 2).map(Number);
  if (CALLS.poll.includes(number)) return 'idle';
  const isInput =
    CALLS.read.includes(number) && unlessGone(() => readlinkSync(`${thread}/fd/${file}`)) === input;
  // It may have been held up within a read that has since got its input.
  const isStill = isInput && unlessGone(() => readFileSync(`${thread}/syscall`, 'utf8')) === call;
  if (isInput) return isStill ? 'reading' : 'running';
  return 'asleep';
}

function unlessGone<T>(read: () => T): T | undefined {
  try {
    return read();
  } catch {
    return undefined;
  }
}
