// Builds and restarts the server whenever a source file changes. Arguments go to `gridref serve`.
import { spawn, spawnSync } from 'node:child_process';
import { once } from 'node:events';
import { setTimeout as sleep } from 'node:timers/promises';
import { fingerprint, ROOT } from './project.mjs';

const POLL_MS = 500;
const options = { cwd: ROOT, stdio: 'inherit' };

let server;
for (const signal of ['SIGINT', 'SIGTERM']) process.on(signal, () => process.exit());
process.on('exit', () => server?.kill());

for (;;) {
  const built = fingerprint();
  server = spawn(process.execPath, ['dist/app/main.js', 'serve', ...process.argv.slice(2)], options);
  const ended = once(server, 'exit');
  // The old server keeps running until a build succeeds.
  for (let tried = built; ;) {
    while (fingerprint() === tried) await sleep(POLL_MS);
    tried = fingerprint();
    console.error('Building…');
    if (spawnSync(process.execPath, ['scripts/build.mjs'], options).status === 0) break;
  }
  server.kill();
  await ended;
}
