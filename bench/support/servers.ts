import { type ChildProcess, spawn } from 'node:child_process';
import { randomUUID } from 'node:crypto';
import { once } from 'node:events';
import { mkdtempSync, openSync, readFileSync, rmSync } from 'node:fs';
import { tmpdir } from 'node:os';
import path from 'node:path';
import { setTimeout as sleep } from 'node:timers/promises';
import { packagePath } from '../../dist/platform/paths';
import { Connection } from './connection';

export const STAFF_TOKEN = randomUUID();

export interface Server {
  readonly port: number;
  readonly pid: number;
  /** From the start of the process to the first answer from /readyz. */
  readonly startMs: number;
  /** Linux's VmRSS, the resident memory now, or VmHWM, its peak. */
  megabytes(measure: 'VmRSS' | 'VmHWM'): number;
  /** The CPU time that its main thread has used, on Linux. */
  cpuMs(): number;
  stop(): Promise<void>;
}

const scratch = mkdtempSync(path.join(tmpdir(), 'gridref-bench-'));
const children = new Set<ChildProcess>();
const START_TRIES = 6_000;
const MS_PER_TICK = 10;

process.on('SIGINT', () => process.exit(130));
process.on('exit', () => {
  for (const child of children) child.kill('SIGKILL');
  rmSync(scratch, { recursive: true, force: true, maxRetries: 3 });
});

export function scratchPath(): string {
  return path.join(scratch, randomUUID());
}

/** A copy of gridref that has been built. */
export interface Build {
  readonly name: string;
  /** As it is shipped: durable commits, rate limits on, and its log going to a file. */
  readonly start: (db?: string, env?: Record<string, string>) => Promise<Server>;
}

function buildIn(name: string, folder: string): Build {
  const command = [path.resolve(folder, 'dist/app/main.js'), 'serve', '--port', '0', '--db'];
  return {
    name,
    start: (db = scratchPath(), env = {}) =>
      start([...command, db], { GRIDREF_STAFF_TOKEN: STAFF_TOKEN, ...env }),
  };
}

const THIS_BUILD = buildIn('this build', packagePath());
const other = process.env.GRIDREF_BENCH_BESIDE;
/** This build, and then the one in the folder that GRIDREF_BENCH_BESIDE names, such as the last release. */
export const BUILDS: readonly Build[] = [THIS_BUILD, ...(other ? [buildIn('the other build', other)] : [])];

export const startGridref = THIS_BUILD.start;

/** The CPU time of all of a process's threads and of its ended children, on Linux. */
export function processCpuMs(pid: number): number {
  const stat = readFileSync(`/proc/${pid}/stat`, 'utf8');
  const ticks = stat
    .slice(stat.lastIndexOf(')') + 2)
    .split(' ')
    .slice(11, 15)
    .map(Number);
  return MS_PER_TICK * ticks.reduce((sum, each) => sum + each);
}

export function startBare(): Promise<Server> {
  return start([packagePath('bench/support/bare-server.js')], {});
}

async function start(args: string[], env: Record<string, string>): Promise<Server> {
  const log = scratchPath();
  const startedAt = performance.now();
  const child = spawn(process.execPath, args, { env, stdio: ['ignore', openSync(log, 'w'), 'inherit'] });
  children.add(child);
  const port = await portIn(log);
  const probe = await Connection.open(port);
  await probe.call('GET', '/readyz');
  probe.close();
  return {
    port,
    pid: Number(child.pid),
    startMs: performance.now() - startedAt,
    megabytes(measure) {
      const status = readFileSync(`/proc/${String(child.pid)}/status`, 'utf8');
      return Number(new RegExp(`${measure}:\\s+(\\d+)`).exec(status)?.[1]) / 1024;
    },
    cpuMs: () => Number(readFileSync(`/proc/${String(child.pid)}/schedstat`, 'utf8').split(' ')[0]) / 1e6,
    async stop() {
      child.kill();
      await once(child, 'exit');
      children.delete(child);
    },
  };
}

async function portIn(log: string): Promise<number> {
  for (let tries = 0; tries < START_TRIES; tries++) {
    const port = /Listening on http:\/\/127\.0\.0\.1:(\d+)/.exec(readFileSync(log, 'utf8'))?.[1];
    if (port) return Number(port);
    await sleep(5);
  }
  throw new Error('The server did not start.');
}
