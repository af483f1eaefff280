import { randomUUID } from 'node:crypto';
import { closeSync, existsSync, openSync, renameSync, rmSync } from 'node:fs';
import path from 'node:path';
import { syncFile } from '../../disk';
import { ErrorCode, messageOf, Refusal } from '../../errors';
import { requireOurs, withReader } from './open';

/** Writes one consistent snapshot of a database that may be in use. It migrates nothing, so it can precede an upgrade. */
export function backUp(file: string, target: string): void {
  if (existsSync(target)) {
    throw new Refusal(ErrorCode.AlreadyExists, `${target} already exists. Choose a new name.`);
  }
  // Under another name until it is whole, so that a backup that was cut off cannot pass for a good one.
  const draft = `${target}.${randomUUID()}.partial`;
  try {
    requireOurs(file);
    if (!existsSync(path.dirname(target))) throw new Error('its folder does not exist');
    closeSync(openSync(draft, 'wx', 0o600));
    withReader(file, (source) => source.prepare('VACUUM INTO ?').run(draft));
    const verdict = withReader(draft, (copy) => copy.pragma('quick_check', { simple: true }));
    if (verdict !== 'ok') throw new Error(`the copy is damaged (${String(verdict)})`);
    syncFile(draft);
    renameSync(draft, target);
    syncFile(target);
  } catch (error) {
    if (existsSync(draft)) rmSync(draft);
    if (error instanceof Refusal) throw error;
    throw new Refusal(ErrorCode.Unavailable, `Cannot back up to ${target}: ${messageOf(error)}.`);
  }
}
