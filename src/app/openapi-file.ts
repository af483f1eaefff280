import { z } from 'zod';
import { withAddedGames } from '../games';
import type { HttpSettings } from '../platform/http/settings';
import { readSpec, type Spec } from '../platform/http/spec';
import { StoredGame } from '../play/stored-game';
import { presentGame } from '../play/wire';
import { isForWatchers } from './authentication';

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
