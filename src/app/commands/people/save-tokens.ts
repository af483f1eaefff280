// A token exists nowhere but where a command writes it, so it is written before the commit that makes it valid.
import { existsSync, fstatSync, fsyncSync, rmSync, writeFileSync } from 'node:fs';
import { Option } from 'commander';
import { writeTokenSheet } from '../../../course/grades/gradebook';
import { nameOf } from '../../../course/people/details';
import type { IssuedToken, SaveTokens } from '../../../course/people/tokens';
import { plainCause } from '../../../platform/cli/files';
import { counted, print, printError } from '../../../platform/cli/terminal';
import { syncFile } from '../../../platform/disk';
import { ErrorCode, Refusal, unavailable } from '../../../platform/errors';
import { onShutdown } from '../../../platform/process/shutdown';

const STDOUT = 1;

export function tokensOption(): Option {
  const help = 'a new CSV file for the tokens (default: tokens.csv, or else tokens-2.csv and so on)';
  return new Option('--tokens <file>', help);
}

/** Runs `issue` with a new file for its tokens. A file that holds any is never removed, since they may be in force. */
export async function withTokenSheet(
  named: string | undefined,
  issue: (save: SaveTokens) => Promise<void>,
): Promise<void> {
  const file = named ?? unusedName();
  createNewFile(file);
  let saved = 0;
  const save: SaveTokens = (issued) => {
    // Any tokens that the file holds are from a commit that was refused.
    saved = 0;
    write(file, issued);
    saved = issued.length;
  };
  const settle = (report: () => void): void => (saved === 0 ? rmSync(file, { force: true }) : report());
  const warn = (): void =>
    printError(
      `The command did not finish, so the tokens in ${file} may not work. Keep that file, and run the command again. If it writes a new file, use the new one.`,
    );
  const stopGuarding = onShutdown(() => settle(warn));
  try {
    await issue(save);
  } catch (error) {
    settle(warn);
    throw error;
  } finally {
    stopGuarding();
  }
  settle(() =>
    print(`Wrote ${counted(saved, 'token')} to ${file}, the only copy. Mail them out, then delete it.`),
  );
}

/** The token stands alone on standard output, so that a script can take it. */
export function printTokens(issued: readonly IssuedToken[]): void {
  for (const { person, token } of issued) {
    printError(`The new token of ${nameOf(person)}, shown this once:`);
    print(token);
  }
  const { errored } = process.stdout;
  if (errored) throw unavailable(`Cannot print the token: ${plainCause(errored)}. Nothing was changed.`);
  if (fstatSync(STDOUT).isFile()) fsyncSync(STDOUT);
}

function unusedName(): string {
  for (let number = 1; ; number++) {
    const file = number === 1 ? 'tokens.csv' : `tokens-${number}.csv`;
    if (!existsSync(file)) return file;
  }
}

function createNewFile(file: string): void {
  try {
    writeFileSync(file, '', { flag: 'wx', mode: 0o600 });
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

function write(file: string, issued: readonly IssuedToken[]): void {
  const sheet = writeTokenSheet(issued.map(({ person, token }) => ({ ...person, token })));
  try {
    writeFileSync(file, sheet, { mode: 0o600 });
    syncFile(file);
  } catch (error) {
    throw unavailable(`Cannot write ${file}: ${plainCause(error)}. Nothing was changed.`);
  }
}
