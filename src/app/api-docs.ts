import { readFileSync } from 'node:fs';
import type { Express, RequestHandler } from 'express';
import swaggerUi from 'swagger-ui-express';
import { z } from 'zod';
import { withAddedGames } from '../games';
import { MEDIA } from '../platform/http/send-json';
import type { HttpSettings } from '../platform/http/settings';
import { readSpec, type Spec } from '../platform/http/spec';
import { packagePath } from '../platform/paths';
import { StoredGame } from '../play/stored-game';
import { presentGame } from '../play/wire';
import { isForWatchers } from './authentication';

const POLICY =
  "default-src 'none'; script-src 'self'; style-src 'self'; img-src 'self' data: blob:; " +
  "connect-src 'self'; base-uri 'self'; form-action 'none'; frame-ancestors 'none'";

/** `root` leads from the file's own address to the server's. */
function sendSpec(spec: Spec, root: string): RequestHandler {
  const bytes = Buffer.from(JSON.stringify({ ...spec, servers: [{ url: root }] }));
  return (_request, response) => {
    response.type(MEDIA.json).send(bytes);
  };
}

/** Swagger UI, with the plug-ins in `web/swagger-ui/`. Every URL is relative, so that it works behind a proxy under any path. */
export function addDocs(app: Express, spec: Spec): void {
  const page = readFileSync(packagePath('assets', 'web', 'swagger-ui.html'), 'utf8');
  app.get('/openapi.json', sendSpec(spec, '.'));
  app.get('/docs/openapi.json', sendSpec(spec, '..'));
  app.get('/docs', (request, response) => {
    response.setHeader('Content-Security-Policy', POLICY);
    response
      .type('html')
      .send(request.path.endsWith('/') ? page : page.replace('<head>', '<head><base href="docs/">'));
  });
  app.use('/docs', swaggerUi.serve);
}

const PATH_ITEM = z.record(z.string(), z.looseObject({}));

/** The OpenAPI file as it holds for this server: with its added games, and with the tokens that it asks for. */
export function describeServer({ anonymous }: HttpSettings): Spec {
  const spec = withAddedGames(readSpec(), (start) => presentGame(StoredGame.deal(start, null)));
  if (anonymous) return spec;
  const paths = Object.entries(spec.paths).map(([path, item]): [string, object] => [
    path,
    path.startsWith('/v1/') && !isForWatchers(path) ? requireToken(item) : item,
  ]);
  return { ...spec, paths: Object.fromEntries(paths) };
}

function requireToken(pathItem: object): object {
  const operations = Object.entries(PATH_ITEM.parse(pathItem));
  return Object.fromEntries(
    operations.map(([method, operation]) => [method, { ...operation, security: [{ bearer: [] }] }]),
  );
}
