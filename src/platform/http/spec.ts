import { readFileSync } from 'node:fs';
import type { Express } from 'express';
import { ErrorCode, notFound, Refusal } from '../errors';
import { packagePath } from '../paths';

export interface Spec {
  readonly paths: Readonly<Record<string, object>>;
}

export function readSpec(): Spec {
  const spec: unknown = JSON.parse(readFileSync(packagePath('openapi', 'openapi.json'), 'utf8'));
  if (!isSpec(spec)) throw new Error('openapi/openapi.json has no paths. Run "npm run build".');
  return spec;
}

function isSpec(value: unknown): value is Spec {
  return typeof value === 'object' && value !== null && 'paths' in value;
}

/** The schemas that `value` refers to, directly or not, in order of name. */
export function schemasUsedBy(
  value: unknown,
  schemas: Readonly<Record<string, unknown>>,
): Record<string, unknown> {
  const names = new Set<string>();
  const visit = (part: unknown): void => {
    for (const [, name] of JSON.stringify(part).matchAll(/#\/components\/schemas\/(\w+)/g)) {
      if (names.has(name)) continue;
      names.add(name);
      visit(schemas[name]);
    }
  };
  visit(value);
  return Object.fromEntries([...names].sort().map((name) => [name, schemas[name]]));
}

/** Answers what no route took: 405 for a known path, and 404 for the rest. */
export function addFallbacks(app: Express, spec: Spec): void {
  const known = Object.entries(spec.paths).map(([path, operations]) => ({
    path,
    methods: Object.keys(operations),
  }));
  const pages = ['/', '/docs', '/openapi.json'].map((path) => ({ path, methods: ['get'] }));
  for (const { path, methods } of [...known, ...pages]) {
    const allowed = methods.map((method) => method.toUpperCase()).join(', ');
    app.all(path.replace(/\{(\w+)\}/g, ':$1'), (request, response) => {
      response.setHeader('Allow', allowed.replace('GET', 'GET, HEAD'));
      throw new Refusal(ErrorCode.MethodNotAllowed, `${path} takes ${allowed}, not ${request.method}.`);
    });
  }
  app.use(() => {
    throw notFound('such route. /docs lists them all');
  });
}
