// What the build scripts share. It must run before any package is installed.
import { spawnSync } from 'node:child_process';
import { createHash } from 'node:crypto';
import { readdirSync, readFileSync, statSync } from 'node:fs';
import path from 'node:path';
import { fileURLToPath } from 'node:url';

export const ROOT = fileURLToPath(new URL('..', import.meta.url));

const SOURCE_FOLDERS = ['src', 'scripts'];
const SOURCE_FILES = ['package.json', 'tsconfig.json', 'tsoa.json', 'openapi/introduction.md'];

/** Changes whenever the build would. */
export function fingerprint() {
  const filesIn = (folder) =>
    readdirSync(path.join(ROOT, folder), { recursive: true }).map((name) => path.join(folder, name));
  const hash = createHash('sha256');
  for (const name of [...SOURCE_FILES, ...SOURCE_FOLDERS.flatMap(filesIn)].sort()) {
    const file = path.join(ROOT, name);
    if (!name.includes('generated') && statSync(file).isFile()) hash.update(name).update(readFileSync(file));
  }
  return hash.digest('hex');
}

/** Runs a program to its end, and exits if it fails. */
export function run(program, args, options = {}) {
  const { status, error } = spawnSync(program, args, { stdio: 'inherit', ...options });
  if (error) throw error;
  if (status !== 0) process.exit(status ?? 1);
}

/** The releases of Node for which the SQLite driver comes ready built. */
const PREBUILT_FOR = [22, 24, 25, 26];

/** What to say before an install, which may be silent for minutes or fail for want of a compiler. */
export function installNotice(nodeVersion) {
  const major = Number.parseInt(nodeVersion, 10);
  if (PREBUILT_FOR.includes(major)) return 'Installing packages.';
  return [
    `Installing packages. SQLite's driver has no ready-built binary for Node ${major}, so it will now be compiled.`,
    'That takes about two minutes, and fails without Python, make and a C++ compiler. Node 24 needs none of them.',
  ].join('\n');
}
