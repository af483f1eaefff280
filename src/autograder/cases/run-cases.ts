import { lstatSync } from 'node:fs';
import path from 'node:path';
import { formatCount } from '../../platform/limits';
import { Conversation } from '../../platform/process/conversation';
import { MEGABYTE } from '../../platform/process/sandbox/limits';
import { scratchFolderOf, withScratchFolder } from '../../platform/process/scratch';
import type { StartOptions } from '../../platform/process/start-process';
import { outOfTime } from '../c/build-folder';
import { listFiles, writeFiles } from '../copy-submission';
import { entryOf } from '../languages/plans';
import { NotMarked } from '../verdict';
import { CASE_SECONDS, endedRun, stoppedRun } from './faults';
import { type Launcher, memoryMegabytesOf, quoted, SHELL, shellRequest } from './launchers';
import { Loop, type Watch } from './loop';
import type { BuildJob, Case, Executable, Program, Run } from './program';
import { OUTPUT_MEGABYTES, STREAM_NAMES, Streams } from './streams';

/** Only so many of a program's files are looked at after each case, those nearest the top first. */
const MAX_WATCHED = 100;
const BUILD_LEFTOVER = /^gridref-.*\.(?:[acho]|cpp)$/;
/** A program that is sent all its input at once has read it well within this much of its own time. */
const READING_MS = 1_000;
/** The kernel's limit, in blocks of 512 bytes, fills no disk even if gridref is too busy to stop a flood. */
const FILE_BLOCKS = 131_072;
/** So that a run repeats exactly, a Python set has one order, and a stray pointer one value where that is allowed. */
const ENVIRONMENT = { LC_ALL: 'C.UTF-8', PYTHONUTF8: '1', PYTHONHASHSEED: '0', TERM: 'dumb' };
const START = `cp -a "$1" work && cd "$2" && shift 2 || exit
ulimit -f ${FILE_BLOCKS} 2>/dev/null
setarch -R true 2>/dev/null && exec setarch -R "$@"
exec "$@"`;

export function programOf(executable: Executable, launcher: Launcher, job: BuildJob): Program {
  const { remarks = [], doubts = [] } = executable;
  return {
    remarks,
    doubts,
    run: async (cases, onRun) => {
      const all = [...cases];
      for (let next = 0; next < all.length;) {
        await withWorkplace(executable, launcher, job, async (workplace) => {
          while (next < all.length && workplace.isUsable) {
            next = onRun(await workplace.run(all[next]), next) ? next + 1 : all.length;
          }
        });
      }
    },
  };
}

async function withWorkplace(
  executable: Executable,
  launcher: Launcher,
  job: BuildJob,
  work: (workplace: Workplace) => Promise<void>,
): Promise<void> {
  const streams = new Streams();
  const files = [...STREAM_NAMES.map((name) => [name, ''] as const), ...(launcher.files ?? [])];
  const fill = async (folder: string): Promise<void> => {
    const entries = files.map(([name, content]) => entryOf(name, content));
    await writeFiles(entries, folder, job.confinement);
    streams.open(folder);
  };
  const inFolder = async (folder: string): Promise<void> => {
    const workplace = new Workplace(executable, launcher, job, folder, streams);
    await work(workplace).finally(() => workplace.close());
  };
  await withScratchFolder(job.confinement, inFolder, fill).finally(() => streams.close());
}

/** A copy of a built program's folder, with the loop that runs the program there. */
class Workplace {
  /** The scratch folder that the program was built in. */
  private readonly built: string;
  private readonly cwd: string;
  private loop?: Loop;
  /** It puts back the files that a run has changed. Unlike gridref, it is confined, so it may follow their links. */
  private cleaner?: Loop;
  private watched: string[] = [];
  private cleanStamp = '';

  constructor(
    private readonly executable: Executable,
    private readonly launcher: Launcher,
    private readonly job: BuildJob,
    private readonly folder: string,
    private readonly streams: Streams,
  ) {
    const built = scratchFolderOf(executable.cwd);
    if (!built) {
      throw new Error(`A program must be built in a scratch folder, and ${executable.cwd} is none.`);
    }
    this.built = built.path;
    this.cwd = path.join(folder, 'work', path.relative(this.built, executable.cwd));
  }

  get isUsable(): boolean {
    return this.loop?.isAlive ?? true;
  }

