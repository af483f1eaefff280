import { cpSync, readFileSync, symlinkSync } from 'node:fs';
import path from 'node:path';
import { ROOT, scratchDir } from '../../support/files';
import { spawnServer } from '../../support/server-process';

const read = (file: string) => readFileSync(path.join(ROOT, file), 'utf8');

test('what the Dockerfile copies is enough to serve the pages, the guide and the starters', async () => {
  const app = scratchDir();
  const ignored = read('.dockerignore').split('\n');
  for (const [, name] of read('Dockerfile').matchAll(/^COPY --from=build \/app\/(\S+)/gm)) {
    // Node follows a link to its target, so the code must be a real copy. The build makes it afresh.
    if (name === 'dist') cpSync(path.join(ROOT, name), path.join(app, name), { recursive: true });
    else if (!ignored.includes(name)) symlinkSync(path.join(ROOT, name), path.join(app, name));
  }
  const server = await spawnServer(':memory:', {}, path.join(app, 'dist/app/main.js'));
  for (const address of ['', 'guide/glossary.html', 'guide/images/play.png', 'starters/client.py']) {
    expect([address, (await fetch(`${server.url}/${address}`)).status]).toEqual([address, 200]);
  }
  await server.stop();
});
