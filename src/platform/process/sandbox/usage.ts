import { readdir, readFile, stat, statfs } from 'node:fs/promises';

// A process may end at any moment, so whatever cannot be read counts as nothing.

/** The bytes that processes hold, with a page that several share counted once, and files' pages left out. */
export async function memoryOf(pids: readonly number[]): Promise<number> {
  let kilobytes = 0;
  for (const pid of pids) {
    // A process may close the first file to its own user, and one whose first thread has ended shows neither.
    kilobytes +=
      (await sumFields(`/proc/${pid}/smaps_rollup`, /^(?:Pss_Anon|Pss_Shmem|SwapPss):\s+(\d+)/gm)) ||
      (await residentKilobytes(pid));
  }
  return kilobytes * 1024;
}

async function residentKilobytes(pid: number): Promise<number> {
  const thread = (await readdir(`/proc/${pid}/task`).catch(() => [])).at(-1) ?? pid;
  return sumFields(`/proc/${pid}/task/${thread}/status`, /^(?:RssAnon|RssShmem|VmSwap):\s+(\d+)/gm);
}

async function sumFields(file: string, fields: RegExp): Promise<number> {
  const text = await readFile(file, 'latin1').catch(() => '');
  return [...text.matchAll(fields)].reduce((sum, [, value]) => sum + Number(value), 0);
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
