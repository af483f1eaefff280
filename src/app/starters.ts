import type { Express } from 'express';
import { listGames } from '../games';

/** Files that students download to start from, under `/starters/`. They need no token. */
export function addStarters(app: Express): void {
  for (const [name, make] of listGames().flatMap(({ starters = {} }) => Object.entries(starters))) {
    let text: string | undefined;
    app.get(`/starters/${name}`, async (_request, response) => {
      text ??= await make();
      response.attachment(name).type('text/plain').set('Cache-Control', 'no-cache').send(text);
    });
  }
}
