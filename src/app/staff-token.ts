import { existsSync, mkdtempSync, readFileSync, rmSync, writeFileSync } from 'node:fs';
import { tmpdir } from 'node:os';
import path from 'node:path';
import { newToken } from '../course/people/tokens';
import { plainCause } from '../platform/cli/files';
import { IN_MEMORY } from '../platform/db/sqlite/open';
import { ErrorCode, Refusal } from '../platform/errors';

/** Reads the staff token that is kept beside a database file, or makes one that only this user can read. */
export function keptStaffToken(db: string): { token: string; file: string } {
  const file =
    db === IN_MEMORY ? path.join(temporaryFolder(), 'staff-token') : path.resolve(`${db}.staff-token`);
  try {
    const kept = existsSync(file) ? readFileSync(file, 'utf8').trim() : '';
    if (kept !== '') return { token: kept, file };
    const { token } = newToken();
    writeFileSync(file, `${token}\n`, { mode: 0o600, flush: true });
    return { token, file };
  } catch (error) {
    const detail = `Cannot keep the staff token in ${file}: ${plainCause(error)}. Set GRIDREF_STAFF_TOKEN instead.`;
    throw new Refusal(ErrorCode.Unavailable, detail);
  }
}

function temporaryFolder(): string {
  const folder = mkdtempSync(path.join(tmpdir(), 'gridref-'));
  process.on('exit', () => rmSync(folder, { recursive: true, force: true }));
  return folder;
}
