import { accessSync, constants, statSync } from 'node:fs';
import path from 'node:path';

/** The PATH, less any folder that depends on where a program runs. */
export function pathFolders(): string[] {
  return (process.env.PATH ?? '')
    .split(path.delimiter)
    .filter((folder) => path.isAbsolute(folder))
    .map((folder) => path.resolve(folder));
}

/** Each installed copy of a program, starting with the one that a shell would run. */
export function findOnPath(program: string, folders = pathFolders()): string[] {
  const files = path.isAbsolute(program) ? [program] : folders.map((folder) => path.join(folder, program));
  return files.filter(isExecutable);
}

export function isExecutable(file: string): boolean {
  try {
    accessSync(file, constants.X_OK);
    return statSync(file).isFile();
  } catch {
    return false;
  }
}