  async run(one: Case): Promise<Run> {
    const { executable, launcher, streams } = this;
    const loop = this.loop ?? (await this.start());
    if (this.stamp() !== this.cleanStamp) await this.clean();
    streams.reset(one.stdin ?? '');
    const reply = await loop.ask(launcher.request(one), this.watch);
    const ending = streams.hasOverflowed ? ({ kind: 'output' } as const) : reply;
    if (ending.kind === 'ended') {
      const stderr = withoutFolders(streams.stderr(), [this.cwd, path.join(this.folder, 'work'), this.built]);
      return endedRun(ending.status, streams.stdout(), stderr, executable);
    }
    await loop.end();
    const stdout = ending.kind === 'output' ? streams.stdout() : '';
    // A driver does its own reading.
    const mayBeReading = ending.kind !== 'limit' && this.job.driver === undefined;
    return stoppedRun(ending, stdout, mayBeReading && (await this.readsPastInput(one)));
  }

  async close(): Promise<void> {
    await Promise.all([this.loop?.end(), this.cleaner?.end()]);
  }

  private readonly watch: Watch = ({ ownMs, peakBytes }) => {
    const { confinement } = this.job;
    const megabytes = memoryMegabytesOf(confinement);
    if (this.streams.hasOverflowed) return { kind: 'output' };
    // A sandbox keeps this limit itself.
    if (!confinement.sandbox && peakBytes > megabytes * MEGABYTE) {
      return { kind: 'limit', limit: `the memory limit of ${formatCount(megabytes)} MB` };
    }
    return ownMs >= CASE_SECONDS * 1000 ? { kind: 'time' } : undefined;
  };

  private async start(): Promise<Loop> {
    const { built, cwd, folder } = this;
    const names = (await listFiles(this.executable.cwd))
      .map((entry) => entry.path)
      .filter((name) => !BUILD_LEFTOVER.test(name))
      .slice(0, MAX_WATCHED);
    const command = ['sh', '-c', START, 'sh', built, cwd, ...this.launcher.command(folder)];
    this.loop = await Loop.start(this.optionsFor(command, folder), this.job.deadline);
    this.watched = ['.', ...names].map((name) => path.join(cwd, name));
    this.cleanStamp = this.stamp();
    return this.loop;
  }

  /** A copy keeps the times of the build, so even a change in the same tick of the clock shows. */
  private stamp(): string {
    try {
      return this.watched.map((file) => lstatSync(file).mtimeMs).join();
    } catch {
      return 'A file has gone.';
    }
  }

  /** The folder itself stays, as it is the loop's current one. */
  private async clean(): Promise<void> {
    const [from, to] = [this.executable.cwd, this.cwd].map(quoted);
    this.cleaner ??= await Loop.start(this.optionsFor(SHELL, this.folder), this.job.deadline);
    const reply = await this.cleaner.ask(
      shellRequest(`find ${to} -mindepth 1 -delete && cp -a ${from}/. ${to}`),
    );
    if (reply.kind !== 'ended' || reply.status !== 0) {
      throw new NotMarked(
        'The files that the program wrote in one case could not be removed before the next.',
      );
    }
    this.cleanStamp = this.stamp();
  }

  /** Runs a case again with its input left open, to see whether the program then waits for more. */
  private async readsPastInput({ args = [], stdin = '' }: Case): Promise<boolean> {
    const options = this.optionsFor([...this.executable.command, ...args], this.cwd);
    const conversation = await Conversation.start(options, OUTPUT_MEGABYTES * MEGABYTE, this.job.deadline);
    if (typeof conversation === 'string') return false;
    if (stdin !== '') conversation.say(stdin.replace(/\n$/, ''));
    const { state } = await conversation
      .listen(READING_MS, () => Infinity)
      .finally(() => conversation.close());
    if (state === 'late') throw outOfTime();
    return state === 'asking';
  }

  private optionsFor(command: readonly string[], cwd: string): StartOptions {
    const { user, sandbox } = this.job.confinement;
    // A JVM's threads could use up the sandbox's CPU time before the deadline, which is no fault of the last case.
    const limits = sandbox && { ...sandbox.limits, cpuSeconds: 100 * sandbox.limits.cpuSeconds };
    return {
      command,
      cwd,
      env: { ...ENVIRONMENT, ...this.launcher.env, GRIDREF_FOLDER: this.folder },
      confinement: { user, sandbox: sandbox && limits && { ...sandbox, limits } },
      readable: this.built,
    };
  }
}

function withoutFolders(text: string, folders: readonly string[]): string {
  return folders.reduce(
    (left, folder) =>
      left.replaceAll(`file://${folder}/`, '').replaceAll(`${folder}/`, '').replaceAll(folder, '.'),
    text,
  );
}
