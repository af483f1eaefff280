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
