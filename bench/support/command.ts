import { spawn } from 'node:child_process';
import { once } from 'node:events';
import { readFileSync } from 'node:fs';
import path from 'node:path';
import { text } from 'node:stream/consumers';

export interface Watched {
  readonly stdout: string;
  readonly seconds: number;
  readonly cpuSeconds: number;
  /** gridref's own memory in MB, at its most in each quarter of the run. */
  readonly peaks: readonly number[];
}

const QUARTERS = [0, 1, 2, 3];
const TICKS_PER_SECOND = 100;
const CLI = path.join(__dirname, '../../dist/app/main.js');

export const PEAK_HEADINGS = QUARTERS.map((at) => `peak MB, quarter ${at + 1}`);

/** Runs gridref from start to exit. */
export async function watchCommand(args: readonly string[], cwd: string): Promise<Watched> {
  const [startedAt, cpuAtStart] = [performance.now(), childrenCpuSeconds()];
  const child = spawn(process.execPath, [CLI, ...args], { cwd, stdio: ['ignore', 'pipe', 'pipe'] });
  const samples: number[] = [];
  const timer = setInterval(() => samples.push(residentMegabytes(child.pid)), 100);
  const printed = Promise.all([text(child.stdout), text(child.stderr)]);
  await once(child, 'exit');
  clearInterval(timer);
  const [seconds, cpuSeconds] = [(performance.now() - startedAt) / 1000, childrenCpuSeconds() - cpuAtStart];
  const [stdout, stderr] = await printed;
  if (child.exitCode !== 0 && child.exitCode !== 1) throw new Error(`gridref failed: ${stderr}`);
  const peaks = QUARTERS.map((at) =>
    Math.max(...samples.slice((at * samples.length) / 4, ((at + 1) * samples.length) / 4)),
  );
  return { stdout, seconds, cpuSeconds, peaks };
}

function residentMegabytes(pid = 0): number {
  return Number(/VmRSS:\s*(\d+)/.exec(readFileSync(`/proc/${pid}/status`, 'utf8'))?.[1] ?? 0) / 1024;
}

/** Of all the processes that this one has waited for, with those that they waited for. */
function childrenCpuSeconds(): number {
  const fields = readFileSync('/proc/self/stat', 'utf8').split(') ')[1].split(' ');
  return (Number(fields[13]) + Number(fields[14])) / TICKS_PER_SECOND;
}
