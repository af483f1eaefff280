import { readFile } from 'node:fs/promises';
import type { Express } from 'express';
import { listGames } from '../games';
import { packagePath } from '../platform/paths';

/** Each starter client's name under `/starters/`, and its file in the package. */
export const STARTER_CLIENTS: Readonly<Record<string, string>> = {
  'client.py': 'examples/python/client.py',
  'client.mjs': 'examples/javascript/client.mjs',
  'Client.java': 'examples/java/Client.java',
  'client.c': 'examples/c/client.c',
  'http-lab/client.py': 'examples/http-lab/client.py',
};

/** Files that students download to start from, under `/starters/`. They need no token. */
export function addStarters(app: Express): void {
  const clients = Object.entries(STARTER_CLIENTS).map(
    ([name, file]) => [name, (): Promise<string> => readFile(packagePath(file), 'utf8')] as const,
  );
  const ofGames = listGames().flatMap(({ starters = {} }) => Object.entries(starters));
  for (const [name, make] of [...clients, ...ofGames]) {
    let text: string | undefined;
    app.get(`/starters/${name}`, async (_request, response) => {
      text ??= await make();
      response.attachment(name).type('text/plain').set('Cache-Control', 'no-cache').send(text);
    });
  }
}
