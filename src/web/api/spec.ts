// The server's own OpenAPI file, which describes the fields of tasks, and has a route for each added game.

import { fetchJson } from './client.js';

export interface Schema {
  readonly type?: string;
  readonly description?: string;
  readonly enum?: readonly (string | null)[];
  readonly default?: unknown;
  readonly minimum?: number;
  readonly maximum?: number;
  readonly items?: Schema;
  readonly properties?: Readonly<Record<string, Schema>>;
  readonly allOf?: readonly Schema[];
  readonly $ref?: string;
}

export interface Spec {
  readonly paths: Readonly<Partial<Record<string, { readonly post?: { readonly operationId: string } }>>>;
  readonly components: { readonly schemas: Readonly<Record<string, Schema>> };
}

export function fetchSpec(signal: AbortSignal): Promise<Spec> {
  return fetchJson<Spec>({ method: 'get', url: 'openapi.json', token: null }, signal);
}

/** The fields of a named schema, each joined with any schema that it refers to. */
export function propertiesOf({ components: { schemas } }: Spec, name: string): Record<string, Schema> {
  const resolve = (schema: Schema): Schema => {
    const target = (schema.allOf?.at(0) ?? schema).$ref?.split('/').at(-1);
    return target ? { ...schemas[target], ...schema } : schema;
  };
  const properties = Object.entries(schemas[name].properties ?? {});
  return Object.fromEntries(properties.map(([name, schema]) => [name, resolve(schema)]));
}

export function isAddedGame({ paths }: Spec, kind: string): boolean {
  return paths[`/v1/${kind}/games`]?.post?.operationId.startsWith('createGameOf_') ?? false;
}
