import { readFileSync } from 'node:fs';
import path from 'node:path';
import Ajv from 'ajv';
import addFormats from 'ajv-formats';

export const spec = JSON.parse(readFileSync(path.join(__dirname, '../../openapi/openapi.json'), 'utf8'));

const routeNames = Object.keys(spec.paths).flatMap((template) => /^\/v1\/([\w-]+)/.exec(template)?.[1] ?? []);
const ADDED_KIND = `(?!(?:${routeNames.join('|')})/)[^/]+`;

export const operations = Object.entries(spec.paths).flatMap(([template, item]) =>
  Object.entries(item).map(([method, operation]) => ({
    ...operation,
    template,
    method: method.toUpperCase(),
    pattern: new RegExp(`^${template.replace('{kind}', ADDED_KIND).replace(/\{\w+\}/g, '[^/]+')}/?$`),
  })),
);

// The file lets answers gain fields. The tests do not, so that every field that is sent is documented.
const components = structuredClone(spec.components);
for (const schema of Object.values(components.schemas)) {
  if (schema.properties) schema.additionalProperties ??= false;
}
// A server lists the games that it has loaded, and tests load games of their own.
delete components.schemas.GameKind.enum;
delete components.schemas.BoxedInHint.properties.key.allOf;
// Each validator is used a few times only, so compiling it is what costs.
const ajv = addFormats(
  new Ajv({
    strict: false,
    meta: false,
    validateSchema: false,
    inlineRefs: false,
    code: { optimize: false },
  }),
);
ajv.addSchema({ components }, 'spec');
const validators = new Map();

/** What is wrong with `value` by a schema of the OpenAPI file, or undefined. */
export function schemaFault(schema: object, value: unknown) {
  const key = JSON.stringify(schema).replaceAll('"#/components/', '"spec#/components/');
  if (!validators.has(key)) validators.set(key, ajv.compile(JSON.parse(key)));
  const validate = validators.get(key);
  return validate(value) ? undefined : JSON.stringify(validate.errors);
}

const PROBLEM = { 'application/problem+json': { schema: { $ref: '#/components/schemas/Problem' } } };

export interface Exchange {
  method: string;
  url: string;
  status: number;
  contentType?: string;
  text?: string;
}

/** How an answer departs from the OpenAPI file, or undefined. An error's code must be listed for its operation. */
export function contractFault({ method, url, status, contentType = '', text = '' }: Exchange) {
  const { pathname } = new URL(url, 'http://localhost');
  const operation = operations.find((each) => each.method === method && each.pattern.test(pathname));
  if (method === 'HEAD' || (!operation && status < 400)) return undefined;
  // gridref's own bugs are never part of the contract, but a game module's are.
  if (status === 500 && /^(The|A game's) module/.test(JSON.parse(text).detail)) return undefined;
  const response = operation ? operation.responses[status] : { content: PROBLEM };
  if (!response || status === 500) return `status ${status} is not listed: ${text}`;
  if (!response.content) return text === '' ? undefined : 'it should have no body';

  const type = contentType.split(';')[0];
  if (!response.content[type]) return `the type ${type} is not listed`;
  if (!type.endsWith('json')) return undefined;
  const body = JSON.parse(text);
  if (status >= 400) {
    if (Buffer.byteLength(text) > 4096) return 'the problem is over 4 KB';
    if (operation && !response.description.includes(`\`${body.code}\``)) {
      return `the code ${body.code} is not listed`;
    }
  }
  return schemaFault(response.content[type].schema, body);
}
