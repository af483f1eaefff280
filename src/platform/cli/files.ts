import { readFile, stat, writeFile } from 'node:fs/promises';
import { ErrorCode, messageOf, Refusal } from '../errors';
import { MAX_FILE_BYTES } from '../limits';

/** "ENOENT: no such file or directory, open 'x'" becomes "no such file or directory". */
export function plainCause(error: unknown): string {
  return /^E[A-Z]+: ([^,]+)/.exec(messageOf(error))?.[1] ?? messageOf(error);
}

/** Reads a file that a user named, or says in one line why not. */
export async function readUserFile(file: string): Promise<Buffer> {
  try {
    if ((await stat(file)).size > MAX_FILE_BYTES) throw new Error('it is larger than 16 MB');
    return await readFile(file);
  } catch (error) {
    throw new Refusal(ErrorCode.InvalidInput, `Cannot read ${file}: ${plainCause(error)}.`);
  }
}

/** Writes a command's result to `file`, or to standard output if there is none. */
export async function writeResult(content: string | Uint8Array, file?: string): Promise<void> {
  if (file === undefined) {
    process.stdout.write(content);
    return;
  }
  try {
    await writeFile(file, content);
  } catch (error) {
    throw new Refusal(ErrorCode.InvalidInput, `Cannot write ${file}: ${plainCause(error)}.`);
  }
}
