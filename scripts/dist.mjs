// Keeps dist/ equal to what the sources compile to. It must run before any package is installed.
import { createHash } from 'node:crypto';
import {
  chmodSync,
  existsSync,
  mkdirSync,
  readdirSync,
  readFileSync,
  rmSync,
  statSync,
  writeFileSync,
} from 'node:fs';
import path from 'node:path';
import { fingerprint, ROOT } from './project.mjs';

const DIST = path.join(ROOT, 'dist');
/** Records the sources of the last build, if it succeeded, and the files that it left. */
const STAMP = path.join(DIST, '.built');
const COMMAND = path.join(DIST, 'app', 'main.js');
/** Links, service files and scripts that were made for release 0.1.0 start the command from here. */
const FORWARDER = path.join(DIST, 'cli', 'main.js');

/** Whether dist/ was built from today's sources, and has not been touched since. */
export function isBuilt() {
  const { sources, outputs } = readStamp();
  return sources === fingerprint() && outputs === hashOutputs();
}

/** Calls `compile`, which may be incremental, and leaves in dist/ just what a first build would. */
export async function buildDist(compile) {
  const sources = fingerprint();
  // The compiler trusts its notes, and would not write a deleted or edited file again.
  if (readStamp().outputs !== hashOutputs()) removeCompilerNotes();
  mkdirSync(DIST, { recursive: true });
  let hasSucceeded = false;
  // Also after a failure, so that the next build can still be incremental.
  process.once('exit', () => {
    writeFileSync(STAMP, JSON.stringify({ sources: hasSucceeded ? sources : null, outputs: hashOutputs() }));
  });

  await compile();
  removeStale(DIST);
  mkdirSync(path.dirname(FORWARDER), { recursive: true });
  writeFileSync(FORWARDER, "#!/usr/bin/env node\nrequire('../app/main.js');\n");
  for (const file of [COMMAND, FORWARDER]) chmodSync(file, 0o755);
  hasSucceeded = true;
}

function readStamp() {
  try {
    return JSON.parse(readFileSync(STAMP, 'utf8'));
  } catch {
    return {};
  }
}

function namesIn(folder, options) {
  return existsSync(folder) ? readdirSync(folder, options).sort() : [];
}

function hashOutputs() {
  const hash = createHash('sha256');
  for (const name of namesIn(DIST, { recursive: true })) {
    const file = path.join(DIST, name);
    if (!name.startsWith('.') && statSync(file).isFile()) hash.update(name).update(readFileSync(file));
  }
  return hash.digest('hex');
}

function removeCompilerNotes() {
  for (const name of namesIn(DIST)) if (name.endsWith('.tsbuildinfo')) rmSync(path.join(DIST, name));
}

function hasSource(file) {
  const source = path.join(ROOT, 'src', path.relative(DIST, file));
  return existsSync(source) || existsSync(source.replace(/\.(js|d\.ts)$/, '.ts'));
}

function removeStale(folder) {
  for (const name of namesIn(folder).filter((name) => !name.startsWith('.'))) {
    const entry = path.join(folder, name);
    const isFolder = statSync(entry).isDirectory();
    if (isFolder) removeStale(entry);
    const isStale = isFolder ? namesIn(entry).length === 0 : entry !== FORWARDER && !hasSource(entry);
    if (isStale) rmSync(entry, { recursive: true });
  }
}
