import { readFileSync } from 'node:fs';
import type { Express, Request, Response } from 'express';
import swaggerUi from 'swagger-ui-express';
import { z } from 'zod';
import { withAddedGames } from '../games';
import { invalid } from '../platform/errors';
import { MEDIA } from '../platform/http/send-json';
import type { HttpSettings } from '../platform/http/settings';
import { readSpec, type Spec } from '../platform/http/spec';
import { packagePath } from '../platform/paths';
import { StoredGame } from '../play/stored-game';
import { presentGame } from '../play/wire';
import { isForWatchers } from './authentication';
import { forStudents } from './students-spec';

const POLICY =
  "default-src 'none'; script-src 'self'; style-src 'self'; img-src 'self' data: blob:; " +
  "connect-src 'self'; base-uri 'self'; form-action 'none'; frame-ancestors 'none'";

const PROXY_HEADERS = ['x-forwarded-for', 'x-forwarded-host', 'x-forwarded-proto', 'forwarded'];

function isForStudents({ query }: Request): boolean {
  if (query.for === undefined) return false;
  if (query.for !== 'students') throw invalid('for', 'must be students, or be left out for the whole API');
  return true;
}

/** A tool that imports the file needs a whole address. A proxy may hide part of it, and then only a relative one is true. */
function ownAddress({ headers, protocol }: Request): string {
  const isProxied = PROXY_HEADERS.some((name) => name in headers);
  return isProxied || !headers.host ? '.' : `${protocol}://${headers.host}`;
}

/** The file is large, so it is encoded once, up to where each answer adds its own `servers`. */
function encodeWithoutServers(spec: Spec): Buffer {
  return Buffer.from(JSON.stringify({ ...spec, servers: undefined }).slice(0, -1));
}

/** The OpenAPI file, and Swagger UI with the plug-ins in `web/swagger-ui/`. The page's URLs are relative, for a proxy's path prefix. */
export function addDocs(app: Express, spec: Spec, { publicUrl }: HttpSettings): void {
  const [whole, students] = [spec, forStudents(spec)].map(encodeWithoutServers);
  const sendSpec = (request: Request, response: Response, url: string): void => {
    const start = isForStudents(request) ? students : whole;
    const end = Buffer.from(`,"servers":${JSON.stringify([{ url }])}}`);
    response.type(MEDIA.json).setHeader('Content-Length', start.length + end.length);
    response.write(start);
    response.end(end);
  };
  app.get('/openapi.json', (request, response) =>
    sendSpec(request, response, publicUrl ?? ownAddress(request)),
  );
  app.get('/docs/openapi.json', (request, response) => sendSpec(request, response, '..'));

  const page = readFileSync(packagePath('assets', 'web', 'swagger-ui.html'), 'utf8');
  app.get('/docs', (request, response) => {
    // Swagger UI sets the page's address from its base, which must therefore keep the view.
    const base = `<base href="docs/${isForStudents(request) ? '?for=students' : ''}">`;
    response.setHeader('Content-Security-Policy', POLICY);
    response.type('html').send(request.path.endsWith('/') ? page : page.replace('<head>', `<head>${base}`));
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
