import { readdir, readFile, stat, statfs } from 'node:fs/promises';
import { readProc } from '../process-list';

// A process may end at any moment, so whatever cannot be read counts as nothing.

const RESIDENT = /^(?:RssAnon|RssShmem|VmSwap):\s+(\d+)/gm;
const OWN_SHARE = /^(?:Pss_Anon|Pss_Shmem|SwapPss):\s+(\d+)/gm;

/** Whether processes hold more than `bytes`, with a page that several share counted once, and files' left out. */
export async function holdMoreThan(pids: readonly number[], bytes: number): Promise<boolean> {
  const resident = new Map<number, number>();
  for (const pid of pids) resident.set(pid, await residentBytes(pid));
  let total = [...resident.values()].reduce((sum, held) => sum + held, 0);
  // To share the pages out, the kernel must go through them all, so that is asked for only when it matters.
  for (const [pid, held] of resident) {
    if (total <= bytes) break;
    const text = await readFile(`/proc/${pid}/smaps_rollup`, 'latin1').catch(() => '');
    // A process may close that file to its own user.
    total -= held - (bytesIn(text, OWN_SHARE) || (await residentBytes(pid)));
  }
  return total > bytes;
}

async function residentBytes(pid: number): Promise<number> {
  const bytes = bytesIn(readProc(pid, 'status'), RESIDENT);
  if (bytes > 0) return bytes;
  // Once its first thread has ended, a process shows its memory only under the others.
  const thread = (await readdir(`/proc/${pid}/task`).catch(() => [])).at(-1) ?? pid;
  return bytesIn(readProc(pid, `task/${thread}/status`), RESIDENT);
}

function bytesIn(text: string, fields: RegExp): number {
  return 1024 * [...text.matchAll(fields)].reduce((sum, [, kilobytes]) => sum + Number(kilobytes), 0);
}

/** The size of the files that are open but in no folder: deleted ones, and those that live in memory. */
export async function unnamedFileBytes(pids: readonly number[]): Promise<number> {
  const sizes = new Map<string, number>();
  for (const pid of pids) {
    for (const descriptor of await readdir(`/proc/${pid}/fd`).catch(() => [])) {
      const file = await stat(`/proc/${pid}/fd/${descriptor}`).catch(() => undefined);
      if (file?.isFile() && file.nlink === 0) sizes.set(`${file.dev} ${file.ino}`, file.blocks * 512);
    }
  }
  return [...sizes.values()].reduce((sum, size) => sum + size, 0);
}

/** Whether the sandbox's /tmp or /dev/shm is full. Their size tells them from the machine's own. */
export async function hasFullTemporaryFolder(pids: readonly number[], bytes: number): Promise<boolean> {
  for (const folder of ['tmp', 'dev/shm']) {
    const space = await statfs(`/proc/${pids.at(-1)}/root/${folder}`).catch(() => undefined);
    if (space?.bavail === 0 && space.blocks * space.bsize === bytes) return true;
  }
  return false;
}
