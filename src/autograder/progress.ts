import { createHash } from 'node:crypto';
import { appendFile, mkdir, readdir, readFile, rm, stat } from 'node:fs/promises';
import { homedir } from 'node:os';
import path from 'node:path';
import { z } from 'zod';
import { plainCause, readUserFile } from '../platform/cli/files';
import { printError } from '../platform/cli/terminal';
import { packageVersion } from '../platform/paths';
import { installedStamps, namedFiles } from './mark-inputs';

const KEEP_DAYS = 30;
const LINE = z.tuple([z.string(), z.unknown()]);

/** Outside the submissions and the results, where students' code has no business. */
export function progressFolder(): string {
  const state = process.env.XDG_STATE_HOME || path.join(homedir(), '.local', 'state');
  return path.join(state, 'gridref', 'progress');
}

/** Stands for a run: its words, the content of each file that they lead to, and the programs that it uses. */
export async function fingerprintOf(words: readonly string[]): Promise<string> {
  const setUp = [packageVersion(), process.cwd(), words, await installedStamps(words)];
  const hash = createHash('sha256').update(JSON.stringify(setUp));
  for (const file of namedFiles(words)) {
    const { size, mtimeMs } = await stat(file);
    hash.update(await readUserFile(file).catch(() => `${size} ${mtimeMs}`));
  }
  return hash.digest('hex');
}

/** What an unfinished `--each` run has found so far, in a file to which lines are only added. */
export class SavedProgress {
  /** The values that this run has asked to keep, by name. */
  readonly kept = new Map<string, string>();
  private isWritable = true;

  private constructor(
    private readonly file: string,
    private readonly earlier: ReadonlyMap<string, unknown>,
  ) {}

  static async open(fingerprint: string): Promise<SavedProgress> {
    await removeAbandoned().catch(() => undefined);
    const file = path.join(progressFolder(), `${fingerprint}.jsonl`);
    const lines = (await readFile(file, 'utf8').catch(() => '')).split('\n');
    return new SavedProgress(file, new Map(lines.flatMap(readLine)));
  }

  /** What an interrupted run with the same fingerprint saved under `key`. */
  find<T>(key: string, schema: z.ZodType<T>): T | undefined {
    return schema.safeParse(this.earlier.get(key)).data;
  }

  /** Marks matter more than progress, so a failure to save only earns a warning. */
  async save(key: string, value: unknown): Promise<void> {
    try {
      await mkdir(path.dirname(this.file), { recursive: true, mode: 0o700 });
      // The line end comes first, in case an interruption cut the last line short.
      await appendFile(this.file, `\n${JSON.stringify([key, value])}`, { mode: 0o600 });
    } catch (error) {
      if (this.isWritable) {
        printError(
          `Cannot write ${this.file}: ${plainCause(error)}. An interrupted run will have to start again.`,
        );
      }
      this.isWritable = false;
    }
  }

  /** A value that must stay the same when the run goes on, such as a seed that was drawn. */
  async keep(name: string, choose: () => string): Promise<string> {
    const value = this.kept.get(name) ?? this.find(name, z.string()) ?? choose();
    this.kept.set(name, value);
    await this.save(name, value);
    return value;
  }

  async discard(): Promise<void> {
    await rm(this.file, { force: true }).catch(() => undefined);
  }
}

function readLine(line: string): [string, unknown][] {
  try {
    return [LINE.parse(JSON.parse(line))];
  } catch {
    return [];
  }
}

async function removeAbandoned(): Promise<void> {
  for (const name of await readdir(progressFolder())) {
    const file = path.join(progressFolder(), name);
    if (Date.now() - (await stat(file)).mtimeMs > KEEP_DAYS * 24 * 60 * 60 * 1000) await rm(file);
  }
}
