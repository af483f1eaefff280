import { closeSync, existsSync, fsyncSync, openSync, rmSync, writeFileSync } from 'node:fs';
import { Option } from 'commander';
import { type TokenRow, writeTokenSheet } from '../../../course/grades/gradebook';
import { plainCause } from '../../../platform/cli/files';
import { counted, print, printError } from '../../../platform/cli/terminal';
import { ErrorCode, Refusal } from '../../../platform/errors';
import { onShutdown } from '../../../platform/process/shutdown';

export function tokensOption(): Option {
  const help = 'a new CSV file for the tokens (default: tokens.csv, or else tokens-2.csv and so on)';
  return new Option('--tokens <file>', help);
}

/**
 * Runs `issue`, and saves the tokens that it adds to the list. They exist nowhere else, so the file is
 * made before the work starts, and is written even if the work fails halfway or is interrupted.
 */
export async function withTokenSheet(
  named: string | undefined,
  issue: (issued: TokenRow[]) => Promise<void>,
): Promise<void> {
  const file = named ?? unusedName();
  const descriptor = createNewFile(file);
  const issued: TokenRow[] = [];
  const save = (): void => {
    if (issued.length > 0) write(file, descriptor, issued);
    closeSync(descriptor);
    if (issued.length === 0) rmSync(file, { force: true });
  };
  const stopGuarding = onShutdown(save);
  try {
    await issue(issued);
  } finally {
    save();
    stopGuarding();
  }
}

function unusedName(): string {
  for (let number = 1; ; number++) {
    const file = number === 1 ? 'tokens.csv' : `tokens-${number}.csv`;
    if (!existsSync(file)) return file;
  }
}

function createNewFile(file: string): number {
  try {
    return openSync(file, 'wx', 0o600);
  } catch (error) {
    const fault = existsSync(file)
      ? `${file} already exists, and may hold tokens that cannot be shown again`
      : `Cannot write ${file}: ${plainCause(error)}`;
    throw new Refusal(
      ErrorCode.InvalidInput,
      `${fault}. Nothing was changed. Name a new file with --tokens.`,
    );
  }
}

function write(file: string, descriptor: number, issued: readonly TokenRow[]): void {
  const sheet = writeTokenSheet(issued);
  try {
    writeFileSync(descriptor, sheet);
    fsyncSync(descriptor);
    print(
      `Wrote ${counted(issued.length, 'token')} to ${file}, the only copy. Mail them out, then delete it.`,
    );
  } catch (error) {
    printError(`Cannot write ${file}: ${plainCause(error)}. The tokens follow; save them now.`);
    print(sheet.trimEnd());
  }
}
