// Lets `npm start` and `npm test` work in a fresh clone: installs and builds only what is missing or stale.
import { existsSync, readFileSync } from 'node:fs';
import { isBuilt } from './dist.mjs';
import { installNotice, ROOT, run } from './project.mjs';

const readJson = (file) => (existsSync(file) ? JSON.parse(readFileSync(file, 'utf8')) : {});

function isInstalled(kinds) {
  const manifest = readJson('package.json');
  const { packages } = readJson('package-lock.json');
  const folders = kinds.flatMap((kind) => Object.keys(manifest[kind])).map((name) => `node_modules/${name}`);
  return folders.every((folder) => readJson(`${folder}/package.json`).version === packages[folder].version);
}

process.chdir(ROOT);
// An installed package has no sources, and is built already.
if (existsSync('src')) {
  const needsTools = process.env.npm_lifecycle_event !== 'prestart' || !isBuilt();
  if (!isInstalled(needsTools ? ['dependencies', 'devDependencies'] : ['dependencies'])) {
    console.error(installNotice(process.versions.node));
    run('npm', ['ci', '--include=dev'], { shell: process.platform === 'win32' });
  }
  if (!isBuilt()) run(process.execPath, ['scripts/build.mjs']);
}
