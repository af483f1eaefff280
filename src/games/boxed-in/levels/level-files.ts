import { existsSync } from 'node:fs';
import path from 'node:path';
import type { GameContext, LevelFiles } from '../../../engine/game-definition';
import type { Task } from '../../../engine/task-definition';
import { COMMAND } from '../../../platform/caller';
import { readUserFile } from '../../../platform/cli/files';
import { invalid, Refusal } from '../../../platform/errors';
import { solveTask } from '../task';
import { parseLevelRange, type WrittenSolveTask } from '../task/fields';
import { Collections } from './service';
import { LevelStore } from './store';

interface LevelFile {
  readonly file: string;
  readonly id: string;
  /** Whether the id was typed, and not taken from the file's name. */
  readonly isExplicit: boolean;
}

/** Imports each `--levels` file under the id by which the assignment knows it. */
export async function importLevelFiles(
  context: GameContext,
  tasks: readonly Task[],
  { files: values, encoding }: LevelFiles,
): Promise<void> {
  const named = collectionsNamedBy(tasks);
  const files = values.map((value) => parseLevelFile(value, named));
  const repeated = files.find(({ id }, index) => files.findIndex((other) => other.id === id) < index);
  if (repeated) throw invalid('--levels', `two files have the id "${repeated.id}"; name them as ID=FILE`);

  const missing: string[] = [];
  for (const id of named) {
    if (!files.some((file) => file.id === id) && !(await new LevelStore(context.db).find(id))) {
      missing.push(id);
    }
  }
  const isSpare = ({ id, isExplicit }: LevelFile): boolean => !isExplicit && !named.includes(id);
  if (missing.length === 1 && files.length === 1 && isSpare(files[0])) {
    return importFile(context, { ...files[0], id: missing[0] }, encoding);
  }
  if (missing.length > 0) {
    const [id] = missing;
    throw invalid('--levels', `the assignment needs the collection "${id}"; add --levels ${id}=FILE`);
  }
  for (const file of files) await importFile(context, file, encoding);
}

function isSolveTask(task: Task): task is WrittenSolveTask {
  return task.type === solveTask.type;
}

/** A grader has no practice attempts, so it needs no `practiceLevels`. */
function collectionsNamedBy(tasks: readonly Task[]): string[] {
  const named = tasks.filter(isSolveTask).flatMap((task) => {
    if ('levels' in task) return parseLevelRange('levels', task.levels).collection;
    return 'source' in task ? (/^([^/]+)\/\d+$/.exec(task.source.level ?? '')?.[1] ?? []) : [];
  });
  return [...new Set(named)];
}

function parseLevelFile(value: string, named: readonly string[]): LevelFile {
  const explicit = existsSync(value) ? null : /^([^=/]+)=(.+)$/.exec(value);
  if (explicit) return { id: explicit[1], file: explicit[2], isExplicit: true };
  const { name } = path.parse(value);
  const inAnyCase = named.find((id) => id.toLowerCase() === name.toLowerCase());
  return { id: named.includes(name) ? name : (inAnyCase ?? name), file: value, isExplicit: false };
}

async function importFile(context: GameContext, { id, file }: LevelFile, encoding?: string): Promise<void> {
  const bytes = await readUserFile(file);
  // A teacher's own starter.sok takes the place of the built-in collection.
  const store = new LevelStore(context.db);
  const builtIn = await store.find(id);
  if (builtIn) await store.delete(builtIn);
  await new Collections(context)
    .import(COMMAND, bytes, { id, published: false, encoding })
    .catch((error: unknown) => {
      throw error instanceof Refusal ? invalid(`--levels ${id}=${file}`, error.message) : error;
    });
}
