import { spawnSync } from 'node:child_process';
import { existsSync } from 'node:fs';
import path from 'node:path';

/** Level collections by other authors, which cannot ship with the project. */
export const LEVELS_DIR = process.env.GRIDREF_TEST_LEVELS ?? path.join(__dirname, '../../../shared/levels');

/** The full path of the first of these programs that is installed. */
export function findProgram(...names: string[]) {
  const found = names.map((name) =>
    spawnSync('sh', ['-c', `command -v ${name}`], { encoding: 'utf8' }).stdout?.trim(),
  );
  return found.find(Boolean);
}

/** A `describe` that skips, and says why, where `what` is missing. */
export function describeWith(what: string, isPresent: unknown) {
  return (title: string, body: () => void) => {
    if (isPresent) return describe(title, body);
    process.stderr.write(`Skipping "${title}": it needs ${what}.\n`);
    return describe.skip(`${title} (needs ${what})`, body);
  };
}

export const describeWithLevels = describeWith(`level collections in ${LEVELS_DIR}`, existsSync(LEVELS_DIR));

export function describeWithSandbox(title: string, body: () => void) {
  const trial = '--unshare-all --unshare-user --disable-userns --ro-bind / / --proc /proc true';
  describeWith('bubblewrap and user namespaces', spawnSync('bwrap', trial.split(' ')).status === 0)(
    title,
    body,
  );
}
